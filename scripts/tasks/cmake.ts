import fs from "node:fs";
import path from "node:path";
import { ROOT, run, toolchain } from "./shell.ts";

/** Each is a folder under build/. The scalar ones serve only the benchmark. */
const BUILDS = {
  native: ["-DSTILLMAP_TESTS=ON"],
  "native-gcc": ["-DSTILLMAP_TESTS=ON", "-DCMAKE_CXX_COMPILER=g++"],
  "native-scalar": ["-DSTILLMAP_SIMD=OFF"],
  "native-asan": ["-DSTILLMAP_TESTS=ON", "-DSTILLMAP_SANITIZE=address,undefined"],
  "native-tsan": ["-DSTILLMAP_TESTS=ON", "-DSTILLMAP_SANITIZE=thread"],
  fuzz: ["-DSTILLMAP_FUZZ=ON", "-DSTILLMAP_SIMD=OFF"],
  wasm: [],
  "wasm-scalar": ["-DSTILLMAP_SIMD=OFF"],
} as const;

export type Build = keyof typeof BUILDS;

export const isBuild = (name: string): name is Build => Object.hasOwn(BUILDS, name);

export function compile(build: Build, target = "all"): void {
  const native = toolchain("NATIVE");
  const emscripten = path.join(toolchain("EMSCRIPTEN"), "bin");
  const folder = path.join(ROOT, "build", build);
  const wasm = build.startsWith("wasm");
  // Emscripten's launchers need its own Python first on the path.
  const env = wasm ? { PATH: `${emscripten}${path.delimiter}${process.env.PATH}` } : {};

  const configured = path.join(folder, `configured-${path.basename(native)}-${path.basename(toolchain("EMSCRIPTEN"))}`);
  if (!fs.existsSync(configured)) {
    fs.rmSync(folder, { recursive: true, force: true });
    const options = ["-S", ROOT, "-B", folder, "-GNinja", "-DCMAKE_BUILD_TYPE=Release", ...BUILDS[build]];
    if (wasm) run("emcmake", ["cmake", ...options, `-DSTILLMAP_HEADERS=${native}/include`], env);
    else run("cmake", [...options, `-DCMAKE_PREFIX_PATH=${native}`], { CXX: "clang++" });
    fs.writeFileSync(configured, "");
  }
  run("cmake", ["--build", folder, "--target", target, "--", "-k0"], env);
}
