import { compile } from "./cmake.ts";
import { run } from "./shell.ts";

export function compileLibrary(): void {
  compile("wasm-threads");
  compile("wasm-single");
}

/** The static site in dist/. */
export function buildSite(): void {
  compileLibrary();
  run("vite", ["build", "--logLevel", "warn"]);
}
