import { expect, test } from "./support/fixtures.ts";

test("a host with no isolation headers gets threads through the service worker", async ({ playground, page }) => {
  const builds: string[] = [];
  page
    .context()
    .on("request", (request) => builds.push(...(request.url().match(/(threads|single)(?=-.*\.wasm$)/g) ?? [])));
  await playground.open();
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  expect(new Set(builds)).toEqual(new Set(["threads"]));
  expect(await playground.figure("a", "removed")).toBeGreaterThan(0);
});
