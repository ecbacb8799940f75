import fs from "node:fs";
import path from "node:path";
import { ROOT, run } from "../../../scripts/tasks/shell.ts";
import { findConda } from "../../../scripts/toolchain/install.ts";
import { SCRATCH } from "../native.ts";

const PROJECT_PYTHON = fs.readFileSync(path.join(ROOT, ".python-version"), "utf8").trim();

/** The Python of a throwaway environment that holds these `name==version` from PyPI. It is named after the first. */
export function pythonWith(packages: readonly [string, ...string[]], version = PROJECT_PYTHON): string {
  const environment = path.join(SCRATCH, `${packages[0].replace("==", "-")}-python-${version}`);
  const python = path.join(environment, "bin", "python");
  const installed = path.join(environment, "installed");
  if (!fs.existsSync(installed)) {
    fs.rmSync(environment, { recursive: true, force: true });
    const channel = ["--override-channels", "--channel", "conda-forge"];
    run(findConda(), ["create", "--quiet", "--yes", "--prefix", environment, ...channel, `python=${version}`, "pip"]);
    run(python, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", ...packages]);
    fs.writeFileSync(installed, "");
  }
  return python;
}
