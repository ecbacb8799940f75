import { compile } from "../../../scripts/tasks/cmake.ts";
import { createStillmap, filesIn } from "../../../wasm/src/node.ts";
import { measureTrial } from "../library.ts";
import { runNative } from "../native.ts";
import { CORES } from "../options.ts";
import { figure, heading, type Row, ratio, table } from "../report.ts";
import type { Context, Study } from "../section.ts";
import { inUtm, simulate } from "../sequences.ts";
import { type Measurement, QUICK_MS, type Sequence, type Trial } from "../trial.ts";

const DEFAULT_METHOD = "sightline";
const POINT_BYTES = 13; // three coordinates read, and a label written

async function runInNode(trial: Trial): Promise<Measurement> {
  const core = await createStillmap({ threads: trial.threads });
  try {
    return await measureTrial(core, trial, await filesIn(trial.sequence.folder));
  } finally {
    core.close();
  }
}

/** Of a plain copy on one core, counting what is read and what is written. */
function bytesPerMs(): number {
  const [from, to] = [new Uint8Array(2 ** 28).fill(1), new Uint8Array(2 ** 28).fill(2)];
  const times = Array.from({ length: 5 }, () => {
    const start = performance.now();
    to.set(from);
    return performance.now() - start;
  });
  return (from.length + to.length) / Math.min(...times);
}

/** From the files to the labels. */
const wholeMs = ({ wallMs, loadMs = 0 }: Measurement): number => wallMs + loadMs;

async function tableOf(sequence: Sequence, methods: Context["methods"], { options, chromium }: Context) {
  const limitMs = (POINT_BYTES * sequence.points) / bytesPerMs();
  const ranked: { distance: number; row: Row }[] = [];
  const handling: Record<string, string | undefined> = {};
  for (const { name } of methods) {
    const trial = {
      sequence,
      request: { method: name },
      threads: CORES,
      repeats: options.repeats,
      repeatsBelowMs: QUICK_MS,
    };
    const native = runNative(trial);
    const runs = Object.entries({
      "Command line": native,
      Node: options.nativeOnly ? undefined : await runInNode(trial),
      Chromium: await chromium?.run(trial),
      "Chromium, no threads": await chromium?.run({ ...trial, threads: 1, unshared: true }),
    });
    const row: Record<string, string | undefined> = { Method: name };
    for (const [way, run] of runs) {
      row[`${way}, ms`] = run && `${figure(run.computeMs)} / ${figure(wholeMs(run))}`;
      if (run && name === DEFAULT_METHOD) handling[`${way}, ms`] = ratio(wholeMs(run) - run.computeMs, run.computeMs);
    }
    row["Time over a plain copy"] = ratio(native.computeMs, limitMs);
    ranked.push({ distance: native.computeMs, row });
  }
  const rows = ranked.toSorted((a, b) => b.distance - a.distance).map(({ row }) => row);
  if (Object.keys(handling).length > 0) rows.push({ Method: `handling over ${DEFAULT_METHOD}`, ...handling });
  return `${heading(sequence)}\n\n${table(rows)}`;
}

/** Every method through every interface, on inputs that nothing was tuned on, the slowest first. */
export const interfacesSection: Study = {
  name: "interfaces",
  async *tables(_real, context) {
    if (!context.options.nativeOnly) compile("wasm");
    const moving = context.methods.filter(({ needs }) => !needs.includes("fixed-sensor"));
    const fixed = context.methods.filter((method) => !moving.includes(method) || method.name === DEFAULT_METHOD);
    yield tableOf(simulate("indoors", ["--seed", "202", "--scans", "30"]), moving, context);
    const large = simulate("canopy", ["--seed", "202", "--scans", "80", "--sensor", "spinning-128"], "canopy-utm");
    yield tableOf(inUtm(large), moving, context);
    yield tableOf(simulate("highway", ["--seed", "202", "--scans", "80", "--sensor", "spinning-128"]), fixed, context);
  },
};
