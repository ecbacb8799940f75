import { createStillmap } from "stillmap";
import { expect, onTestFinished, test } from "vitest";
import { countOnes, SMALL_HIGHWAY } from "./support.ts";

test("a saved model gives the same labels and cells, and other scans do not change it", async () => {
  const stillmap = await createStillmap();
  onTestFinished(() => stillmap.close());
  await stillmap.simulate(SMALL_HIGHWAY);
  const request = { method: "gdg", parameters: { cell_size: 0.35 } };
  const { labels } = await stillmap.run(request);
  const cells = await stillmap.background(request);
  const model = new File([await stillmap.saveModel(request)], "site.gdg");
  expect(countOnes(labels)).toBeGreaterThan(100);
  expect(cells.means.length).toBeGreaterThan(1000);
  expect(cells.positions).toHaveLength(3 * cells.means.length);

  await stillmap.simulate(SMALL_HIGHWAY, { model });
  expect(Buffer.compare((await stillmap.run()).labels, labels)).toBe(0);
  await stillmap.simulate({ ...SMALL_HIGHWAY, scans: 2 }, { model });
  expect(await stillmap.background()).toEqual(cells);
});
