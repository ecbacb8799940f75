import path from "node:path";
import { expect, test } from "../support/fixtures.ts";

const CITY_POINTS = 18_746_903;

test("the whole of city is dropped, cleaned and downloaded without freezing the page", async ({ playground, page }) => {
  await playground.open();
  // Drawing in software blocks the thread inside WebGL calls, which a GPU would not, so their time is set aside.
  await page.evaluate(() => {
    const waits = [];
    const context = WebGL2RenderingContext.prototype;
    for (const [name, { value: call }] of Object.entries(Object.getOwnPropertyDescriptors(context))) {
      if (typeof call !== "function") continue;
      context[name] = function (...args) {
        const start = performance.now();
        const result = call.apply(this, args);
        waits.push({ start, duration: performance.now() - start });
        return result;
      };
    }
    globalThis.ownTimes = [];
    new PerformanceObserver((frames) => {
      for (const { startTime, duration, invoker } of frames.getEntries().flatMap(({ scripts }) => scripts)) {
        const within = waits.filter(({ start }) => start >= startTime && start <= startTime + duration);
        globalThis.ownTimes.push({ invoker, ms: within.reduce((left, wait) => left - wait.duration, duration) });
      }
    }).observe({ type: "long-animation-frame" });
  });

  await playground.drop(path.join(process.env.STILLMAP_DATA ?? "", "city"));
  await expect(page.getByTestId("working").getByRole("progressbar")).toBeVisible();
  await expect(page.getByTestId("result-a").getByRole("progressbar")).toBeVisible();
  const { a, b } = await playground.pixels();
  expect(Math.min(a.kept, b.kept)).toBeGreaterThan(30_000);
  expect(b.removed).toBeGreaterThan(1000);
  expect(await playground.figure("a", "points")).toBe(CITY_POINTS);

  const { values } = await playground.download("a", "clean map");
  expect(values.length / 4).toBe(CITY_POINTS - (await playground.figure("a", "removed")));

  // A deliberate freeze shows that the observer would have seen one.
  await page.evaluate(() =>
    setTimeout(() => {
      for (const end = performance.now() + 150; performance.now() < end; );
    }),
  );
  const freezes = () => page.evaluate(() => globalThis.ownTimes.filter(({ ms }) => ms > 100));
  await expect.poll(async () => (await freezes()).at(-1)?.invoker).toContain("setTimeout");
  expect((await freezes()).slice(0, -1)).toEqual([]);
});
