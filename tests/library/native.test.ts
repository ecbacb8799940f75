import fs from "node:fs";
import path from "node:path";
import { createStillmap, filesIn } from "stillmap";
import { afterAll, expect, test } from "vitest";
import { countOnes, nativeStillmap, temporaryFolder, writeSmallStreet } from "./support.ts";

const MOVING = 251;

const folder = temporaryFolder();
const street = path.join(folder, "street");
writeSmallStreet(street);
const builds = await Promise.all([createStillmap({ threads: 3 }), createStillmap({ build: "single" })]);
for (const build of builds) await build.load(await filesIn(street));

afterAll(() => {
  for (const build of builds) build.close();
  fs.rmSync(folder, { recursive: true });
});

function nativeLabels(method: string, mode: string): Uint8Array {
  const out = path.join(folder, `${method}-${mode}`);
  nativeStillmap("run", street, "--method", method, "--labels-out", out, ...(mode === "online" ? ["--online"] : []));
  const files = fs.readdirSync(out).sort();
  const bytes = new Uint8Array(Buffer.concat(files.map((file) => fs.readFileSync(path.join(out, file)))));
  return Uint8Array.from(new Uint32Array(bytes.buffer), (label) => Number(label === MOVING));
}

const cases = builds[0].methods.flatMap(({ name, modes }) =>
  modes.filter((mode) => mode !== "single").map((mode) => ({ method: name, mode })),
);

test.each(cases)("$method in $mode mode labels alike natively and in both WebAssembly builds", async (request) => {
  const native = nativeLabels(request.method, request.mode);
  const [threaded, single] = await Promise.all(builds.map(async (build) => (await build.run(request)).labels));
  expect(countOnes(native)).toBeGreaterThan(100);
  expect(Buffer.compare(threaded, single)).toBe(0);
  expect(threaded).toHaveLength(native.length);
  expect(countOnes(threaded.map((label, point) => label ^ native[point]))).toBeLessThanOrEqual(native.length / 10_000);
});
