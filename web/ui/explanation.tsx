import type { JSX } from "preact";
import type { Testimony } from "stillmap";
import type { Playground } from "../state/playground.ts";
import { CellPlot } from "./cell-plot.tsx";
import { IconButton, SideBadge } from "./widgets.tsx";

function describe({ scan, finding, numbers }: Testimony): string {
  const details = Object.entries(numbers).map(([name, value]) => `${name} ${+value.toPrecision(4)}`);
  return [`Scan ${scan}: ${finding}`, ...details].join("\n");
}

/** A tick for each scan that observed the point, in the colour of its ray. */
function Witnesses({ testimony, scans }: { testimony: readonly Testimony[]; scans: number }): JSX.Element {
  const findings = Map.groupBy(testimony, ({ finding }) => finding);
  return (
    <>
      <svg class="witnesses" viewBox={`0 0 ${scans} 1`} preserveAspectRatio="none">
        <title>What each scan found</title>
        {testimony.map((witness) => (
          <rect key={witness.scan} class={witness.supports} x={witness.scan + 0.1} width={0.8} height={1}>
            <title>{describe(witness)}</title>
          </rect>
        ))}
      </svg>
      <p class="tally">
        {Array.from(findings, ([finding, witnesses]) => (
          <span key={finding} class={`key ${witnesses[0]?.supports}`}>
            {witnesses.length} {finding}
          </span>
        ))}
      </p>
    </>
  );
}

function Grounds({ testimony, scans }: { testimony: readonly Testimony[]; scans: number }): JSX.Element | null {
  const [first] = testimony;
  if (!first) return null;
  return "cell_x" in first.numbers ? <CellPlot witness={first} /> : <Witnesses testimony={testimony} scans={scans} />;
}

export function ExplanationPanel({ playground }: { playground: Playground }): JSX.Element | null {
  const findings = playground.findings.value;
  const info = playground.scene.value?.info;
  const point = findings[0]?.explanation;
  if (!point || !info) return null;
  const close = (): void => {
    playground.picked.value = undefined;
  };
  return (
    <section class="card explanation" aria-label="Explanation" data-testid="explanation">
      <div class="explanation-head">
        <h2>
          Point {point.index} of {info.timeline[point.scan]?.name}
        </h2>
        <span class="faint">{point.position.map((metres) => metres.toFixed(2)).join(", ")} m</span>
        <IconButton icon="close" label="Close the explanation" onClick={close} />
      </div>
      {findings.map(({ side, explanation }) => (
        <div key={side.id} class="finding">
          <h3>
            <SideBadge id={side.id} />
            <span class={explanation.removed ? "removed" : undefined}>{explanation.removed ? "Removed" : "Kept"}</span>
            <span class="faint">by {playground.methodOf(side)?.title}</span>
          </h3>
          <p>{explanation.reasons.join(" ")}</p>
          <Grounds testimony={explanation.testimony} scans={info.path.length} />
        </div>
      ))}
    </section>
  );
}
