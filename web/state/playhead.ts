import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { IndexRange } from "stillmap";
import type { Scene } from "./scene.ts";

/** Every scan; one frame alone; or what is removed from one frame, over what is kept of them all. */
export type Span = "all" | "one" | "over-map";

/** Stamps are followed within these bounds, so that a log with a gap or with no stamps plays too. */
const FRAME_MS = { least: 50, most: 200 };

/** Where the timeline stands. A frame is one scan, or one from each sensor of a rig. */
export class Playhead {
  readonly span = signal<Span>("all");
  /** Unset while all are shown. */
  readonly frame = signal<number>();
  readonly playing = signal(false);
  readonly frames: ReadonlySignal<readonly IndexRange[]>;
  readonly scans = computed(() => (this.frame.value === undefined ? undefined : this.frames.value[this.frame.value]));
  readonly #scene: ReadonlySignal<Scene | undefined>;
  #movedAt = 0;

  constructor(scene: ReadonlySignal<Scene | undefined>) {
    this.#scene = scene;
    this.frames = computed(() => scene.value?.info.frame_scans ?? []);
  }

  /** Stops any playback. */
  show(span: Span, frame = this.frame.value ?? Math.floor(this.frames.value.length / 2)): void {
    batch(() => {
      this.playing.value = false;
      this.span.value = span;
      this.frame.value = span === "all" ? undefined : frame;
    });
  }

  seek(frame: number): void {
    this.show(this.span.value === "all" ? "one" : this.span.value, frame);
  }

  togglePlaying(): void {
    const playing = !this.playing.value;
    batch(() => {
      this.show("over-map", this.frame.value ?? 0);
      this.playing.value = playing;
    });
  }

  /** Moves on, round and round, once the present frame has had its time. Gives a way to call that off. */
  advanceWhenDue(): () => void {
    const [first = 0, next = 0] = this.scans.peek() ?? [];
    const timeline = this.#scene.peek()?.info.timeline ?? [];
    const stampedMs = 1000 * ((timeline[next]?.stamp ?? 0) - (timeline[first]?.stamp ?? 0));
    const due = this.#movedAt + Math.min(FRAME_MS.most, Math.max(FRAME_MS.least, stampedMs));
    const timer = setTimeout(() => {
      this.#movedAt = performance.now();
      this.frame.value = ((this.frame.value ?? 0) + 1) % this.frames.value.length;
    }, due - performance.now());
    return () => clearTimeout(timer);
  }
}
