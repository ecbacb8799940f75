import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { InputFile } from "stillmap";

export const BUILDS = ["threads", "single"] as const;

/** Small enough to simulate and clean in a moment. */
export const SMALL_STREET = { scene: "street", sensor: "spinning-32", scans: 12, seed: 3 };

export const SMALL_HIGHWAY = { scene: "highway", sensor: "spinning-32", scans: 30, seed: 3 };

export function nativeStillmap(...args: string[]): void {
  execFileSync(path.resolve(import.meta.dirname, "../../build/native/stillmap"), args, { stdio: "pipe" });
}

export const temporaryFolder = (): string => fs.mkdtempSync(path.join(os.tmpdir(), "stillmap-"));

/** Writes a simulated scene with the command line. */
export function writeScene(folder: string, { scene, sensor, scans, seed } = SMALL_STREET): void {
  nativeStillmap("simulate", scene, folder, "--sensor", sensor, "--scans", `${scans}`, "--seed", `${seed}`);
}

export const fileOf = (name: string, content: BlobPart): InputFile => ({ path: name, content: new Blob([content]) });

export const countOnes = (labels: Uint8Array): number => labels.reduce((sum, label) => sum + label, 0);

/** The header's entries and the records of a binary PCD file whose fields are all float32. */
export function readPcd(bytes: Uint8Array): { header: Record<string, string>; values: Float32Array } {
  const marker = "DATA binary\n";
  const end = Buffer.from(bytes.subarray(0, 1024)).indexOf(marker) + marker.length;
  const lines = Buffer.from(bytes.subarray(0, end)).toString().trim().split("\n");
  const header = Object.fromEntries(lines.map((line) => [line.split(" ")[0], line.slice(line.indexOf(" ") + 1)]));
  return { header, values: new Float32Array(new Uint8Array(bytes.subarray(end)).buffer) };
}
