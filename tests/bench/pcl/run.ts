import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { output, SCRATCH } from "../native.ts";
import type { Sequence } from "../trial.ts";

const BUILD = path.join(SCRATCH, "pcl");
const HAS_PCL = spawnSync("pkg-config", ["--exists", "pcl_filters"]).status === 0;

interface PclTime {
  /** For all scans together. */
  readonly ms: number;
  /** Scans that VoxelGrid gave back whole. */
  readonly unthinned: number;
}

/** Undefined without PCL, and for a rig. */
export function timePcl({ folder }: Sequence): PclTime | undefined {
  const scans = fs.globSync("velodyne/*.bin", { cwd: folder }).map((scan) => path.join(folder, scan));
  if (!HAS_PCL || scans.length === 0) return undefined;
  output(["cmake", "-S", import.meta.dirname, "-B", BUILD, "-G", "Ninja", "-DCMAKE_CXX_COMPILER=/usr/bin/c++"]);
  output(["cmake", "--build", BUILD]);
  return JSON.parse(output([path.join(BUILD, "pcl_timer"), ...scans]));
}
