import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { compile } from "../../scripts/tasks/cmake.ts";
import { ROOT } from "../../scripts/tasks/shell.ts";
import { formatValue } from "../../wasm/src/host/request.ts";
import type { RunRequest, Summary } from "../../wasm/src/index.ts";
import { best, type Measurement, needsAnother, type Trial } from "./trial.ts";

export const SCRATCH = path.resolve(process.env.STILLMAP_SCRATCH || path.join(ROOT, "build", "bench"));

/** A process's peak memory starts at its parent's size, so the parent must be small. */
export const SMALL_PARENT = ["sh", "-c", '"$@"; exit $?', "sh"];
const built = new Set<string>();

export function program(scalar = false): string {
  const build = scalar ? "native-scalar" : "native";
  if (!built.has(build)) compile(build, "stillmap");
  built.add(build);
  return path.join(ROOT, "build", build, "stillmap");
}

export const output = ([command = "", ...args]: readonly string[]): string =>
  execFileSync(command, args, { encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" });

/** Runs the command line, and gives what it prints. */
export const stillmap = (...args: string[]): string => output([program(), ...args]);

/** A path under the scratch folder at which nothing lies. */
export function vacant(...names: string[]): string {
  const location = path.join(SCRATCH, ...names);
  fs.rmSync(location, { recursive: true, force: true });
  fs.mkdirSync(path.dirname(location), { recursive: true });
  return location;
}

const settingsFlags = ({ presets = [], parameters = {} }: RunRequest): string[] => [
  ...presets.flatMap((preset) => ["--preset", preset]),
  ...Object.entries(parameters).flatMap(([name, value]) => ["--set", `${name}=${formatValue(value)}`]),
];

/** A mask's values follow its header, a byte each, with 1 for kept. */
const readLabels = (file: string, { total_points }: Summary): Uint8Array =>
  fs
    .readFileSync(file)
    .subarray(-total_points)
    .map((kept) => 1 - kept);

function runOnce(trial: Trial): Measurement {
  const { sequence, request, single, model, threads, scalar, wantsLabels, wantsMapScores } = trial;
  const maskFile = vacant("mask.npy");
  const command = [
    ...SMALL_PARENT,
    ...[program(scalar), "run", sequence.folder, "--threads", String(threads), "--summary-json", "-"],
    ...(request.method ? ["--method", request.method] : []),
    ...settingsFlags(request),
    ...(request.mode === "online" ? ["--online"] : []),
    ...(single ? ["--map", single.map, "--frames", `${single.query}:${single.query + 1}`] : []),
    ...(model ? ["--model", model] : []),
    ...(wantsMapScores ? ["--map-scores"] : []),
    ...(wantsLabels ? ["--mask-out", maskFile] : []),
  ];
  const start = performance.now();
  const printed = output(command);
  const wallMs = performance.now() - start;
  const summary: Summary & { peak_memory_mb: number } = JSON.parse(printed);
  return {
    summary,
    wallMs,
    computeMs: summary.compute_ms,
    peakBytes: summary.peak_memory_mb * 2 ** 20,
    labels: wantsLabels ? readLabels(maskFile, summary) : new Uint8Array(),
  };
}

export function runNative(trial: Trial): Measurement {
  const runs = [runOnce(trial)];
  while (needsAnother(runs, trial)) runs.push(runOnce({ ...trial, wantsLabels: false, wantsMapScores: false }));
  return best(runs);
}

/** Undefined if the command line refuses the work because the sensor moves. */
export function unlessMoving<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (String(error).includes("needs a fixed sensor")) return undefined;
    throw error;
  }
}
