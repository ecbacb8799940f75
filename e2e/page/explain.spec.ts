import { expect, test } from "../support/fixtures.ts";

test("a click explains a point for both sides, in words, in 3D and in the range image", async ({
  playground,
  page,
}) => {
  await playground.open({ a: "range", b: "scan-ratio", frame: "4", range_image: "true", path: "false" });
  const image = page.getByRole("region", { name: "Range image" });
  await expect(image).toHaveAttribute("data-scan", "4");
  const explanation = page.getByTestId("explanation");

  const removedPixel = await image.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
    const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const isOrange = (pixel: number) => data[4 * pixel] === 255 && data[4 * pixel + 2] < 40;
    const patch = [-2, 0, 2].flatMap((down) => [-2, 0, 2].map((right) => down * width + right));
    const pixel = Array.from(data.keys()).findLast((at) => patch.every((offset) => isOrange(at + offset)));
    return {
      x: ((pixel % width) * canvas.clientWidth) / width,
      y: (Math.floor(pixel / width) * canvas.clientHeight) / height,
    };
  });
  await image.locator("canvas").click({ position: removedPixel });
  await expect(explanation).toContainText(/of 000004.*Removedby Range.*\d+ scans? saw through it.*by Scan ratio/s);
  await expect(image.locator(".mark")).toBeVisible();
  await playground.expectAccessible();

  const evidence = async () => {
    await playground.settle();
    return page.locator(".surface").screenshot({ mask: [page.locator(".card"), page.locator(".legend")] });
  };
  const rays = await evidence();
  await playground.button("3D view of the evidence of B").click();
  expect((await evidence()).equals(rays)).toBe(false);

  await page.getByRole("slider", { name: "Scan that A asked" }).fill("1");
  await expect(explanation).toContainText(/Scan 1 .*(return range [\d.]+|says nothing)/);
  await expect(image).toHaveAttribute("data-scan", "1");

  await playground.button("Close the explanation").click();
  await playground.button("All").click();
  await playground.settle();
  await page.mouse.click(500, 300);
  await expect(explanation).toContainText(/Labelled (static|moving).*(Kept|Removed)by Range/s);
});

test("a lesson's steps are live, and Back retraces them", async ({ playground, page }) => {
  await playground.open({ panel: "learn" });
  const lesson = page.getByRole("region", { name: "Learn panel" });
  await playground.button(/^Sightline Did/).click();
  await playground.settle();
  await playground.button("Explain a removed point").click();
  await expect(page.getByTestId("explanation")).toContainText(/Removedby Sightline.*saw through it/s);

  await playground.button("Next").click();
  await expect(page.getByLabel("Colour by")).toHaveValue("error");
  const removed = await playground.removed("a");
  await lesson.getByRole("slider", { name: "Strength slider" }).fill("0.1");
  expect(await playground.removed("a")).toBeLessThan(removed);
  await expect(page).toHaveURL(/a\.strength=0\.1/);

  await playground.button("Next").click();
  await expect(page.getByTestId("scene")).toContainText("2 scans");
  await lesson.getByRole("slider", { name: "Scans slider" }).fill("4");
  await expect(page).toHaveURL(/scans=4.*step=3/);
  await page.goBack();
  await expect(page.getByTestId("scene")).toContainText("2 scans");
  await playground.button("Scene").click();
  await page.getByLabel("Simulated sensor").selectOption("spinning-16");
  await expect(page).toHaveURL(/sensor=spinning-16/);
});
