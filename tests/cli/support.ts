import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished } from "vitest";

export const STILLMAP = path.resolve(import.meta.dirname, "../../build/native/stillmap");

/** A folder that lasts for one test, and the command line run inside it. */
export function workspace(files: Record<string, string | Uint8Array> = {}) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "stillmap-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  const at = (name: string) => path.join(root, name);
  const write = (name: string, content: string | Uint8Array) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  /** `line` is split at spaces; `paths` are passed as they are. */
  const attempt = (line: string, ...paths: string[]) =>
    spawnSync(STILLMAP, [...line.split(" ").filter(Boolean), ...paths], { cwd: root, encoding: "utf8" });
  const run = (line: string, ...paths: string[]) => {
    const result = attempt(line, ...paths);
    expect(result.status, result.stderr).toBe(0);
    return result.stdout;
  };
  return {
    root,
    at,
    write,
    attempt,
    run,
    json: (line: string, ...paths: string[]) => JSON.parse(run(line, ...paths)),
    bytes: (name: string) => fs.readFileSync(at(name)),
    text: (name: string) => fs.readFileSync(at(name), "utf8"),
    list: (name = "") => fs.readdirSync(at(name), { recursive: true }).sort(),
  };
}

/** Three points, the first of which lies in the one box. */
export const CROP = {
  "cloud.csv": "x,y,z,ring\n0,0,0,5\n1.5,2,3,6\n10,0.25,0,7\n",
  "cars.json": JSON.stringify([{ center: [0, 0, 0], size: [1, 1, 1], label: "car" }]),
};

export const SIMULATE = "simulate street street --sensor spinning-16 --scans 8";
