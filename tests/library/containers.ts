// The files of tests/fixtures/containers, and the values that write.py put in them.
import fs from "node:fs";
import path from "node:path";
import type { Stillmap } from "stillmap";
import { expect } from "vitest";

export const fixture = (name: string): string => path.resolve(import.meta.dirname, "../fixtures/containers", name);

export const bytesOf = (name: string): Buffer<ArrayBuffer> => fs.readFileSync(fixture(name));

const LANDMARKS = Array.from({ length: 48 }, (_, i) => [10 + (i % 6), Math.floor(i / 6) - 4, (i % 5) / 4]);

export function changed(name: string, change: (bytes: Buffer) => unknown): Buffer<ArrayBuffer> {
  const bytes = bytesOf(name);
  change(bytes);
  return bytes;
}

export function parseCsv(text: string): Record<string, string>[] {
  const [names = [], ...rows] = text
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(names.map((name, index) => [name, row[index] ?? ""])));
}

/** Every point of the scene, in the map frame. */
export async function rowsOf(stillmap: Stillmap): Promise<Record<string, string>[]> {
  const map = await stillmap.export(new Uint8Array(stillmap.scene?.points ?? 0), { format: "csv" });
  return parseCsv(await map.text());
}

/** Each scan must put each landmark in its place, which is `east` metres along x from where it is in `odom`. */
export function expectLandmarks(rows: Record<string, string>[], scans: number, east = 0): void {
  expect(rows).toHaveLength(48 * scans);
  const errors = rows.map(({ x, y, z }, i) => {
    const [a = 0, b = 0, c = 0] = LANDMARKS[i % 48] ?? [];
    return Math.hypot(Number(x) - east - a, Number(y) - b, Number(z) - c);
  });
  expect(Math.max(...errors)).toBeLessThan(1e-4);
}

/** Feather and LAZ files that are cut short or that lie, each with what its refusal says. */
export const BAD_CLOUDS: [name: string, content: Buffer<ArrayBuffer>, cause: RegExp][] = [
  ["cut.feather", bytesOf("lz4.feather").subarray(0, 3000), /cut short/],
  ["text.feather", Buffer.from("1,2,3\n4,5,6\n"), /not a Feather file/],
  [
    "large.feather",
    changed("lz4.feather", (b) => b.writeBigInt64LE(2n ** 40n, b.indexOf("04224d18", 0, "hex") - 8)),
    /claims far more/,
  ],
  ["cut.laz", bytesOf("old.laz").subarray(0, 2000), /cut short: it ends at byte 2000/],
  ["billions.laz", changed("old.laz", (b) => b.writeUInt32LE(4e9, 107)), /claims 4.?000.?000.?000 points/],
  ["more.laz", changed("old.laz", (b) => b.writeUInt32LE(99_000, 107)), /end early/],
  ["one-more.laz", changed("layered.laz", (b) => b.writeBigUInt64LE(50_101n, 247)), /holds at most 50.?100/],
  ["waveform.laz", changed("old.laz", (b) => b.writeUInt8(0x84, 104)), /point format 4/],
  ["cut.cdr", bytesOf("cloud.cdr").subarray(0, 900), /cut short/],
];
