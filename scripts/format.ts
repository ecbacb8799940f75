import { cppFiles } from "./tasks/lint.ts";
import { run } from "./tasks/shell.ts";

run("clang-format", ["-i", ...cppFiles()]);
run("biome", ["check", "--write"]);
