import { computed, effect, signal, untracked } from "@preact/signals";
import type { MaskRequest, Summary } from "stillmap";
import { Activity } from "./activity.ts";
import type { Playground } from "./playground.ts";
import { isAdjusted, JOINS, type Setting, titleOf, toRequest } from "./setting.ts";

type Assessment = { readonly summary: Summary } | { readonly reason: string };

export interface Row {
  readonly title: string;
  readonly setting: Setting;
  readonly request: MaskRequest;
  /** Equal for equal requests. */
  readonly key: string;
  readonly summary?: Summary;
  /** Why it cannot run. With neither this nor a summary, it is still to come. */
  readonly reason?: string;
}

export interface Column {
  /** As the CSV file and the command line's summary name it. */
  readonly name: string;
  readonly title: string;
  readonly meaning: string;
  readonly needsLabels: boolean;
  readonly best?: "highest" | "lowest";
  of(summary: Summary): number | undefined;
}

const score = (
  name: "precision" | "recall" | "f1" | "iou" | "static_kept",
  title: string,
  meaning: string,
): Column => ({
  name,
  title,
  meaning,
  needsLabels: true,
  best: "highest",
  of: ({ scores }) => scores?.[name],
});

/** A phone shows only the first two without scrolling. */
const COLUMNS: readonly Column[] = [
  score("f1", "F1", "The harmonic mean of precision and recall"),
  score("precision", "Precision", "Of the removed points, those that really moved"),
  score("recall", "Recall", "Of the moving points, those that were removed"),
  score("iou", "IoU", "Points both moving and removed, over those that are either"),
  score("static_kept", "Static kept", "Of the static points, those that were kept"),
  {
    name: "aa",
    title: "AA",
    meaning: "DynamicMap_Benchmark's associated accuracy of the cleaned map, in percent",
    needsLabels: true,
    best: "highest",
    of: ({ map_scores }) => map_scores?.aa,
  },
  {
    name: "removed_ratio",
    title: "Removed",
    meaning: "The share of all points that were removed",
    needsLabels: false,
    of: ({ removed_ratio }) => removed_ratio,
  },
  {
    name: "compute_ms",
    title: "Time",
    meaning: "Compute time in this browser, with nothing reused",
    needsLabels: false,
    best: "lowest",
    of: ({ compute_ms, parts }) => (parts ? undefined : compute_ms), // a join reuses its parts
  },
];

/** Every method at its defaults, the sides as they are set, and their AND and OR. Rows fill while it is on show. */
export class Scoreboard {
  readonly activity = new Activity();
  readonly paused = signal(false);
  /** The key of the row that is running. */
  readonly running = signal<string>();
  readonly #playground: Playground;
  readonly #assessed = signal<ReadonlyMap<string, Assessment>>(new Map());

  readonly columns = computed(() =>
    COLUMNS.filter(({ needsLabels }) => !needsLabels || this.#playground.scene.value?.info.has_labels),
  );
  readonly rows = computed((): Row[] => {
    const { stillmap, boxes } = this.#playground;
    const rows = this.#settings().map(([setting, note]) => {
      const request = toRequest(setting, stillmap.methods, boxes.edits.value);
      const key = JSON.stringify(request);
      return {
        title: titleOf(setting, stillmap.methods) + note,
        setting,
        request,
        key,
        ...this.#assessed.value.get(key),
      };
    });
    return rows.filter((row, index) => rows.findIndex(({ key }) => key === row.key) === index);
  });

  constructor(playground: Playground) {
    const { scene, display, sides, loading, restoring } = playground;
    this.#playground = playground;
    scene.subscribe(() => this.restart());
    effect(() => {
      const wanted = display.panel.value === "scoreboard" && !this.paused.value && scene.value && !loading.busy.value;
      // The sides come first, and a row that has begun is finished.
      const mayBegin = !restoring.value && ![this, ...sides].some(({ activity }) => activity.busy.value);
      const next = this.rows.value.find(({ summary, reason }) => !summary && !reason);
      if (!wanted) untracked(() => this.#stop());
      else if (mayBegin && next) untracked(() => this.#assess(next));
    });
  }

  restart(): void {
    this.#assessed.value = new Map();
    this.#stop();
    this.paused.value = false;
  }

  #stop(): void {
    this.running.value = undefined;
    this.activity.cancel();
  }

  #settings(): [setting: Setting, note: string][] {
    const { stillmap, sides } = this.#playground;
    const settings = stillmap.methods.map(({ name }): [Setting, string] => [{ method: name }, ""]);
    const working = sides.filter(({ outcome }) => outcome.value);
    for (const { setting, letter } of working) {
      settings.push([setting.value, isAdjusted(setting.value) ? `, as on ${letter}` : ""]);
    }
    const [a, b] = working.map(({ setting }) => setting.value);
    if (!a || !b || a.partner || b.partner) return settings;
    return [...settings, ...JOINS.map((join): [Setting, string] => [{ ...a, partner: { join, choice: b } }, ""])];
  }

  #assess({ key, request }: Row): void {
    const record = (assessment: Assessment): void => {
      this.running.value = undefined;
      this.#assessed.value = new Map(this.#assessed.value).set(key, assessment);
    };
    this.running.value = key;
    void this.activity.start({
      stage: "Running",
      perform: (call) => this.#playground.stillmap.assess(request, call),
      done: (summary) => record({ summary }),
      failed: (reason) => record({ reason }),
    });
  }
}
