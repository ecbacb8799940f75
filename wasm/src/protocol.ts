// What passes between the host and the worker.
import type { Failure } from "./errors.ts";
import type { ExportFormat, OutputFile } from "./export-types.ts";
import type { MethodInfo, Mode } from "./reports.ts";
import type { Box, InputFile, LoadOptions, Progress, SimulatorInfo } from "./types.ts";

export interface CoreSettings {
  readonly script: string;
  readonly wasm: string;
  readonly sharedMemory: boolean;
  readonly threads: number;
  readonly memoryLimit: number;
}

export interface Catalogue {
  readonly methods: readonly MethodInfo[];
  readonly simulator: SimulatorInfo;
  readonly export_formats: readonly ExportFormat[];
}

/** All that it takes to open a scene again in a new worker. */
export interface SceneSource {
  readonly id: number;
  readonly files: readonly InputFile[];
  readonly options: LoadOptions;
}

export interface CoreRequest {
  readonly method?: string;
  readonly mode?: Mode;
  readonly presets?: readonly string[];
  readonly values: Readonly<Record<string, string>>;
  readonly boxes: readonly (readonly [scan: number, boxes: readonly Box[]])[];
}

export interface CoreRecipe {
  readonly join: "and" | "or";
  readonly parts: readonly CoreRequest[];
}

/** A query for a picture, with its runs as the core takes them. */
export type CoreQuery<Query> = Omit<Query, "runs"> & { readonly runs: readonly CoreRecipe[] };

export interface Exported {
  readonly files: OutputFile[];
  readonly warnings: readonly string[];
}

/** Failures travel as values, since a thrown error would lose its kind. */
export type Reply<T> = { readonly value: T } | Failure;

/** What the worker can call. */
export interface Host {
  report(call: number, progress: Progress): void;
}
