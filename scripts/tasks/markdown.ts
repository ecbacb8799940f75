import path from "node:path";
import { ROOT } from "./shell.ts";

export const docsPage = (name: string): string => path.join(ROOT, "docs", name);

/** The first row holds the headings. */
export function markdownTable(cells: readonly (readonly string[])[]): string {
  const widths = (cells[0] ?? []).map((_, column) => Math.max(3, ...cells.map((row) => row[column]?.length ?? 0)));
  const rule = widths.map((width) => "-".repeat(width));
  return cells
    .toSpliced(1, 0, rule)
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}

/** Replaces what lies between `<!-- section -->` and `<!-- /section -->`. */
export function withSection(document: string, section: string, text: string): string {
  const marked = new RegExp(`(?<=<!-- ${section} -->)[^]*?(?=<!-- /${section} -->)`);
  if (!marked.test(document)) throw new Error(`The page has no marks for the section ${section}.`);
  return document.replace(marked, () => `\n\n${text}\n\n`);
}
