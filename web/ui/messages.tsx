import type { JSX } from "preact";
import type { Activity } from "../state/activity.ts";
import type { Playground } from "../state/playground.ts";
import { formatPercent, plural } from "./format.ts";
import { IconButton, ProgressBar, Warnings } from "./widgets.tsx";

function Working({ activity, cancellable }: { activity: Activity; cancellable: boolean }): JSX.Element | null {
  const progress = activity.progress.value;
  if (!progress) return null;
  return (
    <div class="card message working" data-testid="working">
      <span>{progress.stage}</span>
      <ProgressBar progress={progress} />
      <span class="faint">{formatPercent(progress.fraction, 0)}</span>
      {cancellable && <IconButton icon="close" label="Cancel" onClick={() => activity.cancel()} />}
    </div>
  );
}

/** Loading and exporting, what went wrong, and what was assumed about the scene. */
export function Messages({ playground }: { playground: Playground }): JSX.Element {
  const { notice, scene, loading, exporting } = playground;
  const warnings = scene.value?.info.warnings ?? [];
  const dismiss = (): void => {
    notice.value = undefined;
  };
  return (
    <div class="messages">
      <Working activity={loading} cancellable={scene.value !== undefined} />
      <Working activity={exporting} cancellable />
      {notice.value && (
        <div class="card message problem" role="alert">
          <p>{notice.value}</p>
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
      {warnings.length > 0 && (
        <details class="card message scene-warnings" open key={scene.value}>
          <summary>{plural(warnings.length, "note")} on this scene</summary>
          <Warnings sentences={warnings} />
        </details>
      )}
    </div>
  );
}
