import type { JSX } from "preact";
import type { MethodInfo, Mode, ParameterInfo } from "stillmap";
import type { Side } from "../state/side.ts";
import { ParameterControl } from "./parameter.tsx";
import { Segments } from "./widgets.tsx";

const MODE_TITLES: Record<Mode, string> = { sequence: "Sequence", single: "One scan", online: "Online" };

/** The controls of a method, built from what the registry declares. */
export function Settings({ side, method }: { side: Side; method: MethodInfo }): JSX.Element {
  const summary = side.outcome.value?.result.summary;
  const { presets = [], mode = summary?.mode ?? method.modes[0], parameters = {} } = side.setting.value;
  const applies = ({ modes }: ParameterInfo, to: Mode | undefined): boolean => to === undefined || modes.includes(to);
  const controls = (main: boolean): JSX.Element[] =>
    method.parameters
      .filter((parameter) => parameter.main === main && applies(parameter, mode))
      .map((parameter) => (
        <ParameterControl key={parameter.name} side={side} parameter={parameter} summary={summary} />
      ));

  const changeMode = (next: Mode): void => {
    const lost = method.parameters.filter((parameter) => !applies(parameter, next)).map(({ name }) => name);
    const kept = Object.entries(parameters).filter(([name]) => !lost.includes(name));
    side.change({ mode: next, parameters: Object.fromEntries(kept) });
  };
  const togglePreset = (name: string): void =>
    side.change({ presets: presets.includes(name) ? presets.filter((other) => other !== name) : [...presets, name] });

  return (
    <>
      {controls(true)}
      <details>
        <summary>More settings</summary>
        <div class="more">
          {method.modes.length > 1 && (
            <Segments
              label="Mode"
              options={method.modes.map((name) => [name, MODE_TITLES[name]] as const)}
              value={mode ?? "sequence"}
              onChange={changeMode}
            />
          )}
          {method.presets.length > 0 && (
            <fieldset class="presets">
              <legend>Presets</legend>
              {method.presets.map(({ name, help }) => (
                <button
                  key={name}
                  type="button"
                  class="chip"
                  title={help}
                  aria-pressed={presets.includes(name)}
                  onClick={() => togglePreset(name)}
                >
                  {name}
                </button>
              ))}
            </fieldset>
          )}
          {controls(false)}
        </div>
      </details>
    </>
  );
}
