// Installs the conda environments and npm packages that are missing.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const ROOT = path.resolve(import.meta.dirname, "../..");
const CACHE = process.env.STILLMAP_CACHE ?? path.join(os.homedir(), ".cache", "stillmap");

const digest = (file: string): string => createHash("sha256").update(fs.readFileSync(file)).digest("hex").slice(0, 12);

function mustRun(command: string, args: string[], env: NodeJS.ProcessEnv): void {
  if (spawnSync(command, args, { cwd: ROOT, env, stdio: "inherit" }).status !== 0) {
    console.error(`Set-up failed at: ${command} ${args.join(" ")}`);
    process.exit(1);
  }
}

export function findConda(): string {
  const found = ["micromamba", "mamba", "conda"].find((name) => spawnSync(name, ["--version"]).status === 0);
  if (found) return found;
  console.error("Stillmap installs its compilers with micromamba, mamba or conda. Install one, then try again.");
  process.exit(1);
}

/** The folder is named after the file's content, so that clones share it and a changed pin gets a new one. */
export function installEnvironment(name: string, env = process.env): string {
  const file = path.join(import.meta.dirname, `${name}.yml`);
  const prefix = path.join(CACHE, `${name}-${digest(file)}`);
  const complete = path.join(prefix, ".complete");
  if (!fs.existsSync(complete)) {
    const conda = findConda();
    console.log(`Installing the ${name} toolchain in ${prefix}`);
    fs.rmSync(prefix, { recursive: true, force: true });
    mustRun(conda, ["env", "create", "--quiet", "--yes", "--prefix", prefix, "--file", file], env);
    fs.writeFileSync(complete, "");
  }
  return prefix;
}

function installPackages(env: NodeJS.ProcessEnv): void {
  const complete = path.join(ROOT, "node_modules", `.complete-${digest(path.join(ROOT, "package-lock.json"))}`);
  if (fs.existsSync(complete)) return;
  mustRun("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], env);
  fs.writeFileSync(complete, "");
}

/** Returns the environment variables under which every task runs. */
export function installToolchain(): NodeJS.ProcessEnv {
  const native = installEnvironment("native");
  const emscripten = installEnvironment("emscripten");
  const env = {
    ...process.env,
    PATH: [path.join(native, "bin"), path.join(ROOT, "node_modules", ".bin"), process.env.PATH].join(path.delimiter),
    STILLMAP_NATIVE_PREFIX: native,
    STILLMAP_EMSCRIPTEN_PREFIX: emscripten,
    EM_BINARYEN_ROOT: native,
  };
  installPackages(env);
  return env;
}
