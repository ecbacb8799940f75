// Runs clang-tidy on the native build, which must be up to date.
import { tidyNative } from "./tasks/lint.ts";

await tidyNative();
