import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { compile } from "../../../scripts/tasks/cmake.ts";
import { createStillmap, filesIn } from "../../../wasm/src/node.ts";
import { output, program, vacant } from "../native.ts";
import { pythonWith } from "../peer/environment.ts";
import { figure, megabytes, type Row, ratio, table } from "../report.ts";
import type { Study } from "../section.ts";
import { simulate } from "../sequences.ts";

interface Timing {
  /** For writing, its extension. */
  readonly file: string;
  readonly points: number;
  readonly bytes: number;
  /** Absent for what the command line does not read. */
  readonly ms?: number;
  readonly wallMs?: number;
  readonly peers: readonly { readonly name: string; readonly ms: number }[];
}

const DRIVER = path.join(import.meta.dirname, "../formats/driver.py");
const PEERS = ["laspy[lazrs]==2.7.0", "plyfile==1.1.5", "numpy==2.6.0", "pyarrow==27.0.0", "pypcd4==1.5.1"];

/** CPU time, the worker's included. The first run, which compiles the code, is not counted. */
async function leastMs(repeats: number, work: () => Promise<void>): Promise<number> {
  const times: number[] = [];
  await work();
  while (times.length < repeats) {
    const start = process.cpuUsage();
    await work();
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / 1e3);
  }
  return Math.min(...times);
}

function row({ file, points, bytes, ms, wallMs, peers }: Timing, libraryMs: number): Row {
  const [fastest] = peers.toSorted((a, b) => a.ms - b.ms);
  const rate = (time?: number) => figure(time && bytes / time / 1e3);
  return {
    File: file,
    "M points": figure(points / 1e6),
    MB: megabytes(bytes),
    "Native ms": figure(ms),
    "MB/s": rate(ms),
    "MB/s, all cores": rate(wallMs),
    "Fastest peer": fastest?.name,
    "Peer ms": figure(fastest?.ms),
    Gain: ratio(fastest?.ms, ms),
    "Node ms": figure(libraryMs),
    "Node MB/s": rate(libraryMs),
  };
}

/** How fast each format is read and written, natively and in Node, beside the Python libraries. */
export const formatsSection: Study = {
  name: "formats",
  async *tables(_, { options: { repeats, scans = "40" } }) {
    const python = pythonWith(["rosbags==0.11.11", ...PEERS]);
    const clouds = path.join(simulate("street", ["--scans", scans]).folder, "velodyne");
    const folder = vacant("formats");
    const timings: Record<"reading" | "writing", Timing[]> = JSON.parse(
      output([python, DRIVER, clouds, folder, program(), `${repeats}`]),
    );

    compile("wasm", "stillmap-threads");
    const stillmap = await createStillmap({ threads: 1 });
    const load = async (name: string, points: number): Promise<void> => {
      const scene = await stillmap.load(await filesIn(path.join(folder, name)), { poses: "fixed" });
      assert.equal(scene.points, points, name);
    };
    const reading: Row[] = [];
    for (const timing of timings.reading) {
      reading.push(row(timing, await leastMs(repeats, () => load(timing.file, timing.points))));
    }
    yield `### Reading\n\n${table(reading)}`;

    const writing: Row[] = [];
    for (const timing of timings.writing) {
      await load(`to-${timing.file}.bin`, timing.points);
      const labels = new Uint8Array(timing.points);
      const write = async () =>
        assert.equal((await stillmap.export(labels, { format: timing.file })).size, timing.bytes);
      writing.push(row(timing, await leastMs(repeats, write)));
    }
    stillmap.close();
    fs.rmSync(folder, { recursive: true });
    yield `### Writing\n\n${table(writing)}`;
  },
};
