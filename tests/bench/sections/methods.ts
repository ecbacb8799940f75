import { runNative, unlessMoving } from "../native.ts";
import { CORES } from "../options.ts";
import { figure, megabytes, percent, share } from "../report.ts";
import type { Section } from "../section.ts";
import { QUICK_MS } from "../trial.ts";

/** Time, memory and scores of each method, with its defaults and with the reference's. */
export const methodsSection: Section = {
  name: "methods",
  suits: (sequences) => sequences,
  async *rows(sequence, { options, methods, chromium }) {
    for (const method of methods) {
      if (method.needs.includes("boxes") && !sequence.hasBoxes) continue;
      const hasReference = method.presets.some(({ name }) => name === "reference");
      for (const presets of hasReference ? [[], ["reference"]] : [[]]) {
        const request = { method: method.name, presets };
        const trial = { sequence, request, threads: CORES, repeats: options.repeats, repeatsBelowMs: QUICK_MS };
        const native = unlessMoving(() => runNative({ ...trial, wantsMapScores: true }));
        if (!native) break;
        const browser = await chromium?.run(trial);
        const { scores, map_scores: ofMap } = native.summary;
        yield {
          Method: method.name,
          Settings: presets[0] ?? "default",
          "Native ms": figure(native.computeMs),
          "Native MB": megabytes(native.peakBytes),
          "Chromium ms": figure(browser?.wallMs),
          "Chromium MB": megabytes(browser?.peakBytes),
          Precision: share(scores?.precision),
          Recall: share(scores?.recall),
          F1: share(scores?.f1),
          "Chromium F1": share(browser?.summary.scores?.f1),
          "Static kept": share(scores?.static_kept),
          SA: percent(ofMap?.sa),
          DA: percent(ofMap?.da),
          AA: percent(ofMap?.aa),
        };
      }
    }
  },
};
