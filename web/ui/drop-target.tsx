import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { messageOf } from "../state/activity.ts";
import { droppedFiles } from "../state/files.ts";
import type { Playground } from "../state/playground.ts";

/** Takes files and folders dropped anywhere on the page. */
export function DropTarget({ playground }: { playground: Playground }): JSX.Element | null {
  const hovering = useSignal(false);
  useEffect(() => {
    const listening = new AbortController();
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      hovering.value = event.type === "dragover" || event.relatedTarget !== null;
      if (event.type !== "drop") return;
      droppedFiles(event.dataTransfer).then(
        (files) => playground.openFiles(files),
        (error) => playground.report(`What was dropped cannot be read: ${messageOf(error)}`),
      );
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, handle, listening);
    return () => listening.abort();
  }, [playground, hovering]);

  if (!hovering.value) return null;
  return (
    <div class="drop-target">
      <strong>Drop to open</strong>
      <span>A folder of scans, single clouds, or a saved model. Nothing is uploaded.</span>
    </div>
  );
}
