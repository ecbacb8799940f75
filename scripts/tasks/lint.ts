import { execFile, execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { ROOT, run, toolchain } from "./shell.ts";

interface CompileCommand {
  file: string;
  output: string;
}

export const cppFiles = (): string[] => fs.globSync("{cmake,core,native,wasm,tests}/**/*.{h,cpp}", { cwd: ROOT });

const modified = (file: string): number => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** The build's units under `folders` that were compiled, or whose checks changed, since they last passed. */
function unchecked(build: string, folders: readonly string[]): CompileCommand[] {
  const commands: CompileCommand[] = JSON.parse(fs.readFileSync(path.join(build, "compile_commands.json"), "utf8"));
  const rules = modified(path.join(ROOT, ".clang-tidy"));
  return commands
    .filter(({ file }) => !path.basename(file).startsWith("cmake_pch"))
    .map(({ file, output }) => ({ file, output: path.resolve(build, output) }))
    .filter(({ output }) => folders.some((folder) => output.startsWith(path.join(build, folder, path.sep))))
    .filter(({ output }) => modified(`${output}.tidy`) < Math.max(modified(output), rules));
}

async function tidy(commands: CompileCommand[], args: (file: string) => string[]): Promise<void> {
  const worker = async (): Promise<void> => {
    for (let next = commands.pop(); next; next = commands.pop()) {
      try {
        await promisify(execFile)("clang-tidy", ["--quiet", ...args(next.file)], { cwd: ROOT });
        fs.writeFileSync(`${next.output}.tidy`, "");
      } catch (error) {
        console.error(error instanceof Error && "stdout" in error ? error.stdout || error.message : error);
        process.exitCode = 1;
      }
    }
  };
  await Promise.all(Array.from({ length: os.availableParallelism() }, worker));
  if (process.exitCode) process.exit();
}

/** Needs the native build. */
export function tidyNative(): Promise<void> {
  const build = path.join(ROOT, "build", "native");
  return tidy(unchecked(build, ["core", "native", "tests"]), (file) => ["-p", build, file]);
}

/** Needs the wasm build. */
export function tidyBindings(): Promise<void> {
  const build = path.join(ROOT, "build", "wasm");
  const bin = path.join(toolchain("EMSCRIPTEN"), "bin");
  const flags = execFileSync(path.join(bin, "python3"), [path.join(bin, "em-config"), "CACHE"], { encoding: "utf8" });
  const sysroot = path.join(flags.trim(), "sysroot");
  const compiler = [
    "--no-default-config",
    "--target=wasm32-emscripten",
    `--sysroot=${sysroot}`,
    "-std=c++23",
    "-pthread",
  ];
  const includes = ["-I", ROOT, "-isystem", path.join(build, "include"), "-iwithsysroot/include/compat"];
  return tidy(unchecked(build, ["wasm"]), (file) => [file, "--", ...compiler, ...includes]);
}

export function checkStyle(): void {
  run("clang-format", ["--dry-run", "--Werror", ...cppFiles()]);
  run("biome", ["ci", "--error-on-warnings"]);
  run("ruff", ["check", "--quiet"]);
  run("ruff", ["format", "--check", "--quiet"]);
}
