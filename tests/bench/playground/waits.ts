import type { Browser } from "@playwright/test";
import { PlaygroundPage, removeServiceWorkers } from "../../../e2e/support/playground.ts";
import { serveDist } from "../../../e2e/support/static-host.ts";
import { figure, type Row, ratio } from "../report.ts";
import type { Sequence } from "../trial.ts";
import { PATIENCE_MS, VIEWPORT } from "./first-view.ts";

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Drops the sequence on a page that runs the default method beside the raw scans, and then works with it. */
async function useOnce(playground: PlaygroundPage, { name, folder }: Sequence) {
  const { page } = playground;
  const until = (selector: string) => page.waitForFunction((wanted) => document.querySelector(wanted), selector);
  // Software drawing goes on after the page has asked for it, and must not be charged to the next wait.
  const finishDrawing = () => page.screenshot({ clip: { x: 0, y: 0, width: 1, height: 1 } });
  await playground.open({ scans: "2", b: "raw" });
  await finishDrawing();

  const picture = await timed(async () => {
    await playground.drop(folder);
    await until(`[data-scene="${name}"]`);
  });
  const result = picture + (await timed(() => playground.settle()));
  const method = await playground.figure("a", "ms");

  const control = playground.side("a").getByRole("slider").first();
  await control.focus();
  await finishDrawing();
  const slider = await timed(async () => {
    await page.keyboard.press("ArrowRight");
    await playground.settle();
  });

  await page.getByRole("application").focus();
  await finishDrawing();
  const pick = await timed(async () => {
    await page.keyboard.press("Enter");
    await until(".finding");
  });

  await playground.settle();
  await playground.button("Export").click();
  await until("dialog .primary:enabled");
  await finishDrawing();
  const exporting = await timed(() =>
    Promise.all([page.waitForEvent("download"), playground.button(/^Download/).dispatchEvent("click")]),
  );
  return { picture, result, method, slider, pick, exporting };
}

/** The waits that a user feels on their own scans. Each is the best of the repeats. */
export async function waits(browser: Browser, sequence: Sequence, isolated: boolean, repeats: number): Promise<Row> {
  const host = await serveDist(isolated);
  const uses: Awaited<ReturnType<typeof useOnce>>[] = [];
  try {
    while (uses.length < repeats) {
      const page = await browser.newPage({ viewport: VIEWPORT, serviceWorkers: "block", baseURL: host.url });
      page.setDefaultTimeout(PATIENCE_MS);
      await removeServiceWorkers(page);
      uses.push(await useOnce(new PlaygroundPage(page), sequence).finally(() => page.close()));
    }
  } finally {
    host.close();
  }
  const best = (wait: keyof (typeof uses)[number]): number => Math.min(...uses.map((use) => use[wait]));
  const handling = Math.min(...uses.map(({ result, method }) => result - method));
  return {
    Input: `${sequence.name}, ${figure(sequence.points / 1e6)} M points`,
    Threads: isolated ? "yes" : "no",
    "Drop to first picture": figure(best("picture")),
    "Drop to result": figure(best("result")),
    "Of that, the method": figure(best("method")),
    "Handling ÷ method": ratio(handling, best("method")),
    Slider: figure(best("slider")),
    Picking: figure(best("pick")),
    Export: figure(best("exporting")),
  };
}
