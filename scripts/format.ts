import { cppFiles } from "./tasks/lint.ts";
import { run } from "./tasks/shell.ts";

run("clang-format", ["-i", ...cppFiles()]);
run("biome", ["check", "--write"]);
run("ruff", ["check", "--fix", "--quiet"]);
run("ruff", ["format", "--quiet"]);
