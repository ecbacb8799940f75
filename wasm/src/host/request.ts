import type { ColourQuery } from "../picture-types.ts";
import type { CoreQuery, CoreRecipe, CoreRequest } from "../protocol.ts";
import type { ParameterValue } from "../reports.ts";
import type { InputFile, MaskRequest, RunRequest } from "../types.ts";

/** A value as the command line and page addresses spell it: `0.5`, `auto`, `none`, `0.1,0.1,0.2`, `1x1,2.5x2`. */
export function formatValue(value: ParameterValue | string): string {
  if (value === null) return "none";
  if (typeof value !== "object") return String(value);
  return value.map((item) => (typeof item === "number" ? item : item.join("x"))).join(",");
}

export const withPath = (file: InputFile | File): InputFile =>
  file instanceof File ? { path: file.webkitRelativePath || file.name, content: file } : file;

export function toCoreRequest({ parameters = {}, boxes = {}, ...others }: RunRequest): CoreRequest {
  const values = Object.entries(parameters).map(([name, value]) => [name, formatValue(value)]);
  const edits = Object.entries(boxes).map(([scan, list]) => [Number(scan), list] as const);
  return { ...others, values: Object.fromEntries(values), boxes: edits };
}

export function toCoreRecipe(request: MaskRequest): CoreRecipe {
  if ("or" in request) return { join: "or", parts: request.or.map(toCoreRequest) };
  return { join: "and", parts: ("and" in request ? request.and : [request]).map(toCoreRequest) };
}

export const toCoreQuery = <Query extends ColourQuery>({ runs = [], ...others }: Query): CoreQuery<Query> => ({
  ...others,
  runs: runs.map(toCoreRecipe),
});
