// Usage: npm start [-- --port N]. Builds the playground and serves it on this machine.
import path from "node:path";
import { parseArgs } from "node:util";
import { build, preview } from "vite";
import { compile } from "./tasks/cmake.ts";
import { ROOT } from "./tasks/shell.ts";

const { values } = parseArgs({ options: { port: { type: "string", default: "4173" } } });

// This server always isolates the page, so the single-threaded build can wait, and the result is not fit for dist/.
compile("wasm", "stillmap-threads");
const config = {
  configFile: path.join(ROOT, "vite.config.ts"),
  build: { outDir: path.join(ROOT, "build", "playground") },
  logLevel: "error",
} as const;
await build(config);
const server = await preview({ ...config, preview: { port: Number(values.port) } });
console.log(`\nStillmap is at ${server.resolvedUrls?.local[0]}\nPress Ctrl+C to stop.`);
