import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { CallOptions, SampleQuery } from "stillmap";
import { Activity } from "../state/activity.ts";
import { ModelGrid } from "../state/model-grid.ts";
import type { Playground } from "../state/playground.ts";
import type { Scene } from "../state/scene.ts";
import type { Side } from "../state/side.ts";
import type { Look, Picture } from "./cloud.ts";
import { frame } from "./framing.ts";
import type { Viewer } from "./viewer.ts";

/** Points drawn when the camera rests. */
export const BUDGETS = [400_000, 1_000_000, 2_500_000, 5_000_000] as const;
const OVERVIEW_SHARE = 0.2;

/** All that decides which points are drawn and how, but for the camera. */
interface Content {
  readonly scene: Scene;
  readonly looks: readonly [Look, Look];
  readonly query: SampleQuery;
}

/** In playback, the still map and the frame's foreground each draw their share of a look. */
const MAP_LOOKS: Record<Look, Look> = { plain: "kept", kept: "kept", both: "kept", removed: "none", none: "none" };
const FOREGROUND_LOOKS: Record<Look, Look> = {
  plain: "plain",
  kept: "none",
  both: "removed",
  removed: "removed",
  none: "none",
};

const restyle = (
  { scene, looks: [a, b], query }: Content,
  looks: Record<Look, Look>,
  changes: Partial<SampleQuery>,
): Content => ({ scene, looks: [looks[a], looks[b]], query: { ...query, ...changes } });

/** Keeps the viewer supplied with samples of the playground's scene and results. */
export class Feed {
  readonly budget = signal<number>(0);
  readonly showsPath = signal(true);
  readonly grid: ModelGrid;
  /** Whether the picture on screen is the final one for the present results and camera. */
  readonly settled: ReadonlySignal<boolean>;
  readonly #playground: Playground;
  readonly #viewer: Viewer;
  readonly #framed = signal<Scene>();
  readonly #latest = signal<Picture>();
  readonly #latestForeground = signal<Picture>();
  readonly #foreground = new Activity();
  readonly #overview = new Activity();
  readonly #detail = new Activity();

  constructor(playground: Playground, viewer: Viewer) {
    this.#playground = playground;
    this.#viewer = viewer;
    this.budget.value = BUDGETS[viewer.software ? 0 : 2];
    this.grid = new ModelGrid(playground);
    const foregroundDrawn = computed(
      () => !this.#foreground.busy.value && viewer.drawnForeground.value === this.#latestForeground.value,
    );
    this.settled = computed(
      () =>
        this.#latest.value !== undefined &&
        viewer.drawn.value === this.#latest.value &&
        foregroundDrawn.value &&
        !this.grid.activity.busy.value,
    );

    const { playhead } = playground;
    const whole = computed(() => this.#content());
    const overMap = computed(() => playhead.span.value === "over-map" && Boolean(whole.value?.query.runs?.length));
    const content = computed(() => {
      const all = whole.value;
      if (!all) return undefined;
      if (overMap.value) return restyle(all, MAP_LOOKS, { only: "kept" });
      return { ...all, query: { ...all.query, scans: playhead.scans.value } };
    });
    effect(() => {
      const [all, scans] = [overMap.value ? whole.value : undefined, playhead.scans.value];
      untracked(() => this.#updateForeground(all && restyle(all, FOREGROUND_LOOKS, { only: "removed", scans })));
    });
    // Playback waits for each frame to be drawn, so a slow machine plays slowly and skips nothing.
    effect(() => {
      const onScreen = this.#latestForeground.value && foregroundDrawn.value;
      return playhead.playing.value && onScreen ? playhead.advanceWhenDue() : undefined;
    });
    effect(() => viewer.showGrid(this.grid.shown.value));
    effect(() => {
      const [current, camera] = [content.value, viewer.restingCamera.value];
      const framed = current?.scene === this.#framed.value;
      untracked(() => this.#updateDetail(framed ? current : undefined, camera));
    });
    effect(() => {
      const current = content.value;
      if (current) untracked(() => this.#updateOverview(current));
    });
    effect(() => this.#updateOverlay());
  }

  #content(): Content | undefined {
    const playground = this.#playground;
    const scene = playground.scene.value;
    if (!scene) return undefined;
    // The raw input is marked with what the other side removes.
    const outcomeFor = (side: Side) => (side.isRaw.value ? playground.other(side) : side).outcome.value;
    const lookOf = (side: Side): Look => {
      const shown = playground.shownBy(side);
      if (!outcomeFor(side)) return "plain";
      if (side.isRaw.value) return shown === "kept" ? "plain" : "both";
      return shown;
    };
    const [a, b] = playground.sides;
    const looks = [lookOf(a), lookOf(b)] as const;
    const outcomes = [outcomeFor(a) ?? outcomeFor(b), outcomeFor(b) ?? outcomeFor(a)];
    const query: SampleQuery = {
      budget: this.budget.value,
      runs: outcomes.flatMap((outcome) => outcome?.request ?? []),
      only: (["kept", "removed"] as const).find((verdict) => looks.every((look) => look === verdict)),
    };
    return { scene, looks, query };
  }

  #request(
    activity: Activity,
    content: Content,
    changes: Partial<SampleQuery>,
    done: (picture: Picture) => void,
  ): void {
    const perform = async (call: CallOptions): Promise<Picture> => ({
      sample: await this.#playground.stillmap.sample({ ...content.query, ...changes }, call),
      looks: content.looks,
    });
    void activity.start({ stage: "Drawing", perform, done, failed: this.#playground.report });
  }

  #updateDetail(content: Content | undefined, camera: readonly number[] | undefined): void {
    this.#latest.value = undefined;
    this.#detail.cancel();
    if (!content || !camera) return;
    this.#request(this.#detail, content, { camera }, (picture) => {
      this.#latest.value = picture;
      this.#viewer.showDetail(picture);
    });
  }

  #updateForeground(content: Content | undefined): void {
    const show = (picture: Picture | undefined): void => {
      this.#latestForeground.value = picture;
      this.#viewer.showForeground(picture);
    };
    this.#foreground.cancel();
    if (content) this.#request(this.#foreground, content, {}, show);
    else show(undefined);
  }

  #updateOverview(content: Content): void {
    const budget = Math.round(content.query.budget * OVERVIEW_SHARE);
    if (content.scene === this.#framed.value) {
      this.#request(this.#overview, content, { budget }, (picture) => this.#viewer.showOverview(picture));
      return;
    }
    // The camera is framed on the input alone, so that it does not depend on how soon a result arrives.
    const input = { scene: content.scene, looks: ["plain", "plain"], query: { budget } } as const;
    this.#request(this.#overview, input, {}, (picture) => {
      this.#viewer.begin(picture, frame(picture.sample, content.scene.fixed ? [] : content.scene.info.path));
      this.#framed.value = content.scene;
      if (content.query.runs?.length || content.query.scans) this.#updateOverview(content);
    });
  }

  #updateOverlay(): void {
    const { playhead, findings } = this.#playground;
    const scene = this.#framed.value;
    const path = scene?.info.has_poses && this.showsPath.value ? scene.info.path : [];
    const scans = playhead.scans.value ?? scene?.info.frame_scans.at(-1) ?? [];
    // A separate map is one frame, however many scans judge it.
    const sensors = path.length === scene?.info.timeline.length ? path.slice(...scans) : path.slice(-1);
    this.#viewer.overlay.showPath(scene?.fixed ? [] : path, sensors);
    this.#viewer.overlay.showExplanation(findings.value[0]?.explanation);
    this.#viewer.redraw();
  }
}
