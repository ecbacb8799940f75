// Usage: npm test [-- STAGE...]. With no stage named, all but `real` run.
import { installBrowser } from "./tasks/browser.ts";
import { compile } from "./tasks/cmake.ts";
import { checkStyle, tidyBindings, tidyNative } from "./tasks/lint.ts";
import { checkMethodsPage } from "./tasks/method-docs.ts";
import { run } from "./tasks/shell.ts";
import { buildSite } from "./tasks/site.ts";

function preparePage(): void {
  installBrowser();
  compile("native", "stillmap");
  buildSite();
}

const STAGES: Record<string, () => void | Promise<void>> = {
  style: checkStyle,
  types: () => run("tsc", []),
  core() {
    compile("native");
    run("build/native/stillmap_tests", ["--gtest_brief=1"], { RC_PARAMS: "seed=1" });
  },
  docs: checkMethodsPage,
  cli() {
    compile("native", "stillmap");
    run("vitest", ["run", "--project", "cli"]);
  },
  library() {
    compile("native", "stillmap");
    compile("wasm");
    run("vitest", ["run", "--project", "library"]);
  },
  page() {
    preparePage();
    run("playwright", ["test", "--project", "threads", "--project", "single", "--project", "hosting"]);
  },
  "tidy-native"() {
    compile("native");
    return tidyNative();
  },
  "tidy-wasm"() {
    compile("wasm");
    return tidyBindings();
  },
  real() {
    if (!process.env.STILLMAP_DATA) throw new Error("Set STILLMAP_DATA to a folder of real sequences.");
    preparePage();
    run("vitest", ["run", "--project", "real"]);
    run("playwright", ["test", "--project", "real"]);
  },
};

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : Object.keys(STAGES).filter((stage) => stage !== "real")) {
  const stage = STAGES[name];
  if (!stage) throw new Error(`Unknown stage "${name}". Choose from: ${Object.keys(STAGES).join(", ")}.`);
  console.log(`\n== ${name}`);
  await stage();
}
