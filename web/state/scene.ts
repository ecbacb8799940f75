import type { CallOptions, InputFile, LoadOptions, SceneInfo, SimulationOptions, Stillmap } from "stillmap";
import { isModel } from "./files.ts";

export type SceneSource =
  | { readonly simulation: SimulationOptions; readonly model?: InputFile }
  | { readonly files: readonly InputFile[]; readonly options: LoadOptions };

export interface Scene {
  readonly source: SceneSource;
  readonly title: string;
  readonly info: SceneInfo;
  /** The saved background that was opened with the scans. */
  readonly model: InputFile | undefined;
  /** Whether the sensors are known to stand still, as a rig's and those of some simulated scenes do. */
  readonly fixed: boolean;
}

/** The folder that holds all the files, or the only file's name. */
function titleOf(files: readonly InputFile[]): string {
  const [first = "", ...others] = new Set(files.map(({ path }) => path.split("/")[0]));
  return others.length === 0 ? first : `${files.length} files`;
}

export async function openScene(stillmap: Stillmap, source: SceneSource, call: CallOptions): Promise<Scene> {
  if ("files" in source) {
    const info = await stillmap.load(source.files, { ...source.options, ...call });
    const title = titleOf(source.files.filter((file) => !isModel(file)));
    return {
      source,
      title,
      info,
      model: source.files.find(isModel),
      fixed: info.frame_scans.length < info.timeline.length,
    };
  }
  const { simulation, model } = source;
  const info = await stillmap.simulate(simulation, { model, ...call });
  const { title = simulation.scene, fixed = false } =
    stillmap.simulator.scenes.find(({ name }) => name === simulation.scene) ?? {};
  return { source, title, info, model, fixed };
}
