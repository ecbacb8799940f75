import type { RunRequest } from "../../../wasm/src/index.ts";

/** `name` is the case in driver.py, and `request` asks the same of Stillmap. */
export interface Case {
  readonly name: string;
  readonly request: RunRequest & { readonly method: string };
  /** The versions of the peer that have it. */
  readonly versions: readonly string[];
}

const reference = (name: string, request: Case["request"], versions = ["0.5.0", "0.6.0"]): Case => ({
  name,
  request: { ...request, presets: ["reference"] },
  versions,
});

const GATE = { method: "temporal", parameters: { visibility: true } };
// At its defaults the gate changes few labels, so these published settings are what puts it to the test.
const LOOSE_GATE = { ...GATE, parameters: { visibility: true, visibility_fraction: 0.3, gate_min_hits: 1 } };

export const CASES: readonly Case[] = [
  reference("box", { method: "box" }),
  reference("temporal", { method: "temporal" }),
  reference("temporal-online", { method: "temporal", mode: "online" }),
  reference("temporal-gate", GATE, ["0.6.0"]),
  reference("temporal-gate-online", { ...GATE, mode: "online" }, ["0.6.0"]),
  reference("temporal-loose-gate", LOOSE_GATE, ["0.6.0"]),
  reference("temporal-loose-gate-online", { ...LOOSE_GATE, mode: "online" }, ["0.6.0"]),
  reference("range", { method: "range" }),
  reference("range-online", { method: "range", mode: "online" }),
  reference("range-single", { method: "range", mode: "single" }),
  reference("scan-ratio", { method: "scan-ratio" }),
  reference("scan-ratio-single", { method: "scan-ratio", mode: "single" }),
  reference("range-scan-ratio", { method: "range-scan-ratio" }),
  reference("fusion", { method: "fusion" }),
];
