import fs from "node:fs";
import { expect, type Page } from "@playwright/test";
import { readPcd, SMALL_STREET } from "../../tests/library/support.ts";

/** The page, as a user drives it. */
export class PlaygroundPage {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  /** Opens a small simulated scene. */
  async open(query: Record<string, string> = {}) {
    const { scene, sensor } = SMALL_STREET;
    await this.page.goto(`./?${new URLSearchParams({ scene, sensor, scans: "6", ...query })}`);
    await this.settle();
  }

  side(id: "a" | "b") {
    return this.page.getByRole("region", { name: `Side ${id.toUpperCase()}` });
  }

  async figure(id: "a" | "b", name: "points" | "removed" | "ms") {
    return Number(await this.page.getByTestId(`result-${id}`).getAttribute(`data-${name}`));
  }

  async settle() {
    for (const id of ["a", "b"]) {
      await expect(this.page.getByTestId(`result-${id}`)).toHaveAttribute("data-state", /done|error/);
    }
    await expect(this.page.getByTestId("view")).toHaveAttribute("data-state", "settled");
  }

  async drawn() {
    await this.settle();
    return Number(await this.page.getByTestId("view").getAttribute("data-drawn"));
  }

  /** Drops files or folders from the disk, through the browser's own drag and drop. */
  async drop(...files: string[]) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await session.send("Input.dispatchDragEvent", {
        type,
        x: 500,
        y: 400,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
  }

  async download(id: "a" | "b", what: "clean map" | "removed points") {
    const started = this.page.waitForEvent("download");
    await this.side(id)
      .getByRole("button", { name: `Download the ${what}` })
      .click();
    const download = await started;
    return { name: download.suggestedFilename(), ...readPcd(fs.readFileSync(await download.path())) };
  }

  /** The orange and the blue-grey pixels on each half of the view, with the panels hidden. */
  async pixels() {
    await this.settle();
    const show = (visible: boolean) =>
      this.page.locator(".card, .divider, .legend").evaluateAll(
        (elements, visibility) => {
          for (const element of elements) element.style.visibility = visibility;
        },
        visible ? "" : "hidden",
      );
    await show(false);
    const png = await this.page.getByTestId("view").screenshot();
    await show(true);
    return this.page.evaluate(async (base64) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      const counts = { a: { removed: 0, kept: 0 }, b: { removed: 0, kept: 0 } };
      for (let i = 0; i < data.length; i += 4) {
        const across = ((i / 4) % image.width) - image.width / 2;
        if (Math.abs(across) < 10) continue;
        const half = across < 0 ? counts.a : counts.b;
        if (data[i] > 2 * data[i + 2] && data[i] > 60) half.removed++;
        else if (data[i + 2] > 45 && data[i + 2] < 1.7 * data[i]) half.kept++;
      }
      return counts;
    }, png.toString("base64"));
  }
}
