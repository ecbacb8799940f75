import fs from "node:fs";
import path from "node:path";
import { createStillmap, filesIn } from "stillmap";
import { afterAll, expect, test } from "vitest";
import { countOnes, nativeStillmap, SMALL_HIGHWAY, temporaryFolder, writeScene } from "./support.ts";

const MOVING = 251;

const folder = temporaryFolder();
const [street, highway] = [path.join(folder, "street"), path.join(folder, "highway")];
writeScene(street);
writeScene(highway, SMALL_HIGHWAY);
const builds = await Promise.all([createStillmap({ threads: 3 }), createStillmap({ build: "single" })]);

afterAll(() => {
  for (const build of builds) build.close();
  fs.rmSync(folder, { recursive: true });
});

function nativeLabels(scene: string, method: string, mode: string): Uint8Array {
  const out = path.join(folder, `${method}-${mode}`);
  nativeStillmap("run", scene, "--method", method, "--labels-out", out, ...(mode === "online" ? ["--online"] : []));
  const files = fs.readdirSync(out).sort();
  const bytes = new Uint8Array(Buffer.concat(files.map((file) => fs.readFileSync(path.join(out, file)))));
  return Uint8Array.from(new Uint32Array(bytes.buffer), (label) => Number(label === MOVING));
}

const cases = builds[0].methods.flatMap(({ name, modes, needs }) =>
  modes
    .filter((mode) => mode !== "single")
    .map((mode) => ({ method: name, mode, scene: needs.includes("fixed-sensor") ? highway : street })),
);

test.each(cases)(
  "$method in $mode mode labels alike natively and in both WebAssembly builds",
  async ({ scene, ...request }) => {
    const native = nativeLabels(scene, request.method, request.mode);
    for (const build of builds) await build.load(await filesIn(scene));
    const [threaded, single] = await Promise.all(builds.map(async (build) => (await build.run(request)).labels));
    expect(countOnes(native)).toBeGreaterThan(100);
    expect(Buffer.compare(threaded, single)).toBe(0);
    expect(threaded).toHaveLength(native.length);
    expect(countOnes(threaded.map((label, point) => label ^ native[point]))).toBeLessThanOrEqual(
      native.length / 10_000,
    );
  },
);
