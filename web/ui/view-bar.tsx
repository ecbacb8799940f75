import type { JSX } from "preact";
import { BUDGETS, type Feed } from "../view/feed.ts";
import type { Viewer } from "../view/viewer.ts";
import { formatShort } from "./format.ts";
import { IconButton } from "./widgets.tsx";

export function ViewBar({ viewer, feed }: { viewer: Viewer; feed: Feed }): JSX.Element {
  const { showsPath, budget } = feed;
  return (
    <div class="view-bar">
      <label class="check">
        <input
          type="checkbox"
          checked={showsPath.value}
          onChange={({ currentTarget }) => {
            showsPath.value = currentTarget.checked;
          }}
        />
        Sensor path
      </label>
      <select
        aria-label="Point budget"
        title="The most points drawn at once. Zoom in for full detail."
        value={budget.value}
        onChange={({ currentTarget }) => {
          budget.value = Number(currentTarget.value);
        }}
      >
        {BUDGETS.map((points) => (
          <option key={points} value={points}>
            Draw {formatShort(points)}
          </option>
        ))}
      </select>
      <IconButton icon="frame" label="Reset the camera" onClick={() => viewer.resetCamera()} />
    </div>
  );
}
