// Usage: node scripts/run.ts node scripts/compile.ts BUILD [TARGET]
import { compile, isBuild } from "./tasks/cmake.ts";

const [build = "native", target] = process.argv.slice(2);
if (!isBuild(build)) throw new Error(`Unknown build "${build}": see scripts/tasks/cmake.ts.`);
compile(build, target);
