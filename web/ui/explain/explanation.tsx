import type { JSX } from "preact";
import type { Explanation } from "stillmap";
import { Vector3 } from "three";
import type { Page } from "../../page.ts";
import type { Finding } from "../../state/inspection.ts";
import type { Playground } from "../../state/playground.ts";
import { IconButton, ProgressBar, SideBadge } from "../widgets.tsx";
import { CellPlot } from "./cell-plot.tsx";
import { Witnesses } from "./witnesses.tsx";

/** Near enough to make out a voxel, in metres. */
const CLOSE_UP = 9;

const TRUTHS = { moving: "Labelled moving", static: "Labelled static", unscored: "Not scored" };

function Judgement({ truth, removed }: Explanation): JSX.Element | null {
  if (truth !== "moving" && truth !== "static") return null;
  const [colour, text] =
    removed === (truth === "moving") ? ["correct", "Correct"] : removed ? ["wrong", "Wrong"] : ["missed", "Missed"];
  return (
    <span class="key faint" style={{ "--key": `var(--${colour})` }}>
      {text}
    </span>
  );
}

function SideFinding({ playground, finding }: { playground: Playground; finding: Finding }): JSX.Element {
  const { side, explanation } = finding;
  const { inspection, display } = playground;
  const cell = explanation.testimony.find(({ numbers }) => "cell_x" in numbers);
  const others = explanation.testimony.filter((said) => said !== cell);
  return (
    <div class="finding">
      <h3>
        <SideBadge id={side.id} />
        <span class={explanation.removed ? "removed" : undefined}>{explanation.removed ? "Removed" : "Kept"}</span>
        <span class="faint by">by {side.title.value}</span>
        <Judgement {...explanation} />
        {inspection.findings.value.length > 1 && display.layout.value === "divider" && (
          <button
            type="button"
            class="chip"
            aria-label={`3D view of the evidence of ${side.letter}`}
            aria-pressed={inspection.focused.value === finding}
            onClick={() => inspection.pick(inspection.point.value, side.id)}
          >
            3D
          </button>
        )}
      </h3>
      <p>{explanation.reasons.join(" ")}</p>
      {cell && <CellPlot witness={cell} />}
      {others.length > 0 && <Witnesses playground={playground} side={side} testimony={others} />}
    </div>
  );
}

export function ExplanationPanel({ playground, viewer }: Page): JSX.Element | null {
  const { inspection, scene } = playground;
  const findings = inspection.findings.value;
  const point = findings[0]?.explanation;
  const progress = inspection.explaining.progress.value;
  if (inspection.point.value === undefined) return null;
  return (
    <section class="card explanation" aria-label="Explanation" data-testid="explanation">
      <div class="explanation-head">
        <div>
          <h2>{point ? `Point ${point.index} of ${scene.value?.info.timeline[point.scan]?.name}` : "This point"}</h2>
          {point && (
            <span class="faint">
              {point.position.map((metres) => metres.toFixed(2)).join(", ")} m
              {point.truth && ` · ${TRUTHS[point.truth]}`}
            </span>
          )}
        </div>
        {point && (
          <IconButton
            icon="target"
            label="Go to the point"
            onClick={() => viewer.orbit.lookAt(new Vector3(...point.position), CLOSE_UP)}
          />
        )}
        <IconButton icon="close" label="Close the explanation" onClick={() => inspection.pick(undefined)} />
      </div>
      {!point &&
        (progress ? <ProgressBar progress={progress} /> : <p class="faint">No side has a result to explain yet.</p>)}
      {findings.map((finding) => (
        <SideFinding key={finding.side.id} playground={playground} finding={finding} />
      ))}
    </section>
  );
}
