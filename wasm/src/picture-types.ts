import type { Vector3 } from "./reports.ts";
import type { IndexRange, MaskRequest, Verdict } from "./types.ts";

/** What to say about each point of a sample, or pixel of a range image. */
export interface ColourQuery {
  /** Up to 8 masks. Recent results are reused. */
  readonly runs?: readonly MaskRequest[];
  readonly truth?: boolean;
  readonly shade?: "intensity" | "time";
}

/** A byte for each point or pixel. `truth` and `shades` are empty unless they were asked for. */
export interface Colours {
  /** Bit i is set if `runs[i]` removes the point. */
  readonly flags: Uint8Array;
  /** 0 static, 1 moving, 2 not scored. */
  readonly truth: Uint8Array;
  readonly shades: Uint8Array;
  /** The intensities, or the stamps in seconds, at shades 0 and 255. */
  readonly shade_range: readonly [number, number];
}

export interface SampleQuery extends ColourQuery {
  /** The most points to give. */
  readonly budget: number;
  /** A column-major 4 x 4 matrix from the map frame to a perspective clip space. Without it, the whole scene. */
  readonly camera?: readonly number[];
  readonly scans?: IndexRange;
  /** Leaves out the points to which no run gives this verdict. */
  readonly only?: Verdict;
}

export interface Sample extends Colours {
  /** In the map frame. */
  readonly origin: Vector3;
  /** x, y, z of each point, less the origin. */
  readonly positions: Float32Array;
  /** Each point's place in input order, as `explain` takes it. */
  readonly indices: Uint32Array;
  /** How many points have a flag set or, with `truth`, are moving. They come first. */
  readonly removed: number;
  /** How many points an unlimited budget would give. */
  readonly candidates: number;
  /** Between kept points: radians with a camera, otherwise metres. 0 if none were left out. */
  readonly spacing: number;
}

export interface RangeImageQuery extends ColourQuery {
  readonly scan: number;
  /** In pixels, up to 4096. */
  readonly width: number;
  readonly height: number;
  /** A place in the map frame, to find in the image. */
  readonly mark?: Vector3;
}

/** One scan as its sensor saw it, over its own field of view, row by row from the top left. */
export interface RangeImage extends Colours {
  /** Metres, or NaN where there is no return. */
  readonly ranges: Float32Array;
  /** As `explain` takes them, where there is a return. */
  readonly indices: Uint32Array;
  /** Degrees at the left and the right edge, from the sensor's x towards its y. */
  readonly azimuths: readonly [number, number];
  /** Degrees at the top and the bottom edge. */
  readonly elevations: readonly [number, number];
  /** The column and row of the mark, or null if it is out of view. */
  readonly mark: readonly [number, number] | null;
}
