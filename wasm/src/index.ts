// What the entry points for browsers and for Node have in common.
export type * from "./bag-types.ts";
export { type ErrorKind, type Excess, StillmapError } from "./errors.ts";
export type * from "./export-types.ts";
export { formatValue } from "./host/request.ts";
export type { Stillmap } from "./host/stillmap.ts";
export type * from "./picture-types.ts";
export type * from "./pose-types.ts";
export type * from "./reports.ts";
export type * from "./stream-types.ts";
export type * from "./types.ts";
