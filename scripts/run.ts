// Usage: node scripts/run.ts COMMAND [ARGUMENT...]
// Runs a command under the project's toolchain, installing that first if need be.
import { spawnSync } from "node:child_process";
import { installToolchain } from "./toolchain/install.ts";

const [command = "bash", ...args] = process.argv.slice(2);
const { status, error } = spawnSync(command, args, { env: installToolchain(), stdio: "inherit" });
if (error) console.error(error.message);
process.exit(status ?? 1);
