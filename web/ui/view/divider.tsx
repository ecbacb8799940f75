import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { preventFling } from "../../view/fling.ts";
import type { Layout } from "../../view/viewer.ts";
import { Icon } from "../icon.tsx";
import { SideBadge } from "../widgets.tsx";

const KEY_STEPS: Readonly<Record<string, number>> = { ArrowLeft: -0.05, ArrowRight: 0.05, Home: -1, End: 1 };

interface DividerProps {
  captions: readonly string[];
  layout: Layout;
  position: Signal<number>;
}

/** The line between A and B, with their names. It fills its parent's height. */
export function Divider({ captions, layout, position }: DividerProps): JSX.Element {
  const moveTo = (fraction: number): void => {
    position.value = Math.min(1, Math.max(0, fraction));
  };
  const names = ["a", "b"].map((id, index) => (
    <span key={id} class={`caption ${id}`}>
      <SideBadge id={id} />
      {captions[index]}
    </span>
  ));
  if (layout === "side-by-side") return <div class="divider fixed">{names}</div>;
  return (
    <div
      class="divider"
      style={{ left: `${100 * position.value}%` }}
      role="slider"
      tabIndex={0}
      aria-label="Divider between A and B"
      aria-valuenow={Math.round(100 * position.value)}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        const view = currentTarget.parentElement?.getBoundingClientRect();
        if (view && currentTarget.hasPointerCapture(pointerId)) moveTo((clientX - view.left) / view.width);
      }}
      onTouchMove={preventFling}
      onKeyDown={({ key }) => moveTo(position.value + (KEY_STEPS[key] ?? 0))}
    >
      {names}
      <span class="grip">
        <Icon name="slide" />
      </span>
    </div>
  );
}
