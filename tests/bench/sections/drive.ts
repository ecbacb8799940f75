import fs from "node:fs";
import type { Summary } from "../../../wasm/src/index.ts";
import { output, program, SMALL_PARENT, vacant } from "../native.ts";
import { figure, heading, megabytes, percent, type Row, ratio, table } from "../report.ts";
import type { Context, Study } from "../section.ts";
import { simulate } from "../sequences.ts";
import type { Sequence } from "../trial.ts";

const SHARDS = 3;

function clean({ folder }: Sequence, flags: readonly string[]) {
  const start = performance.now();
  const printed = output([...SMALL_PARENT, program(), "run", folder, "--summary-json", "-", ...flags]);
  const summary: Summary & { peak_memory_mb: number } = JSON.parse(printed);
  return { summary, wallMs: performance.now() - start, peakBytes: summary.peak_memory_mb * 2 ** 20 };
}

/** The whole drive into one map, and then in shards. */
function wholeRows(drive: Sequence): Row[] {
  const run = (name: string, flags: readonly string[]) => {
    const [map, mask] = [vacant("drive.pcd"), vacant("drive.npy")];
    const { summary, wallMs, peakBytes } = clean(drive, ["--out", map, "--mask-out", mask, ...flags]);
    fs.rmSync(map);
    const row = {
      Frames: name,
      "Wall s": figure(wallMs / 1000),
      "Compute s": figure(summary.compute_ms / 1000),
      "Peak MB": megabytes(peakBytes),
      "IoU %": percent(summary.scores && 100 * summary.scores.iou),
      "Static kept %": percent(summary.scores && 100 * summary.scores.static_kept),
    };
    return { row, mask: fs.readFileSync(mask).subarray(-summary.total_points) };
  };
  const whole = run("all", []);
  let first = 0;
  const shards = Array.from({ length: SHARDS }, (_, shard) => {
    const frames = [shard, shard + 1].map((cut) => Math.round((cut * drive.scans) / SHARDS)).join(":");
    const { row, mask } = run(frames, ["--frames", frames]);
    const isEqual = mask.equals(whole.mask.subarray(first, first + mask.length));
    first += mask.length;
    return { ...row, "Labels equal the whole run's": isEqual ? "yes" : "no" };
  });
  return [whole.row, ...shards];
}

function growthRow(sequence: Sequence, method: string, repeats: number): Row {
  const tenth = Math.round(sequence.scans / 10);
  // The median of several stretches, as a street's traffic and buildings vary along it.
  const shorts = Array.from({ length: repeats }, (_, i) => {
    const first = Math.floor((i * sequence.scans) / repeats);
    return clean(sequence, ["--method", method, "--frames", `${first}:${first + tenth}`, "--alone"]);
  }).toSorted((a, b) => a.wallMs - b.wallMs);
  const [short, long] = [shorts[Math.floor(repeats / 2)], clean(sequence, ["--method", method])];
  return {
    Method: method,
    "A tenth, s": figure(short && short.wallMs / 1000),
    "All, s": figure(long.wallMs / 1000),
    "Wall time grows": ratio(long.wallMs, short?.wallMs),
    "Compute time grows": ratio(long.summary.compute_ms, short?.summary.compute_ms),
    "A tenth, MB": megabytes(short?.peakBytes),
    "All, MB": megabytes(long.peakBytes),
  };
}

function discard({ folder }: Sequence): void {
  fs.rmSync(folder, { recursive: true });
}

const simulateLong = (scene: string, sensor: string, scans: number, { options }: Context): Sequence =>
  simulate(scene, ["--sensor", sensor, "--seed", "203", "--dropout", "0", "--scans", options.scans ?? `${scans}`]);

/** Time and memory of the default method on a drive of 500 M points. */
export const driveSection: Study = {
  name: "drive",
  async *tables(_real, context) {
    const drive = simulateLong("street", "spinning-128", 4850, context);
    yield `${heading(drive)}\n\n${table(wholeRows(drive))}`;
    discard(drive);
  },
};

/** How each method's cost grows with ten times the scans. */
export const growthSection: Study = {
  name: "growth",
  async *tables(_real, context) {
    const { methods, options } = context;
    const needsFixed = ({ needs }: Context["methods"][number]) => needs.includes("fixed-sensor");
    const cases = [
      { scene: "street", chosen: methods.filter((method) => !needsFixed(method)) },
      { scene: "highway", chosen: methods.filter((m) => needsFixed(m) || m.name === "sightline") },
    ];
    for (const { scene, chosen } of cases) {
      const sequence = simulateLong(scene, "spinning-16", 4500, context);
      yield `${heading(sequence)}\n\n${table(chosen.map(({ name }) => growthRow(sequence, name, options.repeats)))}`;
      discard(sequence);
    }
  },
};
