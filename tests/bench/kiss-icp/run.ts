import path from "node:path";
import { output, vacant } from "../native.ts";
import { pythonWith } from "../peer/environment.ts";
import type { Sequence } from "../trial.ts";

export const KISS_ICP_VERSION = "1.3.0";

export interface Estimate {
  readonly computeMs: number;
  /** KITTI text. */
  readonly poseFile: string;
}

/** On the cores that this process may use. */
export function runKissIcp({ folder }: Sequence): Estimate {
  const poseFile = vacant("kiss-icp-poses.txt");
  const python = pythonWith([`kiss-icp==${KISS_ICP_VERSION}`], "3.13"); // the last that it is built for
  const driver = [python, path.join(import.meta.dirname, "driver.py")];
  return { computeMs: Number(output([...driver, folder, poseFile])), poseFile };
}
