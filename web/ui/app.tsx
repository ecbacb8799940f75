import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Playground } from "../state/playground.ts";
import { Feed } from "../view/feed.ts";
import type { Viewer } from "../view/viewer.ts";
import { DropTarget } from "./drop-target.tsx";
import { ExplanationPanel } from "./explanation.tsx";
import { Messages } from "./messages.tsx";
import { SidePanel } from "./side-panel.tsx";
import { Timeline } from "./timeline.tsx";
import { TopBar } from "./top-bar.tsx";
import { ViewBar } from "./view-bar.tsx";
import { Viewport } from "./viewport.tsx";

export function App({ playground, viewer }: { playground: Playground; viewer: Viewer }): JSX.Element {
  const feed = useMemo(() => new Feed(playground, viewer), [playground, viewer]);
  return (
    <>
      <TopBar playground={playground} />
      <main>
        <Viewport playground={playground} viewer={viewer} feed={feed} />
        <Messages playground={playground} />
        {playground.sides.map((side) => (
          <SidePanel key={side.id} playground={playground} side={side} />
        ))}
        <ExplanationPanel playground={playground} />
        <div class="bottom-bar">
          <Timeline playground={playground} />
          <ViewBar playground={playground} viewer={viewer} feed={feed} />
        </div>
      </main>
      <DropTarget playground={playground} />
    </>
  );
}
