import { compile } from "./cmake.ts";
import { run } from "./shell.ts";

/** The static site in dist/. */
export function buildSite(): void {
  compile("wasm");
  run("vite", ["build", "--logLevel", "warn"]);
}
