import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { compile } from "../../scripts/tasks/cmake.ts";
import { ROOT } from "../../scripts/tasks/shell.ts";
import { formatValue } from "../../wasm/src/host/request.ts";
import type { RunRequest, Summary } from "../../wasm/src/index.ts";
import { best, type Measurement, type Sequence, type Trial } from "./trial.ts";

export const SCRATCH = path.join(ROOT, "build", "bench");

const HAS_GNU_TIME = spawnSync("time", ["-f", "%M", "true"]).status === 0;
const built = new Set<string>();

function program(scalar = false): string {
  const build = scalar ? "native-scalar" : "native";
  if (!built.has(build)) compile(build, "stillmap");
  built.add(build);
  return path.join(ROOT, "build", build, "stillmap");
}

const output = ([command = "", ...args]: readonly string[]): string =>
  execFileSync(command, args, { encoding: "utf8", stdio: "pipe" });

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

function runOnce({ sequence, request, single, threads, scalar }: Trial, wantsLabels: boolean): Measurement {
  const [maskFile, memoryFile] = [vacant("mask.npy"), vacant("memory.txt")];
  const command = [
    ...(HAS_GNU_TIME ? ["time", "-f", "%M", "-o", memoryFile] : []),
    ...[program(scalar), "run", sequence.folder, "--threads", String(threads), "--summary-json", "-"],
    ...(request.method ? ["--method", request.method] : []),
    ...settingsFlags(request),
    ...(request.mode === "online" ? ["--online"] : []),
    ...(single ? ["--map", single.map, "--frames", `${single.query}:${single.query + 1}`] : []),
    ...(wantsLabels ? ["--mask-out", maskFile] : []),
  ];
  const start = performance.now();
  const printed = output(command);
  const wallMs = performance.now() - start;
  const summary: Summary = JSON.parse(printed);
  return {
    summary,
    wallMs,
    computeMs: summary.compute_ms,
    peakBytes: HAS_GNU_TIME ? 1024 * Number(fs.readFileSync(memoryFile, "utf8")) : undefined,
    labels: wantsLabels ? readLabels(maskFile, summary) : new Uint8Array(),
  };
}

export const runNative = (trial: Trial): Measurement =>
  best(Array.from({ length: trial.repeats }, (_, repeat) => runOnce(trial, repeat === 0 && !!trial.wantsLabels)));

type MapScores = Readonly<Record<"sa" | "da" | "aa" | "ha", number>>;

export function mapScores(sequence: Sequence, request: RunRequest & { method: string }): MapScores | undefined {
  const flags = ["--methods", request.method, ...settingsFlags(request), "--summary-json", "-"];
  const [entry]: { map_scores?: MapScores }[] = JSON.parse(stillmap("compare", sequence.folder, ...flags));
  return entry?.map_scores;
}
