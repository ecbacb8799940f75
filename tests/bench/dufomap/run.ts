import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { output, SCRATCH, SMALL_PARENT } from "../native.ts";
import { pythonWith } from "../peer/environment.ts";
import type { Sequence } from "../trial.ts";

export const DUFOMAP_VERSION = "1.1.1";

/** Its paper has d_p = 1, and its Python example 2. They agree on the other settings. */
export const D_P = [1, 2] as const;
export type Dp = (typeof D_P)[number];

/** One return at the sensor's origin makes it remove nothing, for which its author advises a near limit. */
const settings = (dp: Dp): string[] => ["--resolution=0.1", "--d-s=0.2", `--d-p=${dp}`, "--near-limit=0.2"];

export interface DufomapCost {
  readonly computeMs: number;
  readonly peakBytes: number;
  /** Of Python with its modules loaded, before any scan. */
  readonly idleBytes: number;
}

const madeInThisRun = new Set<string>();

/** Named by all that the labels depend on. */
function labelFile({ name, folder }: Sequence, dp: Dp): string {
  const hash = createHash("sha256").update(settings(dp).join(" "));
  for (const file of fs.globSync(["**/velodyne/*.bin", "poses.txt", "rig.json"], { cwd: folder }).toSorted()) {
    hash.update(file).update(fs.readFileSync(path.join(folder, file)));
  }
  return path.join(SCRATCH, "peer-results", `${name}-dufomap-${DUFOMAP_VERSION}-${hash.digest("hex")}.removed`);
}

/** Always runs it, on the cores that this process may use. */
export function runDufomap(sequence: Sequence, dp: Dp, file = labelFile(sequence, dp)): DufomapCost {
  const partial = `${file}.partial`;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const python = pythonWith([`dufomap==${DUFOMAP_VERSION}`], "3.12"); // the last that it is built for
  const driver = [python, path.join(import.meta.dirname, "driver.py")];
  const cost: DufomapCost = JSON.parse(output([...SMALL_PARENT, ...driver, sequence.folder, partial, ...settings(dp)]));
  if (!fs.readFileSync(partial).includes(1)) {
    throw new Error(`DUFOMap removed nothing from ${sequence.name}, which is how it fails, so it cannot be compared.`);
  }
  fs.renameSync(partial, file);
  madeInThisRun.add(file);
  return cost;
}

/** 1 for each removed point. */
export function dufomapLabels(sequence: Sequence, dp: Dp, reuse: boolean): Uint8Array {
  const file = labelFile(sequence, dp);
  if (!madeInThisRun.has(file) && !(reuse && fs.existsSync(file))) runDufomap(sequence, dp, file);
  return fs.readFileSync(file);
}
