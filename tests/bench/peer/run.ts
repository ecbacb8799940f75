import fs from "node:fs";
import path from "node:path";
import { output, SCRATCH, SMALL_PARENT } from "../native.ts";
import type { Trial } from "../trial.ts";
import { pythonWith } from "./environment.ts";

export const PEER = "dynamic-object-removal";

export interface PeerResult {
  readonly version: string;
  readonly computeMs: number;
  /** Of the largest of its processes. */
  readonly peakBytes: number;
  /** 1 for each removed point. */
  readonly labels: Uint8Array;
}

const madeInThisRun = new Set<string>();

export function runPeer(name: string, version: string, trial: Trial, reuse = false): PeerResult {
  const { sequence, single, threads, repeats } = trial;
  const stem = path.join(SCRATCH, "peer-results", `${sequence.name}-${sequence.points}-${name}-${version}`);
  if (!madeInThisRun.has(stem) && !(reuse && fs.existsSync(`${stem}.json`))) {
    fs.mkdirSync(path.dirname(stem), { recursive: true });
    const args = [path.join(import.meta.dirname, "driver.py"), name, sequence.folder, `${stem}.removed`];
    args.push(`--workers=${threads}`, `--repeats=${repeats}`);
    if (single) args.push(`--map=${single.map}`, `--query=${single.query}`);
    fs.writeFileSync(`${stem}.json`, output([...SMALL_PARENT, pythonWith([`${PEER}==${version}`]), ...args]));
    madeInThisRun.add(stem);
  }
  return {
    version,
    ...(JSON.parse(fs.readFileSync(`${stem}.json`, "utf8")) as Pick<PeerResult, "computeMs" | "peakBytes">),
    labels: fs.readFileSync(`${stem}.removed`),
  };
}
