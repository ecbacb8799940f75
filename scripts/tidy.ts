// Usage: node scripts/tidy.ts native|wasm. Runs clang-tidy on that build, which must be up to date.
import { tidyBindings, tidyNative } from "./tasks/lint.ts";

await (process.argv[2] === "wasm" ? tidyBindings() : tidyNative());
