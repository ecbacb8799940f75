import { StillmapError } from "../errors.ts";
import type { CoreSettings } from "../protocol.ts";
import type { StillmapOptions } from "../types.ts";
import type { Platform } from "./connection.ts";

// Spelled out, so that bundlers find the files and copy them.
const BUILDS = {
  threads: {
    script: new URL("../../generated/stillmap-threads.js", import.meta.url).href,
    wasm: new URL("../../generated/stillmap-threads.wasm", import.meta.url).href,
  },
  single: {
    script: new URL("../../generated/stillmap-single.js", import.meta.url).href,
    wasm: new URL("../../generated/stillmap-single.wasm", import.meta.url).href,
  },
};

const MIB = 2 ** 20;

function checkWhole(name: string, value: number, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new StillmapError("usage", `${name} must be a whole number from ${least} to ${most}, not ${value}.`);
}

export function chooseSettings(platform: Platform, options: StillmapOptions): CoreSettings {
  const { build = platform.sharesMemory ? "threads" : "single", memoryLimit = 4096 * MIB } = options;
  const sharedMemory = build !== "single";
  if (sharedMemory && !platform.sharesMemory) {
    throw new StillmapError("unsupported", "Threads need a cross-origin isolated page.");
  }
  const threads = checkWhole("threads", options.threads ?? Math.min(platform.cores, 8), 1, 64);
  return {
    ...(build instanceof URL ? { script: build.href, wasm: build.href.replace(/\.js$/, ".wasm") } : BUILDS[build]),
    sharedMemory,
    threads: sharedMemory ? threads : 1,
    memoryLimit: checkWhole("memoryLimit", memoryLimit, 32 * MIB, 4096 * MIB),
  };
}
