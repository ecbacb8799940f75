import { test as base, expect } from "@playwright/test";
import { PlaygroundPage, removeServiceWorkers } from "./playground.ts";
import { serveDist } from "./static-host.ts";

interface Fixtures {
  /** Whether the host sends the isolation headers. */
  isolated: boolean;
  host: Awaited<ReturnType<typeof serveDist>>;
  /** What a test expects to go wrong: it adds a pattern for each. */
  tolerated: RegExp[];
  playground: PlaygroundPage;
}

/** Every test also fails on an uncaught error, a failed shader or a request to another origin. */
export const test = base.extend<Fixtures>({
  isolated: [true, { option: true }],
  async host({ isolated }, use) {
    const host = await serveDist(isolated);
    await use(host);
    host.close();
  },
  baseURL: ({ host }, use) => use(host.url),
  tolerated: ({ host: _ }, use) => use([]),
  async playground({ page, context, baseURL, tolerated, serviceWorkers }, use) {
    if (serviceWorkers === "block") await removeServiceWorkers(page);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(baseURL).origin) faults.push(`Requested ${request.url()}`);
    });
    await use(new PlaygroundPage(page));
    expect(faults.filter((fault) => !tolerated.some((pattern) => pattern.test(fault)))).toEqual([]);
  },
});

export { expect };
