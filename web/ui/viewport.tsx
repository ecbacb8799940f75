import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Playground } from "../state/playground.ts";
import type { Side } from "../state/side.ts";
import type { Feed } from "../view/feed.ts";
import type { Viewer } from "../view/viewer.ts";
import { GridLegend } from "./grid-controls.tsx";
import { Icon, SideBadge } from "./widgets.tsx";

/** A press that moves further than this many pixels is a drag. */
const CLICK_PIXELS = 4;
const KEY_STEPS: Readonly<Record<string, number>> = { ArrowLeft: -0.05, ArrowRight: 0.05, Home: -1, End: 1 };

function Caption({ playground, side }: { playground: Playground; side: Side }): JSX.Element {
  const title = side.isRaw.value ? "Raw scans" : playground.methodOf(side)?.title;
  const cleaned = side.outcome.value && playground.shownBy(side) === "kept";
  return (
    <span class={`caption ${side.id}`}>
      <SideBadge id={side.id} />
      {cleaned ? "Clean map" : title}
    </span>
  );
}

function Divider({ playground, viewer }: { playground: Playground; viewer: Viewer }): JSX.Element {
  const { divider, canvas } = viewer;
  const moveTo = (fraction: number): void => {
    divider.value = Math.min(1, Math.max(0, fraction));
  };
  return (
    <div
      class="divider"
      style={{ left: `${100 * divider.value}%` }}
      role="slider"
      tabIndex={0}
      aria-label="Divider between A and B"
      aria-valuenow={Math.round(100 * divider.value)}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        const { left, width } = canvas.getBoundingClientRect();
        if (currentTarget.hasPointerCapture(pointerId)) moveTo((clientX - left) / width);
      }}
      onKeyDown={({ key }) => moveTo(divider.value + (KEY_STEPS[key] ?? 0))}
    >
      {playground.sides.map((side) => (
        <Caption key={side.id} playground={playground} side={side} />
      ))}
      <span class="grip">
        <Icon name="slide" />
      </span>
    </div>
  );
}

export function Viewport(props: { playground: Playground; viewer: Viewer; feed: Feed }): JSX.Element {
  const { playground, viewer, feed } = props;
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { canvas } = viewer;
    Object.assign(canvas, { tabIndex: 0, role: "img", ariaLabel: "The point cloud. Arrow keys pan it." });
    let press: MouseEvent | undefined;
    canvas.onpointerdown = (event) => {
      press = event;
    };
    canvas.onclick = (event) => {
      if (press && Math.hypot(event.x - press.x, event.y - press.y) > CLICK_PIXELS) return;
      playground.picked.value = viewer.pick(event)?.index;
    };
    canvas.ondblclick = (event) => {
      const hit = viewer.pick(event);
      if (hit) viewer.orbitAround(hit.position);
    };
    holder.current?.append(canvas);
  }, [playground, viewer]);

  return (
    <div
      class="viewport"
      data-testid="view"
      data-state={feed.settled.value ? "settled" : "changing"}
      data-drawn={viewer.drawn.value?.sample.indices.length}
    >
      <div ref={holder} class="canvas-holder" />
      {playground.scene.value && <Divider playground={playground} viewer={viewer} />}
      <p class="legend">
        <span class="key removed">Removed as moving</span>
        <span class="key kept">Kept, by height</span>
        <GridLegend grid={feed.grid} />
        <span class="faint wide-only">Click a point to see why</span>
      </p>
    </div>
  );
}
