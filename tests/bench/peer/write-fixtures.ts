// Usage: node scripts/run.ts node tests/bench/peer/write-fixtures.ts
// Records what the peer removes from a small simulated street, for tests/core/methods/reference_test.cpp.
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../../../scripts/tasks/shell.ts";
import { toCoreRequest } from "../../../wasm/src/host/request.ts";
import { CORES } from "../options.ts";
import { prepareSingle, simulate } from "../sequences.ts";
import { CASES } from "./cases.ts";
import { PEER, runPeer } from "./run.ts";

const SIMULATION = { sensor: "spinning-16", scans: 12 };
const VERSION = "0.6.0";
const SAMPLED_REMOVALS = 500;

/** Looks at every `stride`th point, and gives how many such steps lead from each removed one to the next. */
function sample(labels: Uint8Array): { removed: number; stride: number; steps: string } {
  const removed = labels.reduce((sum, label) => sum + label, 0);
  // Odd, so that the sample visits every beam.
  const stride = Math.floor(removed / SAMPLED_REMOVALS) | 1;
  const places = [...labels.filter((_, i) => i % stride === 0).entries()].flatMap(([i, label]) => (label ? [i] : []));
  return { removed, stride, steps: places.map((place, i) => place - (places[i - 1] ?? 0)).join(" ") };
}

const sequence = simulate(
  "street",
  Object.entries(SIMULATION).flatMap(([name, value]) => [`--${name}`, String(value)]),
);
const single = prepareSingle(sequence);
const cases = CASES.map(({ name, request }) => {
  const trial = {
    sequence,
    request,
    single: request.mode === "single" ? single : undefined,
    threads: CORES,
    repeats: 1,
  };
  return { name, request: toCoreRequest(request), ...sample(runPeer(name, VERSION, trial).labels) };
});

const file = path.join(ROOT, "tests", "fixtures", "reference", "street.json");
const fixture = {
  peer: `${PEER} ${VERSION}`,
  simulation: SIMULATION,
  points: sequence.points,
  query: single.query,
  cases,
};
fs.mkdirSync(path.dirname(file), { recursive: true });
fs.writeFileSync(file, `${JSON.stringify(fixture, null, 2)}\n`);
