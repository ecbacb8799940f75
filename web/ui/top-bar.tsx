import type { JSX } from "preact";
import type { Playground } from "../state/playground.ts";
import { FileButton } from "./file-button.tsx";
import { plural } from "./format.ts";

function SceneSelect({ playground }: { playground: Playground }): JSX.Element {
  const scene = playground.scene.value;
  const simulation = scene && "simulation" in scene.source ? scene.source.simulation : undefined;
  const { scenes, sensors } = playground.stillmap.simulator;
  const groups = Map.groupBy(scenes, ({ group }) => group);
  const simulated = scenes.find(({ name }) => name === simulation?.scene);
  // A choice stands while it loads, and goes back if that fails or is cancelled.
  const unlessLoading = (value: string | undefined) => (playground.loading.busy.value ? undefined : value);
  return (
    <>
      <select
        class="scene-title"
        aria-label="Scene"
        value={unlessLoading(simulation?.scene ?? "")}
        onChange={({ currentTarget }) => playground.open({ simulation: { scene: currentTarget.value } })}
      >
        {!simulation && <option value="">{scene?.title ?? "No scene yet"}</option>}
        {Array.from(groups, ([group, members]) => (
          <optgroup key={group} label={`Simulated: ${group}`}>
            {members.map(({ name, title, summary }) => (
              <option key={name} value={name} title={summary}>
                {title}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      {scene?.info.simulated && <span class="tag">Simulated</span>}
      {scene?.model && (
        <span class="tag" title={scene.model.path}>
          Saved model
        </span>
      )}
      {simulation && !simulated?.rig && (
        <select
          class="sensor wide-only"
          aria-label="Simulated sensor"
          value={unlessLoading(simulation.sensor ?? simulated?.sensor)}
          onChange={({ currentTarget }) =>
            playground.open({ simulation: { ...simulation, sensor: currentTarget.value } })
          }
        >
          {sensors.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
      )}
    </>
  );
}

export function TopBar({ playground }: { playground: Playground }): JSX.Element {
  const info = playground.scene.value?.info;
  const { threads } = playground.stillmap;
  return (
    <header class="top-bar">
      <h1>
        <img src="icon.svg" alt="" />
        Stillmap
      </h1>
      <div class="scene" data-testid="scene" data-threads={threads}>
        <SceneSelect playground={playground} />
        {info && (
          <span class="faint wide-only" title={info.layout}>
            {plural(info.scans, "scan")} · {plural(info.points, "point")} · {plural(threads, "thread")}
          </span>
        )}
      </div>
      <div class="open">
        <span class="faint widest-only">Drop your scans anywhere. They stay on this machine.</span>
        <FileButton title="Open files" picks="files" onPick={(files) => playground.openFiles(files)} />
        <FileButton title="Open folder" picks="folder" onPick={(files) => playground.openFiles(files)} />
      </div>
    </header>
  );
}
