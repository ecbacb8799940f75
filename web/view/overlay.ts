import type { Explanation, Vector3 as Position } from "stillmap";
import { BufferGeometry, Points, Scene, ShaderMaterial, Vector3 } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { colour } from "./palette.ts";

/** Line segments between pairs of positions in the map frame. */
class Segments extends LineSegments2 {
  constructor(colourName: string, linewidth: number, opacity: number) {
    const style = { color: colour(colourName), linewidth, opacity, transparent: true, depthTest: false };
    super(new LineSegmentsGeometry(), new LineMaterial(style));
    this.visible = false;
  }

  show(ends: readonly Position[]): void {
    const [origin] = ends;
    this.visible = origin !== undefined;
    if (!origin) return;
    this.position.set(...origin);
    this.geometry.dispose();
    const offsets = ends.flatMap((end) => new Vector3(...end).sub(this.position).toArray());
    this.geometry = new LineSegmentsGeometry().setPositions(offsets);
  }
}

class Rings extends Points {
  constructor(colourName: string, pixels: number) {
    const material = new ShaderMaterial({
      uniforms: { tint: { value: colour(colourName) } },
      vertexShader: `void main() {
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
        gl_PointSize = ${pixels.toFixed(1)};
      }`,
      fragmentShader: `uniform vec3 tint;
        void main() { gl_FragColor = vec4(tint, 1.0 - smoothstep(0.04, 0.09, abs(length(gl_PointCoord - 0.5) - 0.4))); }`,
      transparent: true,
      depthTest: false,
    });
    super(new BufferGeometry(), material);
    this.visible = false;
  }

  show(positions: readonly Position[]): void {
    const [origin] = positions;
    this.visible = origin !== undefined;
    if (!origin) return;
    this.position.set(...origin);
    this.geometry.dispose();
    this.geometry = new BufferGeometry().setFromPoints(
      positions.map((each) => new Vector3(...each).sub(this.position)),
    );
  }
}

/** What is drawn over the points: the sensor's path, and the rays that bear on the picked point. */
export class Overlay {
  readonly scene = new Scene();
  readonly #path = new Segments("sensor", 1.5, 0.9);
  readonly #rays = { moving: new Segments("removed", 1, 0.55), static: new Segments("text", 1, 0.35) };
  readonly #sensor: Rings;
  readonly #picked: Rings;

  constructor(pixelRatio: number) {
    this.#sensor = new Rings("sensor", 16 * pixelRatio);
    this.#picked = new Rings("text", 20 * pixelRatio);
    this.scene.add(this.#path, this.#rays.moving, this.#rays.static, this.#sensor, this.#picked);
  }

  showPath(path: readonly Position[], sensors: readonly Position[]): void {
    this.#path.show(path.flatMap((position, scan) => [path[scan - 1] ?? position, position]));
    this.#sensor.show(sensors);
  }

  showExplanation(explanation: Explanation | undefined): void {
    this.#picked.show(explanation ? [explanation.position] : []);
    for (const [verdict, rays] of Object.entries(this.#rays)) {
      const { testimony = [], position = [0, 0, 0] as const } = explanation ?? {};
      rays.show(testimony.filter(({ supports }) => supports === verdict).flatMap(({ origin }) => [origin, position]));
    }
  }
}
