import fs from "node:fs";
import os from "node:os";
import { docsPage, markdownTable, withSection } from "../../scripts/tasks/markdown.ts";
import { run } from "../../scripts/tasks/shell.ts";
import { CORES } from "./options.ts";
import type { Sequence } from "./trial.ts";

/** Cells by column heading. A column that no row fills is left out. */
export type Row = Readonly<Record<string, string | undefined>>;

const DOCUMENT = docsPage("benchmarks.md");

const shown =
  (format: (value: number) => string) =>
  (value: number | undefined): string | undefined =>
    value === undefined || Number.isNaN(value) ? undefined : format(value);

/** Three significant digits, or all before the point. */
export const figure = shown((value) => (value >= 100 ? Math.round(value).toLocaleString("en") : value.toPrecision(3)));
export const share = shown((value) => value.toFixed(4));
export const percent = shown((value) => value.toFixed(2));
export const megabytes = shown((bytes) => Math.round(bytes / 1e6).toLocaleString("en"));
export const ratio = (over: number | undefined, under: number | undefined): string | undefined =>
  over === undefined || under === undefined ? undefined : `${figure(over / under)}×`;

export function table(rows: readonly Row[]): string {
  const columns = [...new Set(rows.flatMap(Object.keys))].filter((name) => rows.some((row) => row[name] !== undefined));
  return markdownTable([columns, ...rows.map((row) => columns.map((name) => row[name] ?? "–"))]);
}

export const heading = ({ name, simulated, scans, points }: Sequence): string =>
  `### ${simulated ? "Simulated" : "Real"}: ${name}, ${scans} scans, ${figure(points / 1e6)} M points`;

export function provenance(chromium: string | undefined): string {
  const args = process.argv.slice(2);
  const data = process.env.STILLMAP_DATA ? ["STILLMAP_DATA=DIR"] : [];
  const command = [...data, "npm run bench", ...(args.length > 0 ? ["--", ...args] : [])].join(" ");
  const machine = [os.cpus()[0]?.model, `${CORES} cores`, `${Math.round(os.totalmem() / 2 ** 30)} GiB`, os.type()];
  return `Measured by \`${command}\` on ${[...machine, ...(chromium ? [`Chromium ${chromium}`] : [])].join(", ")}.`;
}

/** Replaces what lies between the section's two marks. */
export function writeSection(section: string, text: string): void {
  fs.writeFileSync(DOCUMENT, withSection(fs.readFileSync(DOCUMENT, "utf8"), section, text));
  run("biome", ["format", "--write", DOCUMENT]);
}
