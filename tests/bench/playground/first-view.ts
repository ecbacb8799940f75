import type { Browser } from "@playwright/test";
import { removeServiceWorkers } from "../../../e2e/support/playground.ts";
import { compressedSizes, serveDist } from "../../../e2e/support/static-host.ts";
import { figure, type Row } from "../report.ts";

export const PATIENCE_MS = 600_000;
export const VIEWPORT = { width: 1280, height: 720 };

const HOSTS = [
  { name: "With the isolation headers", isolated: true, serviceWorkers: "allow" },
  { name: "Plain, so one reload", isolated: false, serviceWorkers: "allow" },
  { name: "Plain, no service worker, one thread", isolated: false, serviceWorkers: "block" },
] as const;

/** A first visit: nothing is cached. */
async function visit(browser: Browser, { isolated, serviceWorkers }: (typeof HOSTS)[number]) {
  const host = await serveDist(isolated);
  const page = await browser.newPage({ viewport: VIEWPORT, serviceWorkers });
  page.setDefaultTimeout(PATIENCE_MS);
  if (serviceWorkers === "block") await removeServiceWorkers(page);
  try {
    const start = performance.now();
    await page.goto(host.url, { waitUntil: "commit" });
    await page.waitForFunction(() => document.querySelectorAll("[data-state=done][data-removed]").length === 2);
    const resultsMs = performance.now() - start;
    const files = [...host.served];
    await page.waitForFunction(() => document.querySelector("[data-testid=view][data-state=settled]"));
    return { resultsMs, pictureMs: performance.now() - start, files };
  } finally {
    await page.close();
    host.close();
  }
}

/** How long the playground takes to show its opening comparison, and what it downloads for that. */
export async function* firstViews(browser: Browser, repeats: number): AsyncIterable<Row> {
  for (const host of HOSTS) {
    const visits = [];
    for (let repeat = 0; repeat < repeats; repeat++) visits.push(await visit(browser, host));
    const median = visits.sort((one, other) => one.pictureMs - other.pictureMs)[visits.length >> 1];
    const { brotli, gzip } = compressedSizes(median?.files ?? []);
    yield {
      Host: host.name,
      "Both results, ms": figure(median?.resultsMs),
      "Final picture, ms": figure(median?.pictureMs),
      "Download with Brotli, kB": figure(brotli / 1000),
      "With gzip, kB": figure(gzip / 1000),
    };
  }
}
