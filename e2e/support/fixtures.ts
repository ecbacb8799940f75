import { test as base, expect } from "@playwright/test";
import { PlaygroundPage } from "./playground.ts";
import { serveDist } from "./static-host.ts";

interface Hosting {
  /** Whether the host sends the isolation headers. */
  isolated: boolean;
}

/** Every test also fails on an uncaught error, a failed shader or a request to another origin. */
export const test = base.extend<Hosting & { playground: PlaygroundPage }>({
  isolated: [true, { option: true }],
  async baseURL({ isolated }, use) {
    const host = await serveDist(isolated);
    await use(host.url);
    host.close();
  },
  async playground({ page, context, baseURL }, use) {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(baseURL).origin) faults.push(`Requested ${request.url()}`);
    });
    await use(new PlaygroundPage(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
