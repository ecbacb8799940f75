import type { JSX } from "preact";
import type { MethodInfo } from "stillmap";
import type { Playground } from "../state/playground.ts";
import { RAW, type Shown, type Side } from "../state/side.ts";
import { Result } from "./result.tsx";
import { Settings } from "./settings.tsx";
import { Icon, Segments, SideBadge } from "./widgets.tsx";

export interface SideProps {
  playground: Playground;
  side: Side;
}

function describe(playground: Playground, method: MethodInfo): string {
  const lacking = playground.lacking(method);
  return lacking.length === 0 ? method.title : `${method.title} (needs ${lacking.join(" and ")})`;
}

function MethodSelect({ playground, side }: SideProps): JSX.Element {
  const chosen = side.isRaw.value ? RAW : (playground.methodOf(side)?.name ?? "");
  return (
    <select
      aria-label={`Method ${side.id.toUpperCase()}`}
      value={chosen}
      onChange={({ currentTarget }) => {
        side.shown.value = undefined;
        side.reset(currentTarget.value);
      }}
    >
      {chosen === "" && <option value="">Default method</option>}
      <option value={RAW}>Raw scans</option>
      {playground.stillmap.methods.map((method) => (
        <option key={method.name} value={method.name}>
          {describe(playground, method)}
        </option>
      ))}
    </select>
  );
}

function ShownChoice({ playground, side }: SideProps): JSX.Element | null {
  const other = playground.other(side);
  const shown = playground.shownBy(side);
  const show = (next: Shown): void => {
    side.shown.value = next;
  };
  if (!side.isRaw.value) {
    const options = [
      ["kept", "Kept"],
      ["both", "Both"],
      ["removed", "Removed"],
    ] as const;
    return <Segments label="Points shown" options={options} value={shown} onChange={show} />;
  }
  if (other.isRaw.value || other.error.value) return null;
  return (
    <label class="check">
      <input type="checkbox" checked={shown !== "kept"} onChange={() => show(shown === "kept" ? "both" : "kept")} />
      Mark what {other.id.toUpperCase()} removes
    </label>
  );
}

function Downloads({ playground, side }: SideProps): JSX.Element {
  const ready = side.outcome.value && !side.activity.busy.value;
  return (
    <div class="downloads">
      {(["kept", "removed"] as const).map((points) => (
        <button
          key={points}
          type="button"
          disabled={!ready}
          aria-label={points === "kept" ? "Download the clean map" : "Download the removed points"}
          onClick={() => playground.download(side, points)}
        >
          <Icon name="download" />
          {points === "kept" ? "Clean map" : "Removed"}
        </button>
      ))}
      {playground.methodOf(side)?.saves_model && (
        <button
          type="button"
          disabled={!ready}
          title="Drop it on this page later, with new scans from the same sensor."
          onClick={() => playground.downloadModel(side)}
        >
          <Icon name="download" />
          Save model
        </button>
      )}
    </div>
  );
}

export function SidePanel(props: SideProps): JSX.Element {
  const { playground, side } = props;
  const method = playground.methodOf(side);
  const canRun = !side.error.value || playground.lacking(method).length === 0;
  return (
    <section class={`card side ${side.id}`} aria-label={`Side ${side.id.toUpperCase()}`}>
      <div class="side-head">
        <SideBadge id={side.id} />
        <MethodSelect {...props} />
      </div>
      <div class="side-body">
        {method && <p class="faint">{method.summary}</p>}
        <Result {...props} />
        {canRun && <ShownChoice {...props} />}
        {canRun && method && <Settings key={method.name} side={side} method={method} />}
      </div>
      {canRun && !side.isRaw.value && <Downloads {...props} />}
    </section>
  );
}
