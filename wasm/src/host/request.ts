import type { CoreRequest } from "../protocol.ts";
import type { ParameterValue } from "../reports.ts";
import type { RunRequest } from "../types.ts";

/** A value as the command line and page addresses spell it: `0.5`, `auto`, `none`, `0.1,0.1,0.2`, `1x1,2.5x2`. */
export function formatValue(value: ParameterValue | string): string {
  if (value === null) return "none";
  if (typeof value !== "object") return String(value);
  return value.map((item) => (typeof item === "number" ? item : item.join("x"))).join(",");
}

export function toCoreRequest({ method, mode, presets, parameters = {} }: RunRequest): CoreRequest {
  const values = Object.entries(parameters).map(([name, value]) => [name, formatValue(value)]);
  return { method, mode, presets, values: Object.fromEntries(values) };
}
