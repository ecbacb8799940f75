import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "../..");

/** Runs a command from the project's root, and ends the script if it fails. */
export function run(command: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): void {
  const { status, error } = spawnSync(command, args, { cwd: ROOT, stdio: "inherit", env: { ...process.env, ...env } });
  if (status === 0) return;
  console.error(error?.message ?? `Failed: ${command} ${args.join(" ")}`);
  process.exit(status ?? 1);
}

/** Starts a command that takes the processor only when others leave it idle. Call the result to wait as `run` does. */
export function runBehind(command: string, args: readonly string[]): () => Promise<void> {
  const child = spawn("nice", ["-n", "19", command, ...args], { cwd: ROOT, stdio: "inherit" });
  const ended = once(child, "exit");
  process.on("exit", () => child.kill());
  return async () => {
    const [status] = await ended;
    if (status !== 0) process.exit(status ?? 1);
  };
}

/** Where scripts/run.ts installed one of the two conda environments. */
export function toolchain(name: "NATIVE" | "EMSCRIPTEN"): string {
  const prefix = process.env[`STILLMAP_${name}_PREFIX`];
  if (!prefix) throw new Error("Run this through npm or scripts/run.ts, which set up the toolchain.");
  return prefix;
}
