// Runs in Chromium, on the files that Playwright has put into the page's inputs.
import { createStillmap, type RunRequest, type Stillmap } from "../../../wasm/src/browser.ts";
import { best, type Measurement, needsAnother, type Trial } from "../trial.ts";

async function withCore<T>({ threads, scalar }: Trial, work: (core: Stillmap) => Promise<T>): Promise<T> {
  const build = scalar ? new URL("/stillmap-scalar.js", location.href) : "threads";
  const core = await createStillmap({ threads, build });
  try {
    return await work(core);
  } finally {
    core.close();
  }
}

/** A newly loaded scene has no evidence. */
async function load(core: Stillmap, { single }: Trial): Promise<void> {
  const files = Array.from(document.querySelectorAll("input")).flatMap((input) => Array.from(input.files ?? []));
  await core.load(files, single && { map: files.at(-1)?.name, frames: [single.query, single.query + 1] });
}

async function measure(core: Stillmap, request: RunRequest, wantsLabels = false): Promise<Measurement> {
  const start = performance.now();
  const { summary, labels } = await core.run(request);
  const wallMs = performance.now() - start;
  const peakBytes = await core.heapBytes();
  return { summary, wallMs, computeMs: summary.compute_ms, peakBytes, labels: wantsLabels ? labels : new Uint8Array() };
}

const bench = {
  run: (trial: Trial): Promise<Measurement> =>
    withCore(trial, async (core) => {
      const runs: Measurement[] = [];
      while (needsAnother(runs, trial)) {
        await load(core, trial);
        runs.push(await measure(core, trial.request, trial.wantsLabels));
      }
      return best(runs);
    }),

  /** The wall times of the trial's request, and then of each change to it, on one loaded scene. */
  change: (trial: Trial, changes: readonly RunRequest[]): Promise<number[]> =>
    withCore(trial, async (core) => {
      await load(core, trial);
      const times: number[] = [];
      for (const change of [{}, ...changes]) times.push((await measure(core, { ...trial.request, ...change })).wallMs);
      return times;
    }),
};

declare global {
  interface Window {
    bench: typeof bench;
  }
}

window.bench = bench;
