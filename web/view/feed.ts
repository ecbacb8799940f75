import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { CallOptions, SampleQuery } from "stillmap";
import { Activity } from "../state/activity.ts";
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

/** Keeps the viewer supplied with samples of the playground's scene and results. */
export class Feed {
  readonly budget = signal<number>(0);
  readonly showsPath = signal(true);
  /** Whether the picture on screen is the final one for the present results and camera. */
  readonly settled: ReadonlySignal<boolean>;
  readonly #playground: Playground;
  readonly #viewer: Viewer;
  readonly #framed = signal<Scene>();
  readonly #latest = signal<Picture>();
  readonly #overview = new Activity();
  readonly #detail = new Activity();

  constructor(playground: Playground, viewer: Viewer) {
    this.#playground = playground;
    this.#viewer = viewer;
    this.budget.value = BUDGETS[viewer.software ? 0 : 2];
    this.settled = computed(() => this.#latest.value !== undefined && viewer.drawn.value === this.#latest.value);

    const content = computed(() => this.#content());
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
    const [scene, scan] = [playground.scene.value, playground.scan.value];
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
      scans: scan === undefined ? undefined : [scan, scan + 1],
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

  #updateOverview(content: Content): void {
    const budget = Math.round(content.query.budget * OVERVIEW_SHARE);
    if (content.scene === this.#framed.value) {
      this.#request(this.#overview, content, { budget }, (picture) => this.#viewer.showOverview(picture));
      return;
    }
    // The camera is framed on the input alone, so that it does not depend on how soon a result arrives.
    const input = { scene: content.scene, looks: ["plain", "plain"], query: { budget } } as const;
    this.#request(this.#overview, input, {}, (picture) => {
      this.#viewer.begin(picture, frame(picture.sample, content.scene.info.path));
      this.#framed.value = content.scene;
      if (content.query.runs?.length || content.query.scans) this.#updateOverview(content);
    });
  }

  #updateOverlay(): void {
    const { scan, findings } = this.#playground;
    const info = this.#framed.value?.info;
    const path = info?.has_poses && this.showsPath.value ? info.path : [];
    this.#viewer.overlay.showPath(path, path.at(scan.value ?? -1));
    this.#viewer.overlay.showExplanation(findings.value[0]?.explanation);
    this.#viewer.redraw();
  }
}
