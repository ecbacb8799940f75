import { render } from "preact";
import { createStillmap } from "stillmap";
import { reloadIfThatIsolates } from "./isolation.ts";
import { messageOf } from "./state/activity.ts";
import { Playground } from "./state/playground.ts";
import { App } from "./ui/app.tsx";
import { Viewer } from "./view/viewer.ts";

async function start(splash: HTMLElement): Promise<void> {
  try {
    if (await reloadIfThatIsolates()) return;
    const starting = createStillmap();
    const viewer = new Viewer();
    const playground = new Playground(await starting);
    splash.remove();
    render(<App playground={playground} viewer={viewer} />, document.body);
  } catch (error) {
    splash.textContent = messageOf(error);
  }
}

const splash = document.getElementById("splash");
if (splash) void start(splash);
