// Usage: npm test [-- STAGE...]. With no stage named, all but `real` run.
import { compile } from "./tasks/cmake.ts";
import { checkStyle, tidyBindings, tidyNative } from "./tasks/lint.ts";
import { run } from "./tasks/shell.ts";

const STAGES: Record<string, () => void | Promise<void>> = {
  style: checkStyle,
  core() {
    compile("native");
    run("build/native/stillmap_tests", ["--gtest_brief=1"], { RC_PARAMS: "seed=1" });
  },
  "tidy-native"() {
    compile("native");
    return tidyNative();
  },
  "tidy-wasm"() {
    compile("wasm-threads");
    return tidyBindings();
  },
};

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : Object.keys(STAGES)) {
  const stage = STAGES[name];
  if (!stage) throw new Error(`Unknown stage "${name}". Choose from: ${Object.keys(STAGES).join(", ")}.`);
  console.log(`\n== ${name}`);
  await stage();
}
