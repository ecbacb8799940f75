import { batch, effect, signal } from "@preact/signals";
import type { CallOptions, Explanation, InputFile, LoadOptions, MethodInfo, Stillmap, Verdict } from "stillmap";
import { Activity } from "./activity.ts";
import { DEFAULT_SIMULATION, readSide, readSimulation, writeQuery } from "./address.ts";
import { isModel } from "./files.ts";
import { Playhead } from "./playhead.ts";
import { openScene, type Scene, type SceneSource } from "./scene.ts";
import { type Outcome, type Shown, Side } from "./side.ts";

export interface Finding {
  readonly side: Side;
  readonly explanation: Explanation;
}

/** Browsers limit how often the address may change, and a slider changes it many times a second. */
const ADDRESS_DELAY_MS = 150;

/** All that the page shows, and all that the user can do to it. */
export class Playground {
  readonly stillmap: Stillmap;
  readonly scene = signal<Scene>();
  readonly sides: readonly [Side, Side];
  readonly playhead = new Playhead(this.scene);
  readonly picked = signal<number>();
  /** What each method says of the picked point. */
  readonly findings = signal<readonly Finding[]>([]);
  readonly notice = signal<string>();
  readonly loading = new Activity();
  readonly exporting = new Activity();
  readonly #explaining = new Activity();

  constructor(stillmap: Stillmap) {
    this.stillmap = stillmap;
    this.sides = [new Side("a", stillmap, this.scene), new Side("b", stillmap, this.scene)];
    const query = new URLSearchParams(location.search);
    this.#open({ simulation: readSimulation(query) }, { simulation: DEFAULT_SIMULATION });
    for (const side of this.sides) {
      const { setting, shown } = readSide(query, side.id, stillmap.methods, this.report);
      side.setting.value = setting;
      side.shown.value = shown;
    }
    effect(() => this.#updateAddress());
    effect(() => this.#explainPicked());
  }

  readonly report = (message: string): void => {
    this.notice.value = message;
  };

  open(source: SceneSource): void {
    this.notice.value = undefined;
    this.#open(source);
  }

  openFiles(files: readonly InputFile[]): void {
    const [first] = files;
    if (!first) this.report("That holds no files.");
    else if (files.length === 1 && isModel(first)) this.#useModel(first);
    else this.open({ files, options: {} });
  }

  /** Opens the user's files again, with more said about them. */
  reopen(options: LoadOptions, added: readonly InputFile[] = []): void {
    const source = this.scene.value?.source;
    if (!source || !("files" in source)) return;
    const earlier = source.files.filter((file) => !added.some(({ path }) => path === file.path));
    this.open({ files: [...earlier, ...added], options: { ...source.options, ...options } });
  }

  /** What the method needs and the scene does not have. The default method needs poses if it fails at all. */
  lacking(method: MethodInfo | undefined): ("poses" | "boxes")[] {
    const info = this.scene.value?.info;
    // Only a run can tell whether the sensor stands still.
    const needs = (method?.needs ?? (["poses"] as const)).filter((need) => need !== "fixed-sensor");
    return needs.filter((need) => info && !info[`has_${need}`]);
  }

  other(side: Side): Side {
    return this.sides[side.id === "a" ? 1 : 0];
  }

  /** The method that the side has chosen, or else the one that the core suggested. */
  methodOf(side: Side): MethodInfo | undefined {
    const name = side.setting.value.method ?? side.outcome.value?.result.summary.algorithm;
    return this.stillmap.methods.find((method) => method.name === name);
  }

  /** The first side whose method has a background model. */
  modelSide(): Side | undefined {
    return this.sides.find((side) => this.methodOf(side)?.saves_model);
  }

  /** Beside the raw input a method shows its clean map; beside another method, or in playback, what it removes too. */
  shownBy(side: Side): Shown {
    const besideRaw = !side.isRaw.value && this.other(side).isRaw.value;
    return side.shown.value ?? (besideRaw && this.playhead.span.value !== "over-map" ? "kept" : "both");
  }

  download(side: Side, points: Verdict): void {
    this.#save(side, `-${points === "kept" ? "clean" : "removed"}.pcd`, ({ result }, call) =>
      this.stillmap.export(result.labels, { points, onWarning: this.report, ...call }),
    );
  }

  downloadModel(side: Side): void {
    this.#save(side, "-model.gdg", ({ request }, call) => this.stillmap.saveModel(request, call));
  }

  #save(side: Side, ending: string, write: (outcome: Outcome, call: CallOptions) => Promise<Blob>): void {
    const [scene, outcome] = [this.scene.value, side.outcome.value];
    if (!scene || !outcome) return;
    const stem = `${scene.info.simulated ? "simulated-" : ""}${scene.title}`.replaceAll(/[\s.]+/g, "-").toLowerCase();
    void this.exporting.start({
      stage: "Exporting",
      perform: (call) => write(outcome, call),
      done: (content) => save(content, `${stem}-${outcome.result.summary.algorithm}${ending}`),
      failed: this.report,
    });
  }

  /** Opens the present scene again with this model, in place of any other. */
  #useModel(model: InputFile): void {
    const source = this.scene.value?.source;
    if (!source) this.report(`${model.path} is a background model: open it together with its scans.`);
    else if ("simulation" in source) this.open({ ...source, model });
    else this.open({ ...source, files: [...source.files.filter((file) => !isModel(file)), model] });
  }

  #open(source: SceneSource, fallback?: SceneSource): void {
    void this.loading.start({
      stage: "files" in source ? "Opening" : "Simulating",
      perform: (call) => openScene(this.stillmap, source, call),
      done: (scene) =>
        batch(() => {
          // A new model brings its own settings.
          if (scene.model && scene.model !== this.scene.value?.model) {
            const side = this.modelSide() ?? this.sides[0];
            side.reset(this.stillmap.methods.find((method) => method.saves_model)?.name);
          }
          this.playhead.show("all");
          this.picked.value = undefined;
          this.scene.value = scene;
        }),
      failed: (message) => {
        this.report(message);
        if (fallback) this.#open(fallback);
      },
    });
  }

  #updateAddress(): (() => void) | undefined {
    const source = this.scene.value?.source;
    if (!source) return;
    const sides = this.sides.map(({ id, setting, shown }) => ({ id, setting: setting.value, shown: shown.value }));
    const address = new URL(location.href);
    address.search = writeQuery("simulation" in source ? source.simulation : undefined, sides);
    const timer = setTimeout(() => history.replaceState(null, "", address), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }

  #explainPicked(): void {
    const point = this.picked.value;
    if (point === undefined) {
      this.#explaining.cancel();
      this.findings.value = [];
      return;
    }
    const asked = this.sides.flatMap((side) => (side.outcome.value ? [{ side, ...side.outcome.value }] : []));
    void this.#explaining.start({
      stage: "Explaining",
      perform: (call) =>
        Promise.all(
          asked.map(async ({ side, request }) => ({
            side,
            explanation: await this.stillmap.explain(request, point, call),
          })),
        ),
      done: (findings) => {
        this.findings.value = findings;
      },
      failed: this.report,
    });
  }
}

function save(content: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  // The browser has no event for when it has taken hold of the content.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
