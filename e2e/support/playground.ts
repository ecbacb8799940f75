import fs from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { readPcd } from "../../tests/library/support.ts";

/** Quick to make and to draw. */
const SMALL = { scene: "street", sensor: "spinning-32", scans: "6" };

export interface Pixels {
  /** Blue-grey, orange or red, saturated blue, yellow, and green. */
  kept: number;
  removed: number;
  blue: number;
  yellow: number;
  green: number;
}

/** As in a browser that has none. Playwright's own blocking leaves the page waiting for one. */
export const removeServiceWorkers = (page: Page) =>
  page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "serviceWorker"));

/** The page, as a user drives it. */
export class PlaygroundPage {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  /** Opens a small simulated scene. */
  async open(query: Record<string, string> = {}) {
    await this.page.goto(`./?${new URLSearchParams({ ...SMALL, ...query })}`);
    await this.settle();
  }

  /** Follows a link as Back and Forward do, which spares starting the page again. */
  async follow(query: string) {
    await this.page.evaluate((search) => {
      history.pushState(null, "", `?${search}`);
      dispatchEvent(new PopStateEvent("popstate"));
    }, query);
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  side(id: "a" | "b") {
    return this.page.getByRole("region", { name: `Side ${id.toUpperCase()}` });
  }

  async figure(id: "a" | "b", name: "points" | "removed" | "ms") {
    return Number(await this.page.getByTestId(`result-${id}`).getAttribute(`data-${name}`));
  }

  async f1(id: "a" | "b") {
    return Number(await this.side(id).getByRole("definition").first().innerText());
  }

  /** How many points a side removes, once nothing is running. */
  async removed(id: "a" | "b") {
    await this.settle();
    return this.figure(id, "removed");
  }

  async settle() {
    await this.page.waitForFunction(
      () =>
        document.querySelector("[data-testid=result-a]") &&
        !document.querySelector("[data-state=running], [data-state=changing]"),
    );
  }

  async drawn() {
    await this.settle();
    return Number(await this.page.getByTestId("view").getAttribute("data-drawn"));
  }

  /** Drops files or folders from the disk, through the browser's own drag and drop. */
  async drop(...files: string[]) {
    await this.page.locator("[data-testid=open-files]").waitFor({ state: "attached" });
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      const data = { items: [], files, dragOperationsMask: 1 };
      await session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
    }
  }

  async drag(from: { x: number; y: number }, right: number, down: number) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(from.x + right, from.y + down, { steps: 2 });
    await this.page.mouse.up();
  }

  /** A quick swipe. Its events carry their own times, so that it is as quick on any machine. */
  async flick({ x, y }: { x: number; y: number }, right: number) {
    const session = await this.page.context().newCDPSession(this.page);
    const now = Date.now();
    for (const [type, touchPoints, msAgo] of [
      ["touchStart", [{ x, y }], 16],
      ["touchMove", [{ x: x + right, y }], 8],
      ["touchEnd", [], 0],
    ] as const) {
      const timestamp = (now - msAgo) / 1000;
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: [...touchPoints], timestamp });
    }
  }

  /** What a click on the button downloads. */
  async save(button: Locator) {
    const started = this.page.waitForEvent("download");
    await button.click();
    const download = await started;
    return { name: download.suggestedFilename(), bytes: fs.readFileSync(await download.path()) };
  }

  /** Side A's, through the export dialog. */
  async export(product: string, format?: string) {
    await this.button("Export").click();
    await this.page.getByRole("radio", { name: new RegExp(`^${product}`) }).check();
    if (format) await this.page.getByLabel("Format").selectOption(format);
    return this.save(this.button(/^Download/));
  }

  async exportCloud(product: "Clean map" | "Removed points") {
    const { name, bytes } = await this.export(product);
    return { name, ...readPcd(bytes) };
  }

  async expectAccessible() {
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  }

  /** The pixels on each half of the view, with the panels hidden. */
  async pixels() {
    await this.settle();
    const show = (visible: boolean) =>
      this.page.locator(".card, .divider, .legend, .hint").evaluateAll(
        (elements, visibility) => {
          for (const element of elements) element.style.visibility = visibility;
        },
        visible ? "" : "hidden",
      );
    await show(false);
    const png = await this.page.getByTestId("view").screenshot();
    await show(true);
    return this.countColours(png);
  }

  countColours(png: Buffer): Promise<{ a: Pixels; b: Pixels }> {
    return this.page.evaluate(async (base64) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      if (!context) throw new Error("There is no 2D canvas.");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      const a = { kept: 0, removed: 0, blue: 0, yellow: 0, green: 0 };
      const b = { ...a };
      for (let i = 0; i < data.length; i += 4) {
        const across = ((i / 4) % image.width) - image.width / 2;
        if (Math.abs(across) < 10) continue;
        const [half, red = 0, green = 0, blue = 0] = [across < 0 ? a : b, data[i], data[i + 1], data[i + 2]];
        if (red > 2 * blue && red > 60) half[green > 0.8 * red ? "yellow" : "removed"]++;
        else if (green > 1.6 * red && green > 1.2 * blue && green > 60) half.green++;
        else if (blue > 3.2 * red && blue > 60) half.blue++;
        else if (blue > 45 && blue < 1.7 * red) half.kept++;
      }
      return { a, b };
    }, png.toString("base64"));
  }
}
