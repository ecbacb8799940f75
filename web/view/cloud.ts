import type { Sample } from "stillmap";
import { BufferAttribute, BufferGeometry, Points, ShaderMaterial, Sphere, Vector2, Vector4 } from "three";
import { colour } from "./palette.ts";

/** How a side draws a point. `plain` ignores what was removed. */
export type Look = "plain" | "kept" | "both" | "removed" | "none";

/** Bit 0 of the sample's flags is for side A, and bit 1 for side B. */
export interface Picture {
  readonly sample: Sample;
  readonly looks: readonly [Look, Look];
}

const HIDDEN = 0;
const QUIET = 1;
const STRONG = 2;

/** How each look draws a kept point and a removed one. */
const STYLES: Record<Look, readonly [number, number]> = {
  plain: [QUIET, QUIET],
  kept: [QUIET, HIDDEN],
  both: [QUIET, STRONG],
  removed: [HIDDEN, STRONG],
  none: [HIDDEN, HIDDEN],
};

export const isDrawn = ({ sample, looks }: Picture, point: number, side: 0 | 1): boolean =>
  STYLES[looks[side]][((sample.flags[point] ?? 0) >> side) & 1] !== HIDDEN;

const VERTEX_SHADER = `
  attribute float flags;
  uniform vec4 styles;  // A's kept and removed, then B's
  uniform float divider, focalLength, leastSize;
  uniform vec2 heights;
  uniform vec3 low, middle, high, strong;
  varying vec3 tint;

  void main() {
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    float style = gl_Position.x < divider * gl_Position.w
      ? (mod(flags, 2.0) == 1.0 ? styles.y : styles.x)
      : (flags >= 2.0 ? styles.w : styles.z);
    if (style == ${HIDDEN}.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);

    float height = clamp((position.z - heights.x) / (heights.y - heights.x), 0.0, 1.0);
    vec3 quiet = mix(mix(low, middle, smoothstep(0.0, 0.3, height)), high, smoothstep(0.2, 1.0, height));
    tint = style == ${STRONG}.0 ? strong : quiet;
    // Close up, a point stands for about 3 cm of surface.
    gl_PointSize = clamp(0.03 * focalLength / gl_Position.w, leastSize, 2.5 * leastSize);
  }`;

const FRAGMENT_SHADER = `
  varying vec3 tint;
  void main() { gl_FragColor = vec4(tint, 1.0); }`;

export interface CloudFrame {
  /** Clip x, from -1 to 1. */
  readonly divider: number;
  /** Pixels. */
  readonly focalLength: number;
  readonly pointSize: number;
  /** The ends of the height ramp, in the map frame. */
  readonly heights: readonly [number, number];
}

/** One sample on the GPU. Each point is drawn in the look of the side of the divider that it falls on. */
export class Cloud {
  readonly #uniforms = {
    styles: { value: new Vector4() },
    divider: { value: 0 },
    focalLength: { value: 1 },
    leastSize: { value: 1 },
    heights: { value: new Vector2() },
    low: { value: colour("kept-low") },
    middle: { value: colour("kept-middle") },
    high: { value: colour("kept-high") },
    strong: { value: colour("removed") },
  };
  readonly points = new Points(
    new BufferGeometry(),
    new ShaderMaterial({ uniforms: this.#uniforms, vertexShader: VERTEX_SHADER, fragmentShader: FRAGMENT_SHADER }),
  );
  #picture: Picture | undefined;

  get picture(): Picture | undefined {
    return this.#picture;
  }

  set picture(picture: Picture | undefined) {
    this.#picture = picture;
    this.points.geometry.dispose();
    // A bounding sphere of its own spares three.js a pass over the points.
    this.points.geometry = Object.assign(new BufferGeometry(), { boundingSphere: new Sphere() });
    this.points.frustumCulled = false;
    if (!picture) return;
    const { sample, looks } = picture;
    this.points.geometry.setAttribute("position", new BufferAttribute(sample.positions, 3));
    this.points.geometry.setAttribute("flags", new BufferAttribute(sample.flags, 1));
    // three.js subtracts the camera from this in double precision, so that UTM coordinates do not jitter.
    this.points.position.set(...sample.origin);
    this.#uniforms.styles.value.set(...STYLES[looks[0]], ...STYLES[looks[1]]);
  }

  prepare({ divider, focalLength, pointSize, heights }: CloudFrame): void {
    this.#uniforms.divider.value = divider;
    this.#uniforms.focalLength.value = focalLength;
    this.#uniforms.leastSize.value = pointSize;
    this.#uniforms.heights.value.set(...heights).subScalar(this.points.position.z);
  }
}
