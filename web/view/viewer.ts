import { signal } from "@preact/signals";
import {
  LinearSRGBColorSpace,
  MathUtils,
  Matrix4,
  PerspectiveCamera,
  Scene,
  Vector2,
  type Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { ColouredGrid } from "../state/model-grid.ts";
import { Cloud, type Picture } from "./cloud.ts";
import { EyeDome } from "./eye-dome.ts";
import type { Framing } from "./framing.ts";
import { Overlay } from "./overlay.ts";
import { type Hit, pick } from "./picking.ts";
import { Tiles } from "./tiles.ts";

/** How long the camera must stand still before new detail is asked for. */
const REST_MS = 150;

function createContext(canvas: HTMLCanvasElement): WebGL2RenderingContext {
  const context = canvas.getContext("webgl2", { antialias: false, depth: false });
  if (!context) throw new Error("Stillmap draws with WebGL 2, which this browser lacks or has turned off.");
  return context;
}

function drawsInSoftware(context: WebGL2RenderingContext): boolean {
  const name = context.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER;
  return /swiftshader|llvmpipe|software|basic render/i.test(context.getParameter(name));
}

/** Draws a coarse overview, what is in view and a frame's foreground under one camera, and only after a change. */
export class Viewer {
  readonly canvas = document.createElement("canvas");
  readonly software: boolean;
  readonly overlay: Overlay;
  /** The view-projection matrix while the camera rests; unset while it moves. */
  readonly restingCamera = signal<readonly number[]>();
  /** From 0 at the left to 1 at the right. */
  readonly divider = signal(0.5);
  /** The detail on screen. Unset while the overview stands in for it. */
  readonly drawn = signal<Picture>();
  readonly drawnForeground = signal<Picture>();

  readonly #renderer: WebGLRenderer;
  readonly #camera = new PerspectiveCamera(40);
  readonly #controls: OrbitControls;
  readonly #overview = new Cloud();
  readonly #detail = new Cloud();
  readonly #foreground = new Cloud();
  readonly #tiles = new Tiles();
  readonly #scene = new Scene().add(this.#overview.points, this.#detail.points, this.#foreground.points, this.#tiles);
  readonly #eyeDome = new EyeDome();
  readonly #size = new Vector2(1, 1);
  #framing: Framing | undefined;
  #detailIsCurrent = false;
  #frameRequest = 0;
  #restTimer = 0;

  constructor() {
    const context = createContext(this.canvas);
    this.software = drawsInSoftware(context);
    this.#renderer = new WebGLRenderer({ canvas: this.canvas, context });
    this.#renderer.autoClear = false;
    this.#renderer.outputColorSpace = LinearSRGBColorSpace;
    this.#renderer.setPixelRatio(this.software ? 1 : Math.min(devicePixelRatio, 2));
    this.overlay = new Overlay(this.#renderer.getPixelRatio());

    this.#camera.up.set(0, 0, 1);
    this.#controls = new OrbitControls(this.#camera, this.canvas);
    Object.assign(this.#controls, { zoomToCursor: true, screenSpacePanning: false, zoomSpeed: 2, minDistance: 0.2 });
    this.#controls.listenToKeyEvents(this.canvas);
    this.#controls.addEventListener("change", () => this.#moved());
    this.canvas.addEventListener("webglcontextrestored", () => this.redraw());
    this.divider.subscribe(() => this.redraw());
    new ResizeObserver(() => this.#resize()).observe(this.canvas);
  }

  /** Starts on a new scene. */
  begin(overview: Picture, framing: Framing): void {
    this.#framing = framing;
    this.#overview.picture = overview;
    this.#detail.picture = undefined;
    this.resetCamera();
  }

  showOverview(picture: Picture): void {
    this.#overview.picture = picture;
    if (!this.#detailIsCurrent) this.redraw();
  }

  /** The picture must have been sampled for `restingCamera`. */
  showDetail(picture: Picture): void {
    this.#detail.picture = picture;
    this.#detailIsCurrent = true;
    this.redraw();
  }

  showForeground(picture: Picture | undefined): void {
    this.#foreground.picture = picture;
    this.redraw();
  }

  showGrid(grid: ColouredGrid | undefined): void {
    this.#tiles.show(grid);
    this.redraw();
  }

  resetCamera(): void {
    if (!this.#framing) return;
    const { eye, target } = this.#framing;
    // A narrow window stands further back, to take in as much.
    this.#camera.position.lerpVectors(target, eye, Math.max(1, 1.2 / this.#camera.aspect));
    this.#controls.target.copy(target);
    this.#controls.update();
    this.#moved(0);
  }

  orbitAround(position: Vector3): void {
    this.#camera.position.add(position).sub(this.#controls.target);
    this.#controls.target.copy(position);
    this.#controls.update();
  }

  pick({ offsetX, offsetY }: MouseEvent): Hit | undefined {
    const across = offsetX / this.#size.x;
    const pointer = new Vector2(2 * across - 1, 1 - (2 * offsetY) / this.#size.y);
    const pickFrom = ({ picture }: Cloud): Hit | undefined =>
      picture && pick(picture, across < this.divider.value ? 0 : 1, this.#viewProjection(), pointer, this.#size);
    const hits = [this.#foreground, this.#detail].flatMap((cloud) => pickFrom(cloud) ?? []);
    return hits.sort((one, other) => one.cost - other.cost)[0];
  }

  redraw(): void {
    this.#frameRequest ||= requestAnimationFrame(() => {
      this.#frameRequest = 0;
      this.#draw();
    });
  }

  #viewProjection(): Matrix4 {
    const range = this.#controls.getDistance();
    Object.assign(this.#camera, { near: range / 50, far: range * 2000 });
    this.#camera.updateProjectionMatrix();
    this.#camera.updateMatrixWorld();
    return new Matrix4().multiplyMatrices(this.#camera.projectionMatrix, this.#camera.matrixWorldInverse);
  }

  #resize(): void {
    this.#size.set(Math.max(1, this.canvas.clientWidth), Math.max(1, this.canvas.clientHeight));
    this.#camera.aspect = this.#size.x / this.#size.y;
    this.#renderer.setSize(this.#size.x, this.#size.y, false);
    this.#moved();
  }

  #moved(restMs = REST_MS): void {
    const camera = this.#viewProjection().toArray();
    this.#detailIsCurrent = false;
    this.restingCamera.value = undefined;
    clearTimeout(this.#restTimer);
    this.#restTimer = window.setTimeout(() => {
      this.restingCamera.value = camera;
    }, restMs);
    this.redraw();
  }

  #draw(): void {
    if (!this.#framing) return;
    const ratio = this.#renderer.getPixelRatio();
    const focalLength = this.canvas.height / 2 / Math.tan(MathUtils.degToRad(this.#camera.fov / 2));
    // Without a GPU, old detail is too slow to keep on screen while the camera moves.
    this.#detail.points.visible = this.#detailIsCurrent || !this.software;
    this.#overview.points.visible = !this.#detailIsCurrent;
    const spacing = (this.#detail.picture?.sample.spacing ?? 0) * focalLength;
    const pointSize = MathUtils.clamp(0.8 * spacing, 2 * ratio, 4 * ratio);
    const { heights } = this.#framing;
    for (const cloud of [this.#overview, this.#detail, this.#foreground]) {
      cloud.prepare({ divider: 2 * this.divider.peek() - 1, focalLength, pointSize, heights });
    }
    this.#eyeDome.render(this.#renderer, this.#scene, this.#camera);
    this.#renderer.render(this.overlay.scene, this.#camera);
    this.drawnForeground.value = this.#foreground.picture;
    this.drawn.value = this.#detailIsCurrent ? this.#detail.picture : undefined;
  }
}
