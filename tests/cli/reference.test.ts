import { expect, test } from "vitest";
import { CROP, workspace } from "./support.ts";

const FILES = {
  ...CROP,
  "scan.xyz": "20 0.5 0\n",
  "m.json": JSON.stringify({
    sensor_profile: { deskewed: true, beams: 64 },
    frames: [{ cloud: "scan.xyz", sensor_origin: [0, 0, 1] }],
  }),
};
const BOX = "--input-cloud cloud.csv --input-objects cars.json";
const MAP = "--input-map cloud.csv --input-manifest m.json --output-cloud o.csv";

test("box is the default, and PCD is written as text", () => {
  const { json, run, text, bytes } = workspace(FILES);
  expect(json(`${BOX} --output-cloud new/o.pcd --summary-json -`)).toMatchObject({
    total_points: 3,
    kept_points: 2,
    removed_points: 1,
    removed_ratio: 1 / 3,
    objects: [{ label: "car", center: [0, 0, 0], size: [1, 1, 1], yaw: 0 }],
  });
  expect(text("new/o.pcd")).toContain("DATA ascii\n1.5 2 3 6\n10 0.25 0 7\n");
  run(`${BOX} --output-cloud o.npy --box-margin 1 2 3`);
  expect(bytes("o.npy").toString("latin1")).toContain("'descr': '<f8', 'fortran_order': False, 'shape': (1, 4)");
});

test("range judges a map by one scan from --sensor-origin", () => {
  const { json } = workspace(FILES);
  const line = "--algorithm range --input-cloud scan.xyz --input-map cloud.csv --output-cloud o.csv --summary-json -";
  expect(json(line)).toMatchObject({ algorithm: "range", removed_points: 1 });
  expect(json(`${line} --sensor-origin -1 -5 0`).removed_points).toBe(0);
  expect(json(`${line} --range-margin 15`).removed_points).toBe(0);
});

test("fusion's flags override its preset, and a mask is written", () => {
  const { json, bytes } = workspace(FILES);
  const flags = "--fusion-void-min-scans 6 --preset short-window --fusion-workers 2 --output-mask k.npy";
  expect(json(`--algorithm fusion ${MAP} ${flags} --summary-json -`)).toMatchObject({
    preset: "short-window",
    scan_count: 1,
    sensor_profile: { beams: 64 },
    parameters: { void_min_scans: 6, free_votes_fraction: 0.7 },
  });
  expect(bytes("k.npy").toString("latin1")).toMatch(/'\|b1'.*\(3,\)/);
});

test.each([
  ["fusion", "--fusion-", "min-range max-range free-voxel free-step free-carve-margin free-ground-margin"],
  ["fusion", "--fusion-", "free-votes-fraction free-votes-floor void-voxel void-step void-hit-inflation"],
  ["fusion", "--fusion-", "void-min-scans sr-votes-fraction sr-votes-floor n-rings n-sectors sr-max-range"],
  ["fusion", "--fusion-", "scan-ratio-threshold min-map-height sr-ground-margin"],
  ["range_scan_ratio", "--range-", "margin h-res v-res min-see-through max-surface-hits ground-z resolutions"],
  ["range_scan_ratio", "--scan-ratio-", "threshold min-map-height ground-margin rings sectors max-range"],
  ["range_scan_ratio", "--scan-ratio-", "min-votes votes-fraction votes-floor"],
])("each flag of %s sets one parameter: %s %s", (algorithm, prefix, names) => {
  const { json } = workspace(FILES);
  const parameters = (flag: string) => json(`--algorithm ${algorithm} ${MAP} --summary-json - ${flag}`).parameters;
  const defaults = parameters("");
  for (const name of names.split(" ")) {
    const value = /floor|scans|rings|sectors|through|hits|min-votes|range|resolutions/.test(name) ? 7 : 0.35;
    const changed = Object.entries(parameters(`${prefix}${name} ${value}`)).filter(
      ([key, now]) => now !== defaults[key],
    );
    expect(
      changed.map(([, now]) => now),
      name,
    ).toEqual([name === "resolutions" ? [[7, 7]] : value]);
  }
});

// The exit codes are those of dynamic-object-removal 0.6.0, apart from the formats that are not supported.
test.each([
  [BOX, 2],
  ["--input-objects cars.json --output-cloud o.csv", 2],
  ["--input-cloud cloud.csv --output-cloud o.csv", 1],
  ["--input-cloud no.csv --input-objects cars.json --output-cloud o.csv", 1],
  [`${BOX} --output-cloud o.csv --output-mask k.npy`, 2],
  [`${BOX} --output-cloud o.csv --preset short-window`, 2],
  [`${BOX} --output-cloud o.csv --min-size big`, 2],
  [`${BOX} --output-cloud o.csv --box-margin 1 2`, 2],
  [`${BOX} --output-cloud o.csv --objects-format kitti`, 1],
  [`${BOX} --output-cloud o.feather`, 1],
  ["--algorithm range --input-cloud scan.xyz --output-cloud o.csv", 1],
  [`--algorithm fusion ${MAP} --input-cloud scan.xyz`, 1],
  [`--algorithm fusion ${MAP} --fusion-free-voxel -1`, 1],
  [`--algorithm fusion ${MAP} --output-mask k.txt`, 1],
  ["--algorithm fusion --input-map cloud.csv --input-manifest m.json --output-cloud scan.xyz", 1],
])("%s exits with %i", (line, status) => {
  const { attempt, list } = workspace(FILES);
  expect(attempt(line).status).toBe(status);
  expect(list()).toEqual(Object.keys(FILES).sort());
});
