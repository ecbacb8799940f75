import { runNative } from "../native.ts";
import { figure, ratio } from "../report.ts";
import type { Section } from "../section.ts";
import { largest } from "../sequences.ts";
import type { Measurement, Trial } from "../trial.ts";

/** What threads, SIMD and WebAssembly each do to the speed of `range`. */
export const rangeSection: Section = {
  name: "range",
  suits: largest,
  async *rows(sequence, { options, chromium }) {
    if (!options.methods.has("range")) return;
    const runners = new Map<string, (trial: Trial) => Measurement | Promise<Measurement>>([["native", runNative]]);
    if (chromium) runners.set("Chromium", (trial) => chromium.run(trial));

    let native: { one: number; two: number } | undefined;
    for (const [platform, run] of runners) {
      const trial = { sequence, request: { method: "range" }, repeats: options.repeats };
      const byPoint = await run({ ...trial, request: { method: "range", parameters: { range_voxel: 0 } }, threads: 1 });
      const { computeMs: one } = await run({ ...trial, threads: 1 });
      const { computeMs: two } = await run({ ...trial, threads: 2 });
      const { computeMs: scalar } = await run({ ...trial, threads: 1, scalar: true });
      native ??= { one, two };
      yield {
        Platform: platform,
        "1 thread, ms": figure(one),
        "ns per point and scan": figure((1e6 * byPoint.computeMs) / (byPoint.summary.comparisons ?? Number.NaN)),
        "2 threads, ms": figure(two),
        "Gain from 2 threads": ratio(one, two),
        "Scalar, 1 thread, ms": figure(scalar),
        "Gain from SIMD": ratio(scalar, one),
        "Time over native, 1 thread": ratio(one, native.one),
        "Time over native, 2 threads": ratio(two, native.two),
      };
    }
  },
};
