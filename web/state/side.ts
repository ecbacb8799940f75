import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Mode, RunRequest, RunResult, Stillmap } from "stillmap";
import { Activity } from "./activity.ts";
import type { Scene } from "./scene.ts";

/** Stands where a method's name would, for the input as it came. */
export const RAW = "raw";

const FIXED_SENSOR_METHOD = "gdg";

export const SHOWN = ["kept", "both", "removed"] as const;
export type Shown = (typeof SHOWN)[number];

/** What the user has chosen, with values as they were typed. What is absent takes its default. */
export interface Setting {
  readonly method?: string;
  readonly mode?: Mode;
  readonly presets?: readonly string[];
  readonly parameters?: Readonly<Record<string, string>>;
}

export interface Outcome {
  readonly request: RunRequest;
  readonly result: RunResult;
}

export type SideId = "a" | "b";

/** One half of the comparison. It runs again whenever its setting or the scene changes. */
export class Side {
  readonly id: SideId;
  readonly setting = signal<Setting>({});
  /** Unset until the user chooses. */
  readonly shown = signal<Shown>();
  readonly error = signal<string>();
  readonly activity = new Activity();
  readonly isRaw = computed(() => this.setting.value.method === RAW);
  /** The latest finished run on this scene, which stays in view while the same method runs again. */
  readonly outcome: ReadonlySignal<Outcome | undefined>;
  readonly #finished = signal<Outcome & { readonly scene: Scene }>();

  constructor(id: SideId, stillmap: Stillmap, scene: ReadonlySignal<Scene | undefined>) {
    this.id = id;
    this.outcome = computed(() => (this.#finished.value?.scene === scene.value ? this.#finished.value : undefined));
    effect(() => {
      const [current, setting] = [scene.value, this.setting.value];
      untracked(() => this.#run(stillmap, current, setting));
    });
  }

  reset(method: string | undefined): void {
    this.setting.value = { method };
  }

  change(changes: Setting): void {
    // Settings belong to a method, so the one that was suggested is now chosen.
    const method = this.setting.value.method ?? this.outcome.value?.result.summary.algorithm;
    this.setting.value = { ...this.setting.value, method, ...changes };
  }

  /** Without `text`, returns the parameter to its default. */
  setParameter(name: string, text?: string): void {
    const { [name]: _earlier, ...others } = this.setting.value.parameters ?? {};
    this.change({ parameters: text ? { ...others, [name]: text } : others });
  }

  #run(stillmap: Stillmap, scene: Scene | undefined, setting: Setting): void {
    const request = { ...setting, method: setting.method ?? (scene?.fixed ? FIXED_SENSOR_METHOD : undefined) };
    this.error.value = undefined;
    if (request.method !== this.outcome.value?.result.summary.algorithm) this.#finished.value = undefined;
    if (!scene || request.method === RAW) {
      this.activity.cancel();
      return;
    }
    void this.activity.start({
      stage: "Cleaning",
      perform: (call) => stillmap.run(request, call),
      done: (result) => {
        this.#finished.value = { scene, request, result };
      },
      failed: (message) => {
        this.#finished.value = undefined;
        this.error.value = message;
      },
    });
  }
}
