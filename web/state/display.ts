import { signal } from "@preact/signals";
import type { Colouring } from "../view/inks.ts";
import type { Theme } from "../view/palette.ts";
import type { CameraPose, Layout, ViewSettings } from "../view/viewer.ts";
import type { GridMeasure } from "./model-grid.ts";

export const PANELS = ["scoreboard", "scene", "boxes", "learn"] as const;
export type Panel = (typeof PANELS)[number];

/** How the user wants things shown. */
export class Display implements ViewSettings {
  readonly colouring = signal<Colouring>("verdict");
  readonly layout = signal<Layout>("divider");
  readonly divider = signal(0.5);
  readonly camera = signal<CameraPose>();
  readonly theme = signal<Theme>("dark");
  readonly grid = signal<GridMeasure>();
  readonly showsPath = signal(true);
  readonly showsRangeImage = signal(false);
  readonly panel = signal<Panel>();
  readonly lesson = signal<string>();
  /** From 1. */
  readonly step = signal(1);
  readonly dialog = signal<"share" | "export">();

  constructor() {
    const light = matchMedia("(prefers-color-scheme: light)");
    light.onchange = () => {
      this.theme.value = light.matches ? "light" : "dark";
    };
    if (light.matches) this.theme.value = "light";
  }
}
