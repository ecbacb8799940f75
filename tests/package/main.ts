// Usage: npm run test:package [-- tarball|git]...
// Installs the library in an empty project and uses it there. `git` builds the last commit from nothing.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { build, createServer, preview } from "vite";
import { installBrowser, launchOptions } from "../../scripts/tasks/browser.ts";
import { compile } from "../../scripts/tasks/cmake.ts";
import { ROOT } from "../../scripts/tasks/shell.ts";
import { ISOLATION_HEADERS } from "../../web/hosting/isolation-headers.ts";
import { EXAMPLE_OUTPUTS, writeExamples } from "./examples.ts";

/** One for each codec, with the points that tests/fixtures/containers/write.py put in it. */
const CONTAINERS = {
  "lz4.feather": 48,
  "old.laz": 50_100,
  "scans.zip": 144,
  "bz2.bag": 288,
  "zstd.mcap": 288,
  "whole.db3.zstd": 288,
};
const FILES = Object.keys(CONTAINERS).map((name) => path.join(ROOT, "tests/fixtures/containers", name));

const output = (cwd: string, command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

const SOURCES: Record<string, (project: string) => string> = {
  tarball(project) {
    const [{ filename }] = JSON.parse(output(ROOT, "npm", "pack", "--json", "--pack-destination", project));
    return path.join(project, filename);
  },
  git: () => `git+${pathToFileURL(ROOT)}#${output(ROOT, "git", "rev-parse", "HEAD").trim()}`,
};

/** Gives what every runtime must report. */
function checkNode(project: string): object {
  output(project, "node", writeExamples(project));
  for (const name of EXAMPLE_OUTPUTS) assert.ok(fs.statSync(path.join(project, name)).size > 0, name);

  const native = output(
    project,
    path.join(ROOT, "build/native/stillmap"),
    "run",
    "drive",
    "--quiet",
    "--summary-json",
    "-",
  );
  const expected = { threads: 2, removed: JSON.parse(native).removed_points, points: CONTAINERS };
  assert.ok(expected.removed > 0);
  assert.deepEqual(JSON.parse(output(project, "node", "clean.mjs", ...FILES)), expected);
  console.log(`Node ${process.version} ran the examples, and agrees with the command line.`);
  return expected;
}

function checkTypes(project: string): void {
  const strictly = ["--noEmit", "--strict", "--target", "es2022", "--types", ""];
  for (const module of ["nodenext", "preserve"])
    output(project, "tsc", ...strictly, "--module", module, "site/main.ts");
  console.log("The declarations compile for Node and for bundlers.");
}

/** With no configuration: built and isolated, which has threads, and then from the development server. */
async function checkVite(project: string, expected: object): Promise<void> {
  const config = { configFile: false, logLevel: "error", root: path.join(project, "site") } as const;
  const local = { host: "localhost", port: 0 };
  await build(config);
  const built = await preview({ ...config, preview: { ...local, headers: ISOLATION_HEADERS } });
  const developed = await (await createServer({ ...config, root: project, server: local })).listen();
  const browser = await chromium.launch(launchOptions());
  try {
    const visits = [
      { address: `${built.resolvedUrls?.local[0]}`, threads: 2 },
      { address: `${developed.resolvedUrls?.local[0]}site/`, threads: 1 },
    ];
    for (const { address, threads } of visits) {
      const page = await browser.newPage();
      page.on("pageerror", console.error);
      await page.goto(address);
      await page.setInputFiles("input", FILES);
      const report = await page.locator("output:not(:empty)").textContent({ timeout: 120_000 });
      assert.deepEqual(JSON.parse(report ?? ""), { ...expected, threads });
    }
  } finally {
    await Promise.all([browser.close(), built.close(), developed.close()]);
  }
  console.log("Vite's build and its development server agree too.");
}

installBrowser();
compile("native", "stillmap");
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SOURCES)) {
  const source = SOURCES[name];
  if (!source) throw new Error(`Unknown source "${name}". Choose from: ${Object.keys(SOURCES).join(", ")}.`);
  console.log(`\n== ${name}`);
  const project = fs.mkdtempSync(path.join(os.tmpdir(), "stillmap-project-"));
  try {
    for (const part of ["site", "clean.mjs"]) {
      fs.cpSync(path.join(import.meta.dirname, part), path.join(project, part), { recursive: true });
    }
    fs.writeFileSync(path.join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
    output(project, "npm", "install", "--no-audit", "--no-fund", source(project));
    checkTypes(project);
    await checkVite(project, checkNode(project));
  } finally {
    fs.rmSync(project, { recursive: true });
  }
}
