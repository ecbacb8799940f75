import type { JSX } from "preact";
import { GRID_MEASURES, type GridMeasure, type ModelGrid } from "../state/model-grid.ts";

export function GridSelect({ grid: { measure } }: { grid: ModelGrid }): JSX.Element {
  return (
    <select
      aria-label="Model grid"
      title="Draws the background model's cells at their mean heights."
      value={measure.value ?? ""}
      onChange={({ currentTarget }) => {
        measure.value = (currentTarget.value as GridMeasure | "") || undefined;
      }}
    >
      <option value="">No grid</option>
      {Object.entries(GRID_MEASURES).map(([name, { title }]) => (
        <option key={name} value={name}>
          Grid: {title.toLowerCase()}
        </option>
      ))}
    </select>
  );
}

export function GridLegend({ grid }: { grid: ModelGrid }): JSX.Element | null {
  const shown = grid.shown.value;
  if (!shown) return null;
  const { title, unit } = GRID_MEASURES[shown.measure];
  const [low, high] = shown.range.map((value) => +value.toFixed(2));
  return (
    <span class="grid-legend" data-testid="grid-legend">
      {title} {low} <span class="ramp" /> {high} {unit}
    </span>
  );
}
