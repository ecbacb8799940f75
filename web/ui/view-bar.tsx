import type { JSX } from "preact";
import type { Playground } from "../state/playground.ts";
import { BUDGETS, type Feed } from "../view/feed.ts";
import type { Viewer } from "../view/viewer.ts";
import { formatShort } from "./format.ts";
import { GridSelect } from "./grid-controls.tsx";
import { IconButton } from "./widgets.tsx";

export function ViewBar(props: { playground: Playground; viewer: Viewer; feed: Feed }): JSX.Element {
  const { playground, viewer, feed } = props;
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
      {playground.modelSide() && <GridSelect grid={feed.grid} />}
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
