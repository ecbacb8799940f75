import fs from "node:fs";
import path from "node:path";
import { nativeStillmap, readPcd, temporaryFolder, writeScene } from "../../tests/library/support.ts";
import { expect, test } from "../support/fixtures.ts";

let folder: string;
const inFolder = (...names: string[]) => path.join(folder, ...names);

test.beforeAll(() => {
  folder = temporaryFolder();
  writeScene(inFolder("drive"));
});
test.afterAll(() => fs.rmSync(folder, { recursive: true }));

test("a dropped folder is cleaned, and downloads as the command line writes it @core", async ({ playground, page }) => {
  await playground.open();
  await playground.drop(inFolder("drive"));
  await expect(page.getByLabel("Scene", { exact: true })).toContainText("drive");
  await playground.settle();
  await expect(page).not.toHaveURL(/scene=/);

  const [kept, removed] = [
    await playground.download("a", "clean map"),
    await playground.download("a", "removed points"),
  ];
  expect(removed.values.length / 4).toBe(await playground.figure("a", "removed"));
  expect((kept.values.length + removed.values.length) / 4).toBe(await playground.figure("a", "points"));
  nativeStillmap("run", inFolder("drive"), "--out", inFolder("native.pcd"));
  const native = readPcd(fs.readFileSync(inFolder("native.pcd")));
  expect(kept.header).toEqual(native.header);
  expect(Buffer.from(kept.values.buffer).equals(Buffer.from(native.values.buffer))).toBe(true);
});

test("a folder can be picked, and cancelling a load keeps it", async ({ playground, page }) => {
  await playground.open();
  await page.getByTestId("open-folder").setInputFiles(inFolder("drive"));
  await expect(page.getByTestId("scene")).toContainText("12 scans");
  await playground.settle();
  const points = await playground.figure("a", "points");

  await page.getByLabel("Scene", { exact: true }).selectOption("street");
  await page.getByRole("button", { name: "Cancel" }).dispatchEvent("click");
  await playground.settle();
  expect(await playground.figure("a", "points")).toBe(points);
  await expect(page.getByLabel("Scene", { exact: true })).toHaveValue("");
});

test("a bad file gets its sentence, and the scene stays @core", async ({ playground, page }) => {
  await playground.open();
  const removed = await playground.figure("a", "removed");
  const file = { name: "<i>cut.bin", mimeType: "application/octet-stream", buffer: Buffer.alloc(1001) };
  await page.getByTestId("open-files").setInputFiles(file);
  await expect(page.getByRole("alert")).toContainText("<i>cut.bin");
  expect((await playground.pixels()).a.kept).toBeGreaterThan(5000);
  expect((await playground.download("a", "removed points")).values.length / 4).toBe(removed);
});

test("scans with no poses say what each method lacks, and take what is added", async ({ playground, page }) => {
  await playground.open({ b: "box" });
  const scans = ["000000.bin", "000001.bin", "000002.bin"].map((name) => inFolder("drive", "velodyne", name));
  await page.getByTestId("open-files").setInputFiles(scans);
  await expect(page.getByTestId("result-a")).toContainText("needs a fixed sensor");
  await page.getByLabel("Method A").selectOption("range");
  await expect(page.getByTestId("result-a")).toContainText("needs each scan's pose");
  await expect(page.getByTestId("result-b")).toContainText("needs boxes");
  expect((await playground.pixels()).a.kept).toBeGreaterThan(2000);

  await page.getByRole("button", { name: "The sensor is fixed" }).click();
  await expect(page.getByTestId("result-a")).toHaveAttribute("data-state", "done");
  expect(await playground.figure("a", "removed")).toBeGreaterThan(0);

  const boxes = Buffer.from(JSON.stringify([{ center: [0, 0, 0], size: [30, 30, 30] }]));
  await playground.side("b").getByTestId("open-file").setInputFiles({ name: "near.json", mimeType: "", buffer: boxes });
  await expect(page.getByTestId("result-b")).toHaveAttribute("data-state", "done");
  expect(await playground.figure("b", "removed")).toBeGreaterThan(1000);
});
