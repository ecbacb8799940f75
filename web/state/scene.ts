import type { CallOptions, InputFile, LoadOptions, SceneInfo, SimulationOptions, Stillmap } from "stillmap";

export type SceneSource =
  { readonly simulation: SimulationOptions } | { readonly files: readonly InputFile[]; readonly options: LoadOptions };

export interface Scene {
  readonly source: SceneSource;
  readonly title: string;
  readonly info: SceneInfo;
}

/** The folder that holds all the files, or the only file's name. */
function titleOf(files: readonly InputFile[]): string {
  const [first = "", ...others] = new Set(files.map(({ path }) => path.split("/")[0]));
  return others.length === 0 ? first : `${files.length} files`;
}

export async function openScene(stillmap: Stillmap, source: SceneSource, call: CallOptions): Promise<Scene> {
  if ("files" in source) {
    const info = await stillmap.load(source.files, { ...source.options, ...call });
    return { source, title: titleOf(source.files), info };
  }
  const { scene } = source.simulation;
  const title = stillmap.simulator.scenes.find(({ name }) => name === scene)?.title ?? scene;
  return { source, title, info: await stillmap.simulate(source.simulation, call) };
}
