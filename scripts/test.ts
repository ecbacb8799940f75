// Usage: npm test [-- STAGE...]. With no stage named, all run but those in ON_REQUEST.
import { installBrowser } from "./tasks/browser.ts";
import { type Build, compile } from "./tasks/cmake.ts";
import { checkStyle } from "./tasks/lint.ts";
import { checkMethodsPage } from "./tasks/method-docs.ts";
import { run, runBehind } from "./tasks/shell.ts";
import { buildSite } from "./tasks/site.ts";

function preparePage(): void {
  installBrowser();
  compile("native", "stillmap");
  buildSite();
}

function testCore(build: Build): void {
  compile(build, build.endsWith("san") ? "stillmap_tests" : "all");
  run(`build/${build}/stillmap_tests`, ["--gtest_brief=1"], { RC_PARAMS: "seed=1" });
}

const behind: (() => Promise<void>)[] = [];

/** It fills the time that the later stages spend waiting. */
function tidyBehind(build: "native" | "wasm"): void {
  compile(build);
  behind.push(runBehind("node", ["scripts/tidy.ts", build]));
}

const ON_REQUEST = ["gcc", "asan", "tsan", "real"];

const STAGES: Record<string, () => void> = {
  style: checkStyle,
  types: () => run("tsc", []),
  "tidy-native": () => tidyBehind("native"),
  core: () => testCore("native"),
  docs: checkMethodsPage,
  cli() {
    compile("native", "stillmap");
    compile("native", "stillmap_library");
    run("vitest", ["run", "--project", "cli"]);
  },
  library() {
    compile("native", "stillmap");
    compile("wasm");
    run("vitest", ["run", "--project", "library"]);
  },
  "tidy-wasm": () => tidyBehind("wasm"),
  page() {
    preparePage();
    run("playwright", ["test", "--project", "threads", "--project", "single", "--project", "hosting"]);
  },
  gcc: () => testCore("native-gcc"),
  asan: () => testCore("native-asan"),
  tsan: () => testCore("native-tsan"),
  real() {
    if (!process.env.STILLMAP_DATA) throw new Error("Set STILLMAP_DATA to a folder of real sequences.");
    preparePage();
    run("vitest", ["run", "--project", "real"]);
    run("playwright", ["test", "--project", "real"]);
  },
};

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : Object.keys(STAGES).filter((stage) => !ON_REQUEST.includes(stage))) {
  const stage = STAGES[name];
  if (!stage) throw new Error(`Unknown stage "${name}". Choose from: ${Object.keys(STAGES).join(", ")}.`);
  console.log(`\n== ${name}`);
  stage();
}
for (const finish of behind) await finish();
