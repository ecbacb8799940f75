import { render } from "preact";
import { createStillmap } from "stillmap";
import { keepForOffline, reloadIfThatIsolates } from "./hosting/client.ts";
import { assemblePage, type Page } from "./page.ts";
import { messageOf } from "./state/activity.ts";
import { Display } from "./state/display.ts";
import { Playground } from "./state/playground.ts";
import { App } from "./ui/app.tsx";
import { applyTheme } from "./view/palette.ts";
import { Viewer } from "./view/viewer.ts";

async function start(splash: HTMLElement): Promise<void> {
  try {
    if (await reloadIfThatIsolates()) return;
    const display = new Display();
    display.theme.subscribe(applyTheme);
    let page: Page | undefined;
    const starting = createStillmap({ onCrash: ({ message }) => page?.playground.report(message) });
    const [stillmap, viewer] = await Promise.all([starting, (async () => new Viewer(display))()]);
    page = assemblePage(new Playground(stillmap, display), viewer);
    splash.remove();
    render(<App {...page} />, document.body);
    keepForOffline(page.feed.settled);
  } catch (error) {
    splash.textContent = messageOf(error);
  }
}

const splash = document.getElementById("splash");
if (splash) void start(splash);
