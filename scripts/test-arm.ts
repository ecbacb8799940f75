// Usage: npm run test:arm [-- GTEST_FLAG...]. Cross-compiles the C++ tests for aarch64, and runs them under QEMU.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { run } from "./tasks/shell.ts";
import { installEnvironment } from "./toolchain/install.ts";

/** From Debian's arm64 packages, which are unpacked and not installed. */
function addTestLibraries(prefix: string): void {
  const complete = path.join(prefix, ".has-test-libraries");
  if (fs.existsSync(complete)) return;
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "stillmap-arm-"));
  const apt = `apt-get -qq -o Dir::State::lists=. -o Dir::State=$PWD -o Dir::Cache=$PWD -o APT::Architectures::=arm64`;
  const script = `cd "$0" && ${apt} update && ${apt} download libgtest-dev:arm64 librapidcheck-dev:arm64 &&
    for package in *.deb; do dpkg -x "$package" .; done && cp -r usr/include usr/lib "$1"`;
  run("sh", ["-ec", script, folder, prefix]);
  fs.rmSync(folder, { recursive: true });
  fs.writeFileSync(complete, "");
}

const tools = installEnvironment("arm-tools");
const libraries = installEnvironment("arm-libraries", { ...process.env, CONDA_SUBDIR: "linux-aarch64" });
addTestLibraries(libraries);

const env = { STILLMAP_ARM_TOOLS: tools, STILLMAP_ARM_LIBRARIES: libraries };
const options = ["-GNinja", "--toolchain", "cmake/aarch64.cmake", "-DCMAKE_BUILD_TYPE=Release", "-DSTILLMAP_TESTS=ON"];
run("cmake", ["-B", "build/aarch64", ...options], env);
run("cmake", ["--build", "build/aarch64", "--target", "stillmap_tests"], env);

const emulator = ["-L", path.join(tools, "aarch64-conda-linux-gnu/sysroot"), "-cpu", "cortex-a72"];
const tests = ["build/aarch64/stillmap_tests", "--gtest_brief=1", ...process.argv.slice(2)];
run(path.join(tools, "bin/qemu-execve-aarch64"), [...emulator, ...tests], { RC_PARAMS: "seed=1" });
