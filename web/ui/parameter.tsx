import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { formatValue, type ParameterInfo, type Summary } from "stillmap";
import type { Side } from "../state/side.ts";
import { IconButton } from "./widgets.tsx";

interface ControlProps {
  parameter: ParameterInfo;
  text: string;
  set(text?: string): void;
}

/** Values chosen from the data have more digits than are worth reading. */
const shorten = (text: string): string => text.replaceAll(/\d+\.\d{4,}/g, (long) => `${+Number(long).toPrecision(3)}`);

function Slider({ parameter, text, set }: ControlProps): JSX.Element {
  const [least, most] = parameter.usual;
  const step = parameter.type === "integer" ? 1 : 10 ** Math.floor(Math.log10((most - least) / 40));
  const value = Number(text);
  return (
    <input
      type="range"
      class={Number.isNaN(value) ? "unset" : undefined}
      aria-label={`${parameter.title} slider`}
      min={least}
      max={most}
      step={step}
      value={Number.isNaN(value) ? least : value}
      onInput={({ currentTarget }) => set(currentTarget.value)}
    />
  );
}

function Field({ id, parameter, text, set }: ControlProps & { id: string }): JSX.Element {
  // What is being typed must survive the page's updates until it is entered.
  const draft = useSignal<string>();
  if (parameter.type === "boolean") {
    return <input id={id} type="checkbox" checked={text === "true"} onChange={() => set(String(text !== "true"))} />;
  }
  return (
    <span class={`field ${parameter.type}`}>
      <input
        id={id}
        type="text"
        spellcheck={false}
        value={draft.value ?? text}
        onInput={({ currentTarget }) => {
          draft.value = currentTarget.value;
        }}
        onChange={({ currentTarget }) => {
          draft.value = undefined;
          set(currentTarget.value.trim());
        }}
      />
      {parameter.unit && <span class="faint">{parameter.unit}</span>}
    </span>
  );
}

/** Shows what the user set, or else what the latest run used. */
export function ParameterControl(props: { side: Side; parameter: ParameterInfo; summary?: Summary }): JSX.Element {
  const { side, parameter, summary } = props;
  const { name, type } = parameter;
  const id = useId();
  const typed = side.setting.value.parameters?.[name];
  const used = summary && name in summary.parameters ? (summary.parameters[name] ?? null) : parameter.default;
  const automatic = typed === "auto" || (typed === undefined && (summary?.automatic.includes(name) || used === "auto"));
  const control: ControlProps = {
    parameter,
    text: typed === undefined || automatic ? shorten(formatValue(used)) : typed,
    set: (text) => side.setParameter(name, text),
  };
  return (
    <div class="parameter" title={parameter.help}>
      <label for={id}>{parameter.title}</label>
      {typed !== undefined && (
        <IconButton icon="undo" label={`Reset ${parameter.title}`} onClick={() => control.set()} />
      )}
      {automatic && control.text !== "auto" && <span class="chosen">auto</span>}
      <Field id={id} {...control} />
      {(type === "number" || type === "integer") && <Slider {...control} />}
    </div>
  );
}
