import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { CROP, SIMULATE, STILLMAP, workspace } from "./support.ts";

const RUN = "run cloud.csv --method box --boxes cars.json";

test.each([
  "--out cloud.csv",
  "--out new/../cloud.csv",
  "--out soft.csv",
  "--out hard.csv",
  "--summary-json cars.json",
  "--scans-out .",
  "--out a.pcd --removed ./a.pcd",
  "--out a.pcd --removed dangling.pcd",
])("%s is refused", (outputs) => {
  const { at, attempt, list, text } = workspace(CROP);
  fs.symlinkSync("cloud.csv", at("soft.csv"));
  fs.symlinkSync("a.pcd", at("dangling.pcd"));
  fs.linkSync(at("cloud.csv"), at("hard.csv"));
  const before = list();
  expect(attempt(`${RUN} ${outputs}`)).toMatchObject({ status: 1, stderr: expect.stringContaining("would overwrite") });
  expect(list()).toEqual(before);
  expect({ "cloud.csv": text("cloud.csv"), "cars.json": text("cars.json") }).toEqual(CROP);
});

test("ground truth outside the chosen frames is protected too", () => {
  const { run, attempt } = workspace();
  run(SIMULATE);
  expect(attempt("run street --frames 0:2 --summary-json street/labels/000007.label").stderr).toContain("overwrite");
});

test("an output that is a link stays one", () => {
  const { at, run, text } = workspace({ ...CROP, "real.csv": "old" });
  fs.symlinkSync("real.csv", at("link.csv"));
  run(`${RUN} --removed link.csv`);
  expect(fs.lstatSync(at("link.csv")).isSymbolicLink()).toBe(true);
  expect(text("real.csv")).toBe("x,y,z,ring\n0,0,0,5\n");
});

test("a write that fails leaves no new file, and harms no old one", () => {
  const { root, run, list, text } = workspace({ "map.pcd": "old" });
  run(SIMULATE);
  const before = list();
  const limited = 'ulimit -f 500; exec "$0" run street --out map.pcd --labels-out new/labels';
  const result = spawnSync("sh", ["-c", limited, STILLMAP], { cwd: root, encoding: "utf8" });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining("map.pcd: cannot be written") });
  expect(list()).toEqual(before);
  expect(text("map.pcd")).toBe("old");
});

test("Ctrl-C removes what was written so far", async () => {
  const { root, list } = workspace();
  const child = spawn(STILLMAP, ["simulate", "street", "out", "--scans", "1000"], { cwd: root });
  const exit = once(child, "exit");
  try {
    await vi.waitFor(() => expect(list().length).toBeGreaterThan(6), { timeout: 20_000, interval: 5 });
  } finally {
    child.kill("SIGINT");
  }
  expect(await exit).toEqual([null, "SIGINT"]);
  expect(list()).toEqual([]);
});
