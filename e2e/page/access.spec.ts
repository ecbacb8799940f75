import { expect, test } from "../support/fixtures.ts";

test.use({ colorScheme: "light" });

test("works by keyboard alone, in the light theme", async ({ playground, page }) => {
  await playground.open();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
  const tabTo = async (name: RegExp) => {
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    for (let presses = 0; !name.test(await focused()); presses++) {
      expect(presses, `Tab never reached ${name}`).toBeLessThan(80);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(/^The point cloud/);
  for (const key of ["+", "Shift+ArrowLeft", "ArrowUp"]) await page.keyboard.press(key);
  await expect(page).toHaveURL(/camera=/);
  await playground.settle();
  await page.keyboard.press("Enter");
  await expect(page.getByTestId("explanation")).toContainText(/(Kept|Removed)by Sightline/);
  await tabTo(/^Divider/);
  await page.keyboard.press("ArrowRight");
  await tabTo(/^Strength slider/);
  await page.keyboard.press("ArrowRight");
  await tabTo(/^Scan$/);
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/a\.strength=0\.51&divider=0\.55&span=one&frame=1/);
  await playground.settle();
  await playground.expectAccessible();

  await playground.button("Share").press("Enter");
  await playground.expectAccessible();
  await page.keyboard.press("Escape");
  await expect(playground.button("Share")).toBeFocused();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("every panel fits, and touch turns the view and picks a point", async ({ playground, page }) => {
    await playground.open({ sensor: "spinning-16", range_image: "true" });
    const view = await page.getByTestId("view").boundingBox();
    const [x, y] = [view.width / 2 - 30, view.y + view.height / 2];
    await playground.flick({ x, y }, -25);
    await expect(page).toHaveURL(/camera=/);
    await playground.settle();
    await page.touchscreen.tap(x, y);
    await expect(page.getByTestId("explanation")).toContainText("by Range");

    for (const panel of ["Scene", "Boxes", "Learn", "Scoreboard"]) {
      await playground.button(panel).tap();
      await expect(page.getByRole("region", { name: `${panel} panel` })).toBeInViewport();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
    await playground.expectAccessible();
  });

  test("a tap straight after a flick is not lost", async ({ playground, page }) => {
    await playground.open({ sensor: "spinning-16" });
    const view = await page.getByTestId("view").boundingBox();
    const y = view.y + view.height / 2;
    for (const { x, key, panel } of [
      { x: view.width / 2, key: /divider=/, panel: "Scene" },
      { x: view.width - 30, key: /camera=/, panel: "Learn" },
    ]) {
      const button = await playground.button(panel).boundingBox();
      await playground.flick({ x, y }, -100);
      await page.touchscreen.tap(button.x + button.width / 2, button.y + button.height / 2);
      await expect(page).toHaveURL(key);
      await expect(page.getByRole("region", { name: `${panel} panel` })).toBeVisible();
      await playground.button(panel).tap();
      await page.getByTestId("view").scrollIntoViewIfNeeded();
    }
  });
});
