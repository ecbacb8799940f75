import { expect, test } from "../support/fixtures.ts";

const SETTINGS = { sensor: "spinning-16", a: "range", "a.range_margin": "0.7", b: "raw" };

test("a lost context, a crashed worker and a full heap each give a message and a working page", async ({
  playground,
  page,
  tolerated,
}) => {
  tolerated.push(/staged fault/);
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.path?.[0] === "start")
        message.argumentList[0].value = { ...message.argumentList[0].value, memoryLimit: 2 ** 27 };
      postMessage.call(this, message, ...rest);
    };
  });
  await playground.open(SETTINGS);
  const [removed, { a }] = [await playground.removed("a"), await playground.pixels()];
  const expectRecovery = async (message: RegExp, scan: string) => {
    await expect(page.getByRole("alert")).toContainText(message);
    await playground.button("Dismiss").click();
    await page.getByRole("slider", { name: "Scan", exact: true }).fill(scan);
    await playground.settle();
    await playground.button("All").click();
    expect((await playground.pixels()).a.kept).toBe(a.kept);
    expect(await playground.removed("a")).toBe(removed);
    await expect(playground.side("a").getByRole("textbox", { name: "Range margin" })).toHaveValue("0.7");
  };

  await page
    .locator(".surface canvas")
    .evaluate((canvas: HTMLCanvasElement) =>
      canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(),
    );
  await expectRecovery(/reset its graphics/, "1");

  await page.workers()[0].evaluate(() => {
    setTimeout(() => {
      throw new Error("staged fault");
    });
  });
  await expectRecovery(/worker stopped/, "2");

  await page.getByTestId("open-files").evaluate((input: HTMLInputElement) => {
    const chosen = new DataTransfer();
    chosen.items.add(new File([new Uint8Array(2 ** 27)], "huge.bin"));
    input.files = chosen.files;
    input.dispatchEvent(new Event("change"));
  });
  await expectRecovery(/not enough memory/, "3");
});

test("opening 20 scenes in turn holds no more memory than 4", async ({ playground, page }) => {
  await page.addInitScript(() => {
    globalThis.buffers = 0;
    for (const [name, change] of [
      ["createBuffer", 1],
      ["deleteBuffer", -1],
    ] as const) {
      const original = WebGL2RenderingContext.prototype[name];
      WebGL2RenderingContext.prototype[name] = function (...args) {
        globalThis.buffers += change;
        return original.apply(this, args);
      };
    }
  });
  await page.setViewportSize({ width: 400, height: 500 });
  await playground.open({ ...SETTINGS, scans: "2" });
  const session = await page.context().newCDPSession(page);
  const held = [];
  for (let seed = 2; seed < 22; seed++) {
    await playground.follow(`scene=street&sensor=spinning-16&scans=2&seed=${seed}&a=range&b=raw`);
    await playground.settle();
    if (seed !== 5 && seed !== 21) continue;
    await session.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
    held.push({ bytes: usedSize + backingStorageSize, buffers: await page.evaluate(() => globalThis.buffers) });
  }
  // One scene's samples take about 1.5 MB. The library's tests watch the worker's heap.
  expect(held[1].bytes - held[0].bytes).toBeLessThan(2e6);
  // The overview's four buffers exist only if a frame happened to show it before the detail came.
  expect(held[1].buffers).toBeLessThanOrEqual(held[0].buffers + 4);
  expect(page.workers().length).toBeLessThanOrEqual(8);
});

test("a browser without WebGL 2 or WebAssembly SIMD is told so", async ({ page }) => {
  // A module that the browser cannot validate, as one with SIMD is where that is missing.
  await page
    .context()
    .route("**/*.wasm", (route) => route.fulfill({ contentType: "application/wasm", body: "\0asm\x01\0\0\0\xfd" }));
  await page.goto("./");
  await expect(page.getByRole("status")).toContainText("needs WebAssembly SIMD");

  await page.context().unrouteAll();
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.reload();
  await expect(page.getByRole("status")).toContainText("WebGL 2");
});
