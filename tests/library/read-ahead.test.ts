import { expect, test } from "vitest";
import { ReadAhead } from "../../wasm/src/worker/inputs/read-ahead.ts";

function folder(size: number) {
  const paths = [...Array.from({ length: 9 }, (_, i) => `scans/${i}.bin`), "truth/0.bin"];
  const asked: string[] = [];
  const reader = new ReadAhead(new Map(paths.map((path) => [path, { size }])), async (path) => {
    asked.push(path);
    if (path === "scans/8.bin") throw new Error("unreadable");
    return new Uint8Array([paths.indexOf(path)]);
  });
  const take = async (...scans: number[]) => (await reader.take(scans.map((i) => `scans/${i}.bin`))).map(([i]) => i);
  return { paths, asked, take };
}

test("files that are asked for in order are read early, and once each", async () => {
  const { paths, asked, take } = folder(5e6);
  expect(await take(0, 1)).toEqual([0, 1]);
  expect(asked).toEqual(paths.slice(0, 2));
  expect(await take(2)).toEqual([2]);
  expect(asked).toEqual(paths.slice(0, 6));
  expect(await take(3, 4, 5, 6, 7)).toEqual([3, 4, 5, 6, 7]);
  expect(asked).toEqual(paths.slice(0, 9));
  await expect(take(8)).rejects.toThrow("unreadable");
});

test("nothing is read early for a job that jumps about, or past the budget", async () => {
  const jumping = folder(1);
  for (const scan of [0, 4, 2, 6]) expect(await jumping.take(scan)).toEqual([scan]);
  expect(jumping.asked).toHaveLength(4);
  const large = folder(1e9);
  for (const scan of [0, 1, 2]) await large.take(scan);
  expect(large.asked).toHaveLength(3);
});
