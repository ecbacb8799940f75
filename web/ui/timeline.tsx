import type { JSX } from "preact";
import type { Playground } from "../state/playground.ts";
import { formatCount, plural } from "./format.ts";
import { IconButton, Segments } from "./widgets.tsx";

/** Removed points per frame: bars for the first result, a line for the second. */
function Strip({ series, scans }: { series: readonly number[][]; scans: number }): JSX.Element {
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
  const { playhead, scene, sides } = playground;
  const frames = playhead.frames.value;
  if (frames.length < 2) return <div class="timeline" />;

  const timeline = scene.value?.info.timeline ?? [];
  const noun = frames.length < timeline.length ? "frame" : "scan";
  const index = playhead.frame.value;
  const playing = playhead.playing.value;
  const series = sides
    .flatMap(({ outcome }) => (outcome.value ? [outcome.value.result.removed_per_scan] : []))
    .map((counts) => frames.map((scans) => counts.subarray(...scans).reduce((sum, count) => sum + count, 0)));
  const name = noun === "frame" ? `Frame ${index}` : timeline[index ?? 0]?.name;
  return (
    <div class="timeline">
      <IconButton
        icon={playing ? "pause" : "play"}
        label={playing ? "Pause" : "Play"}
        onClick={() => playhead.togglePlaying()}
      />
      <Segments
        label="Scans shown"
        options={
          [
            ["all", "All scans"],
            ["one", "One"],
            ["over-map", "Over the map"],
          ] as const
        }
        value={playhead.span.value}
        onChange={(span) => playhead.show(span)}
      />
      <div class="strip" style={{ "--scans": frames.length, "--scan": index }}>
        <Strip series={series} scans={frames.length} />
        {index !== undefined && <span class="cursor" />}
        <input
          type="range"
          aria-label="Scan"
          max={frames.length - 1}
          value={index ?? 0}
          onInput={({ currentTarget }) => playhead.seek(currentTarget.valueAsNumber)}
          onClick={({ currentTarget }) => playhead.seek(currentTarget.valueAsNumber)}
        />
      </div>
      <p class="readout wide-only">
        <strong>{index === undefined ? `Removed per ${noun}` : name}</strong>
        <span class="faint">
          {index === undefined
            ? series.length > 1
              ? "A as bars, B as a line"
              : plural(frames.length, noun)
            : `${series.map((counts) => formatCount(counts[index] ?? 0)).join(" | ") || 0} removed`}
        </span>
      </p>
    </div>
  );
}
