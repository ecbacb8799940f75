import {
  DepthTexture,
  NearestFilter,
  type PerspectiveCamera,
  type Scene,
  ShaderMaterial,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";
import { colour } from "./palette.ts";

const VERTEX_SHADER = "void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }";

const FRAGMENT_SHADER = `
  uniform sampler2D colours, depths;
  uniform vec3 background;
  uniform int reach;

  // With the far plane at a distance, 1 - depth is inversely proportional to range.
  float nearness(ivec2 pixel) {
    return 1.0 - texelFetch(depths, clamp(pixel, ivec2(0), textureSize(depths, 0) - 1), 0).r;
  }

  void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), source = pixel;
    float own = nearness(pixel);
    ivec2 steps[4] = ivec2[](ivec2(reach, 0), ivec2(0, reach), ivec2(reach, reach), ivec2(reach, -reach));
    vec4 ahead, behind;
    for (int i = 0; i < 4; i++) {
      ahead[i] = nearness(pixel + steps[i]);
      behind[i] = nearness(pixel - steps[i]);
      // A gap between two points of one surface is closed, so that what lies beyond does not speckle it.
      float between = min(ahead[i], behind[i]);
      if (between > 1.02 * own && between > 0.97 * max(ahead[i], behind[i])) {
        own = 0.5 * (ahead[i] + behind[i]);
        source = pixel + steps[i];
      }
    }
    if (own == 0.0) {
      gl_FragColor = vec4(background, 1.0);
      return;
    }
    float overhang = dot(clamp(ahead / own - 1.0, 0.0, 0.02) + clamp(behind / own - 1.0, 0.0, 0.02), vec4(1.0));
    gl_FragColor = vec4(texelFetch(colours, source, 0).rgb * mix(0.25, 1.0, exp(-24.0 * overhang)), 1.0);
  }`;

/** Eye-dome lighting: darkens each pixel that its neighbours stand in front of, which gives shape without normals. */
export class EyeDome {
  readonly #target = new WebGLRenderTarget(1, 1, {
    depthTexture: new DepthTexture(1, 1),
    minFilter: NearestFilter,
    magFilter: NearestFilter,
  });
  readonly #uniforms = {
    colours: { value: this.#target.texture },
    depths: { value: this.#target.depthTexture },
    background: { value: colour("background") },
    reach: { value: 1 },
  };
  readonly #quad = new FullScreenQuad(
    new ShaderMaterial({
      uniforms: this.#uniforms,
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      depthTest: false,
    }),
  );

  render(renderer: WebGLRenderer, scene: Scene, camera: PerspectiveCamera): void {
    this.#target.setSize(renderer.domElement.width, renderer.domElement.height);
    this.#uniforms.reach.value = Math.round(2 * renderer.getPixelRatio());
    renderer.setRenderTarget(this.#target);
    renderer.clear();
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
    this.#quad.render(renderer);
  }
}
