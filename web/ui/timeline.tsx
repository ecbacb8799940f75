import type { JSX } from "preact";
import type { Playground } from "../state/playground.ts";
import { formatCount, plural } from "./format.ts";
import { Segments } from "./widgets.tsx";

/** Removed points per scan: bars for the first result, a line for the second. */
function Strip({ series, scans }: { series: readonly Uint32Array[]; scans: number }): JSX.Element {
  const peak = Math.max(1, ...series.map((counts) => counts.reduce((most, count) => Math.max(most, count), 0)));
  const [bars = [], line = []] = series.map((counts) => Array.from(counts, (count) => 1 - count / peak));
  return (
    <svg viewBox={`0 0 ${scans} 1`} preserveAspectRatio="none" aria-hidden="true">
      <path class="bars" d={bars.map((top, scan) => `M${scan + 0.15} 1V${top}h0.7V1z`).join("")} />
      <path class="line" d={line.map((top, scan) => `${scan === 0 ? "M" : "L"}${scan} ${top}h1`).join("")} />
    </svg>
  );
}

export function Timeline({ playground }: { playground: Playground }): JSX.Element {
  const { scan, scene, sides } = playground;
  const timeline = scene.value?.info.timeline ?? [];
  if (timeline.length < 2) return <div class="timeline" />;

  const index = scan.value;
  const shown = index === undefined ? undefined : timeline[index];
  const series = sides.flatMap(({ outcome }) => (outcome.value ? [outcome.value.result.removed_per_scan] : []));
  const select = (next: number | undefined): void => {
    scan.value = next;
  };
  return (
    <div class="timeline">
      <Segments
        label="Scans shown"
        options={[
          [false, "All scans"],
          [true, "One"],
        ]}
        value={shown !== undefined}
        onChange={(one) => select(one ? (index ?? Math.floor(timeline.length / 2)) : undefined)}
      />
      <div class="strip" style={{ "--scans": timeline.length, "--scan": index }}>
        <Strip series={series} scans={timeline.length} />
        {shown && <span class="cursor" />}
        <input
          type="range"
          aria-label="Scan"
          max={timeline.length - 1}
          value={index ?? 0}
          onInput={({ currentTarget }) => select(currentTarget.valueAsNumber)}
          onClick={({ currentTarget }) => select(currentTarget.valueAsNumber)}
        />
      </div>
      <p class="readout wide-only">
        {shown ? <strong>{shown.name}</strong> : <strong>Removed per scan</strong>}
        <span class="faint">
          {index === undefined
            ? series.length > 1
              ? "A as bars, B as a line"
              : plural(timeline.length, "scan")
            : `${series.map((counts) => formatCount(counts[index] ?? 0)).join(" | ") || 0} removed`}
        </span>
      </p>
    </div>
  );
}
