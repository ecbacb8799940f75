// What the native and the Chromium runner have in common.
import type { RunRequest, Summary } from "../../wasm/src/index.ts";

export interface Sequence {
  readonly name: string;
  readonly folder: string;
  readonly simulated: boolean;
  readonly hasBoxes: boolean;
  readonly scans: number;
  readonly points: number;
}

export interface Trial {
  readonly sequence: Sequence;
  readonly request: RunRequest;
  /** For single mode: the cloud to be judged, and the one scan that judges it. */
  readonly single?: { readonly map: string; readonly query: number };
  readonly threads: number;
  readonly repeats: number;
  readonly scalar?: boolean;
  readonly wantsLabels?: boolean;
}

/** Times are the best of the repeats. */
export interface Measurement {
  readonly summary: Summary;
  readonly computeMs: number;
  readonly wallMs: number;
  readonly peakBytes: number | undefined;
  /** 1 for each removed point. Empty unless wanted. */
  readonly labels: Uint8Array;
}

export function best([first, ...rest]: readonly Measurement[]): Measurement {
  if (!first) throw new Error("Nothing was measured.");
  const least = (key: "computeMs" | "wallMs"): number => Math.min(first[key], ...rest.map((run) => run[key]));
  return { ...first, computeMs: least("computeMs"), wallMs: least("wallMs") };
}
