import { runNative } from "../native.ts";
import { CORES } from "../options.ts";
import { CASES } from "../peer/cases.ts";
import { type PeerResult, runPeer } from "../peer/run.ts";
import { figure, ratio, share } from "../report.ts";
import type { Section } from "../section.ts";
import { prepareSingle } from "../sequences.ts";

/** The peer's fusion takes minutes even on this many. */
const MAX_POINTS = 3e6;

/** Of the removed sets. NaN if both are empty. */
function iou(ours: Uint8Array, theirs: Uint8Array): number {
  if (ours.length !== theirs.length) throw new Error(`${ours.length} labels face the peer's ${theirs.length}.`);
  let both = 0;
  let either = 0;
  for (let i = 0; i < ours.length; i++) {
    if (ours[i] && theirs[i]) both++;
    if (ours[i] || theirs[i]) either++;
  }
  return both / either;
}

const worstIou = (ours: Uint8Array | undefined, peers: readonly PeerResult[]): string | undefined =>
  share(ours && Math.min(...peers.map(({ labels }) => iou(ours, labels))));

/** Masks and compute time beside dynamic-object-removal. */
export const peerSection: Section = {
  name: "peer",
  suits: (sequences) => sequences.filter(({ points }) => points <= MAX_POINTS),
  async *rows(sequence, { options, chromium }) {
    for (const { name, request, versions } of CASES) {
      if (!options.methods.has(name, request.method)) continue;
      if (request.method === "box" && !sequence.hasBoxes) continue;
      const single = request.mode === "single" ? prepareSingle(sequence) : undefined;
      const trial = { sequence, request, single, threads: CORES, repeats: options.repeats, wantsLabels: true };
      const native = runNative(trial);
      const browser = await chromium?.run(trial);
      const peers = versions.map((version) => runPeer(name, version, trial, options.reusePeer));
      const faster = peers.reduce((a, b) => (a.computeMs <= b.computeMs ? a : b));
      yield {
        Case: name,
        Removed: native.summary.removed_points.toLocaleString("en"),
        "Native IoU": worstIou(native.labels, peers),
        "Chromium IoU": worstIou(browser?.labels, peers),
        "Faster version": faster.version,
        "Peer ms": figure(faster.computeMs),
        "Native ms": figure(native.computeMs),
        "Native gain": ratio(faster.computeMs, native.computeMs),
        "Chromium ms": figure(browser?.computeMs),
        "Chromium gain": ratio(faster.computeMs, browser?.computeMs),
      };
    }
  },
};
