import type { JSX } from "preact";
import { FileButton } from "./file-button.tsx";
import type { SideProps } from "./side-panel.tsx";

/** Why the side has no result, and the ways out. */
export function Failure({ playground, side }: SideProps): JSX.Element {
  const lacking = playground.lacking(playground.methodOf(side));
  const { method, mode, presets = [], parameters = {} } = side.setting.value;
  const isAdjusted = mode !== undefined || presets.length > 0 || Object.keys(parameters).length > 0;
  return (
    <div class="problem failure" role="alert">
      <p>{side.error.value}</p>
      {lacking.map((need) => (
        <FileButton
          key={need}
          title={need === "poses" ? "Add a pose file" : "Add a box file"}
          picks="file"
          onPick={(files) => playground.reopen({ [need]: files[0]?.path }, files)}
        />
      ))}
      {lacking.includes("poses") && (
        <button type="button" onClick={() => playground.reopen({ poses: "fixed" })}>
          The sensor is fixed
        </button>
      )}
      {lacking.length === 0 && (
        <button type="button" onClick={() => side.reset(method)}>
          {isAdjusted ? "Reset the settings" : "Try again"}
        </button>
      )}
    </div>
  );
}
