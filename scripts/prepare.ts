// npm runs this before it packs the library or installs it from git, but also whenever it installs this repository's
// own dependencies, which needs no build.
import { spawnSync } from "node:child_process";
import path from "node:path";

const { npm_command = "", npm_config_local_prefix = "" } = process.env;
const isOwnProject = path.resolve(npm_config_local_prefix) === path.dirname(import.meta.dirname);

if (!isOwnProject || ["pack", "publish", "run", "run-script"].includes(npm_command)) {
  // Standard output is left to npm, whose `pack --json` prints there.
  const { status } = spawnSync(process.execPath, ["scripts/run.ts", "node", "scripts/library.ts"], {
    stdio: ["ignore", 2, 2],
  });
  process.exit(status ?? 1);
}
