import { Matrix4, type Vector2, Vector3 } from "three";
import { isDrawn, type Picture } from "./cloud.ts";

export interface Hit {
  /** In input order. */
  readonly index: number;
  readonly position: Vector3;
  /** Of several hits, the one that the user meant costs least. */
  readonly cost: number;
}

/** A pixel away from the pointer counts as much as being this much further from the camera. */
const DEPTH_PER_PIXEL = 0.02;
const REACH_PIXELS = 8;

/** The front-most drawn point near `pointer`, which is in clip space. `size` is the view's, in pixels. */
export function pick(picture: Picture, side: 0 | 1, camera: Matrix4, pointer: Vector2, size: Vector2): Hit | undefined {
  const { positions, indices, origin } = picture.sample;
  const [xx, yx, , wx, xy, yy, , wy, xz, yz, , wz, x0, y0, , w0] = new Matrix4()
    .makeTranslation(...origin)
    .premultiply(camera).elements;
  let best = -1;
  let bestCost = Number.POSITIVE_INFINITY;
  for (let point = 0; point < indices.length; point++) {
    const x = positions[3 * point] ?? 0;
    const y = positions[3 * point + 1] ?? 0;
    const z = positions[3 * point + 2] ?? 0;
    const depth = wx * x + wy * y + wz * z + w0;
    const across = (((xx * x + xy * y + xz * z + x0) / depth - pointer.x) * size.x) / 2;
    if (depth <= 0 || Math.abs(across) > REACH_PIXELS) continue;
    const pixels = Math.hypot(across, (((yx * x + yy * y + yz * z + y0) / depth - pointer.y) * size.y) / 2);
    const cost = depth * (1 + DEPTH_PER_PIXEL * pixels);
    if (pixels > REACH_PIXELS || cost >= bestCost || !isDrawn(picture, point, side)) continue;
    best = point;
    bestCost = cost;
  }
  const index = indices[best];
  if (index === undefined) return undefined;
  return { index, cost: bestCost, position: new Vector3().fromArray(positions, 3 * best).add(new Vector3(...origin)) };
}
