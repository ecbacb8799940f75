// The benchmark: see docs/benchmarks.md.
import type { MethodInfo } from "../../wasm/src/index.ts";
import { Chromium } from "./chromium.ts";
import { stillmap } from "./native.ts";
import { readOptions } from "./options.ts";
import { CASES } from "./peer/cases.ts";
import { provenance, type Row, table, writeSection } from "./report.ts";
import type { Context, Section } from "./section.ts";
import { methodsSection } from "./sections/methods.ts";
import { peerSection } from "./sections/peer.ts";
import { rangeSection } from "./sections/range.ts";
import { thresholdsSection } from "./sections/thresholds.ts";
import { realSequences, simulateStreet } from "./sequences.ts";
import type { Sequence } from "./trial.ts";

const SECTIONS = [methodsSection, rangeSection, thresholdsSection, peerSection];

async function measure(section: Section, sequences: readonly Sequence[], context: Context): Promise<void> {
  const { options, chromium } = context;
  console.log(`\n## ${section.name}`);
  const tables: string[] = [];
  for (const sequence of options.sequences.explicit ? sequences : section.suits(sequences)) {
    const rows: Row[] = [];
    for await (const row of section.rows(sequence, context)) {
      rows.push(row);
      if (process.stderr.isTTY) process.stderr.write(`\r${sequence.name}: ${rows.length} rows done\r`);
    }
    if (rows.length === 0) continue;
    tables.push(table(sequence, rows));
    console.log(`\n${tables.at(-1)}`);
  }
  if (options.write && tables.length > 0) {
    writeSection(section.name, [provenance(chromium?.version), ...tables].join("\n\n"));
  }
}

const options = readOptions();
options.sections.check(SECTIONS.map(({ name }) => name));
const methods: MethodInfo[] = JSON.parse(stillmap("methods", "--json"));
options.methods.check([...methods, ...CASES].map(({ name }) => name));
const all = [...realSequences(), simulateStreet(options.scans ? ["--scans", options.scans] : [])];
options.sequences.check(all.map(({ name }) => name));

const chromium = options.nativeOnly ? undefined : await Chromium.start();
try {
  const context = { options, chromium, methods: methods.filter(({ name }) => options.methods.has(name)) };
  const sequences = all.filter(({ name }) => options.sequences.has(name));
  for (const section of SECTIONS) {
    if (options.sections.has(section.name)) await measure(section, sequences, context);
  }
  console.log(`\n${provenance(chromium?.version)}`);
} finally {
  await chromium?.close();
}
