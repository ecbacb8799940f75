// STILLMAP_DATA is a folder of real, labelled sequences.
import path from "node:path";
import { expect, test } from "vitest";
import { workspace } from "../cli/support.ts";

const FOLDER = process.env.STILLMAP_DATA;

test.skipIf(!FOLDER)("range cleans the drive `city` at its defaults", () => {
  const { json } = workspace();
  const summary = json("run --method range --out map.pcd --summary-json -", path.resolve(FOLDER ?? "", "city"));
  expect(summary.total_points).toBe(18_746_903);
  expect(summary.scores.static_kept).toBeGreaterThanOrEqual(0.995);
  expect(summary.scores.f1).toBeGreaterThanOrEqual(0.85);
  expect(json("info map.pcd --json").points).toBe(summary.kept_points);
});
