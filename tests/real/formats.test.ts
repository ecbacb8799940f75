// STILLMAP_FORMATS is a folder of files as real programs wrote them. Its expected.tsv comes from independent readers.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { workspace } from "../cli/support.ts";

const FOLDER = process.env.STILLMAP_FORMATS;
const at = (file: string) => path.resolve(FOLDER ?? "", file);

const CLOUDS = /\.(pcd|bin|npy)$|^text\//;
const rows = (FOLDER ? fs.readFileSync(at("expected.tsv"), "utf8").split("\n") : [])
  .map((line) => line.split("\t"))
  .map(([file = "", points, finite, ...rest]) => ({ file, points, finite, bounds: rest.slice(0, 6) }))
  .filter(({ file }) => CLOUDS.test(file));

describe.skipIf(!FOLDER)("real files", () => {
  test.each(rows.filter(({ finite }) => finite !== "NA"))("$file is read, and survives export", (row) => {
    const { json, run } = workspace({ "none.json": "[]" });
    run("run --method box --boxes none.json --out copy.pcd", at(row.file));
    const facts = [json("info --json", at(row.file)), json("info --json copy.pcd")];
    expect(facts[1].fields.join().toLowerCase()).toBe(facts[0].fields.join().toLowerCase());
    for (const { points, finite_points, min, max } of facts) {
      expect([points, finite_points]).toEqual([Number(row.points), Number(row.finite)]);
      if (points === 0) continue;
      for (const [i, value] of [...min, ...max].entries()) expect(value).toBeCloseTo(Number(row.bounds[i]), 4);
    }
  });

  test.each(rows.filter(({ finite }) => finite === "NA"))("$file is refused", ({ file }) => {
    expect(workspace().attempt("info", at(file))).toMatchObject({ status: 1, stderr: expect.stringContaining(file) });
  });

  test("a renamed nuScenes sweep is still read as five floats", () => {
    const sweep = rows.find(({ file }) => file.startsWith("nuscenes/"));
    const { json } = workspace({ "a.bin": fs.readFileSync(at(sweep?.file ?? "")) });
    expect(json("info --json a.bin").points).toBe(Number(sweep?.points));
  });

  test("SC-A-LOAM scans give one map, whether a file or VIEWPOINT holds the poses, in either frame", () => {
    const { json, run, write, bytes } = workspace({ "none.json": "[]" });
    const KEEP_ALL = "run --method box --boxes none.json";
    run(`${KEEP_ALL} --out map.pcd`, at("sc_aloam"));
    for (let scan = 0; scan < 4; scan++) {
      run(`${KEEP_ALL} --frames ${scan}:${scan + 1} --out world/${scan}.pcd`, at("sc_aloam"));
      const viewpoint = /VIEWPOINT .*/.exec(bytes(`world/${scan}.pcd`).toString("latin1"))?.[0] ?? "";
      const local = fs.readFileSync(at(`sc_aloam/Scans/00000${scan}.pcd`), "latin1");
      write(`local/${scan}.pcd`, Buffer.from(local.replace(/VIEWPOINT .*/, viewpoint), "latin1"));
    }
    for (const folder of ["world", "local"]) {
      expect(json("info --json", folder).in_map_frame).toBe(folder === "world");
      run(`${KEEP_ALL} --out again.pcd`, folder);
      const [expected, actual] = ["map.pcd", "again.pcd"].map((file) => json("info --json", file).max);
      for (const axis of [0, 1, 2]) expect(actual[axis]).toBeCloseTo(expected[axis], 2);
    }
  });

  test("KITTI odometry's camera poses become LiDAR poses", () => {
    const { run, text } = workspace({
      "velodyne/000270.bin": new Uint8Array(16),
      "poses.txt": fs.readFileSync(at("kitti_odometry/04/poses.txt")),
      "calib.txt": fs.readFileSync(at("kitti_odometry/04/calib.txt")),
    });
    run("run . --method range --out last.csv");
    const position = text("last.csv").split("\n")[1]?.split(",").slice(0, 3);
    expect(position?.map((value) => Number(value).toFixed(3))).toEqual(["394.256", "-1.251", "3.128"]);
  });
});
