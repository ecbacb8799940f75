import type { ParameterInfo } from "../../../wasm/src/index.ts";
import { CORES } from "../options.ts";
import { figure } from "../report.ts";
import type { Section } from "../section.ts";
import { largest } from "../sequences.ts";

const isThreshold = ({ affects, main, modes, type }: ParameterInfo): boolean =>
  affects === "decision" && main && modes.includes("sequence") && (type === "number" || type === "integer");

/** Places along the parameter's slider. */
function stops({ usual: [low, high], type }: ParameterInfo): number[] {
  const values = [0.15, 0.35, 0.55, 0.75, 0.95].map((position) => low + position * (high - low));
  return [...new Set(type === "integer" ? values.map(Math.round) : values)];
}

/** How long the browser takes to answer a moved slider. */
export const thresholdsSection: Section = {
  name: "thresholds",
  suits: largest,
  async *rows(sequence, { methods, chromium }) {
    for (const method of methods) {
      const threshold = method.parameters.find(isThreshold);
      if (!threshold || !chromium) continue;
      const changes = stops(threshold).map((value) => ({ parameters: { [threshold.name]: value } }));
      const trial = { sequence, request: { method: method.name }, threads: CORES, repeats: 1 };
      const [first, ...times] = await chromium.change(trial, changes);
      times.sort((a, b) => a - b);
      yield {
        Method: method.name,
        Threshold: threshold.name,
        "First run, ms": figure(first),
        "Median change, ms": figure(times[Math.floor(times.length / 2)]),
        "Slowest change, ms": figure(times.at(-1)),
      };
    }
  },
};
