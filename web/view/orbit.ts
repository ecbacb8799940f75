import { type Signal, signal } from "@preact/signals";
import { Matrix4, PerspectiveCamera, type Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { preventFling } from "./fling.ts";
import type { Framing } from "./framing.ts";

/** Where the camera stands, then what it looks at: metres from the first scan's sensor, along the map's axes. */
export type CameraPose = readonly [number, number, number, number, number, number];

/** How long the camera must stand still before new detail is asked for. */
const REST_MS = 150;
const ZOOM_KEYS: Readonly<Record<string, number>> = { "+": 0.8, "=": 0.8, "-": 1.25 };

/** The camera, and the pointer and keys that move it. */
export class Orbit {
  readonly camera = new PerspectiveCamera(40);
  /** The view-projection matrix while the camera rests; unset while it moves. */
  readonly resting = signal<readonly number[]>();
  readonly #controls: OrbitControls;
  /** Unset while the camera stands where the framing puts it. */
  readonly #pose: Signal<CameraPose | undefined>;
  readonly #onMove: () => void;
  #framing: Framing | undefined;
  #reported: CameraPose | undefined;
  #movedByUser = false;
  #restTimer = 0;

  constructor(element: HTMLElement, pose: Signal<CameraPose | undefined>, onMove: () => void) {
    this.#pose = pose;
    this.#onMove = onMove;
    this.camera.up.set(0, 0, 1);
    this.#controls = new OrbitControls(this.camera, element);
    Object.assign(this.#controls, { zoomToCursor: true, screenSpacePanning: false, zoomSpeed: 2, minDistance: 0.2 });
    Object.assign(this.#controls, { keyPanSpeed: 25, keyRotateSpeed: 10 });
    this.#controls.listenToKeyEvents(element);
    this.#controls.addEventListener("change", () => this.#moved(true));
    element.addEventListener("touchmove", preventFling, { passive: false });
    element.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      const factor = ZOOM_KEYS[key];
      if (factor && !ctrlKey && !metaKey)
        this.lookAt(this.#controls.target.clone(), factor * this.#controls.getDistance());
    });
    pose.subscribe((value) => {
      if (value !== this.#reported) this.#place();
    });
  }

  begin(framing: Framing): void {
    this.#framing = framing;
    this.#place();
  }

  /** Side by side, the pointer's place in the element says little about its place in a pane. */
  fit(aspect: number, panes: number): void {
    this.camera.aspect = aspect;
    this.#controls.zoomToCursor = panes === 1;
    if (this.#movedByUser) this.#moved(true);
    else this.#place();
  }

  /** Keeps the direction of view. */
  lookAt(position: Vector3, distance = this.#controls.getDistance()): void {
    this.camera.position.sub(this.#controls.target).setLength(distance).add(position);
    this.#controls.target.copy(position);
    this.#controls.update();
  }

  viewProjection(): Matrix4 {
    const range = this.#controls.getDistance();
    Object.assign(this.camera, { near: range / 50, far: range * 2000 });
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
    return new Matrix4().multiplyMatrices(this.camera.projectionMatrix, this.camera.matrixWorldInverse);
  }

  #place(): void {
    this.#reported = this.#pose.peek();
    if (!this.#framing) return;
    const { eye, target, anchor } = this.#framing;
    if (this.#reported) {
      this.camera.position.fromArray([...this.#reported]).add(anchor);
      this.#controls.target.fromArray([...this.#reported], 3).add(anchor);
    } else {
      // A narrow pane stands further back, to take in as much.
      this.camera.position.lerpVectors(target, eye, Math.max(1, 1.1 / this.camera.aspect));
      this.#controls.target.copy(target);
    }
    this.#controls.update();
    this.#moved(false);
  }

  #moved(byUser: boolean): void {
    this.#movedByUser = byUser;
    this.resting.value = undefined;
    clearTimeout(this.#restTimer);
    this.#restTimer = window.setTimeout(() => this.#rest(), byUser ? REST_MS : 0);
    this.#onMove();
  }

  #rest(): void {
    if (this.#movedByUser && this.#framing) {
      const { anchor } = this.#framing;
      const rounded = (place: Vector3) => place.clone().sub(anchor).multiplyScalar(100).round().divideScalar(100);
      this.#reported = [...rounded(this.camera.position).toArray(), ...rounded(this.#controls.target).toArray()];
      this.#pose.value = this.#reported;
    }
    this.#movedByUser = false;
    this.resting.value = this.viewProjection().toArray();
  }
}
