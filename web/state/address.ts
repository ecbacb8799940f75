// The page's address: ?scene=street&a=range&a.range_margin=0.5&b=fusion. Defaults are left out.
import type { MethodInfo, Mode, SimulationOptions } from "stillmap";
import { RAW, type Setting, SHOWN, type Shown, type SideId } from "./side.ts";

export const DEFAULT_SIMULATION: SimulationOptions = { scene: "street" };
const DEFAULT_METHODS: Record<SideId, string | undefined> = { a: undefined, b: RAW };
const SIMULATION_NUMBERS = ["seed", "scans", "range_noise", "dropout", "pose_noise"] as const;

export interface SideAddress {
  readonly id: SideId;
  readonly setting: Setting;
  readonly shown: Shown | undefined;
}

/** The core checks the values. */
export function readSimulation(query: URLSearchParams): SimulationOptions {
  const numbers = SIMULATION_NUMBERS.filter((key) => query.has(key)).map((key) => [key, Number(query.get(key))]);
  const sensor = query.get("sensor") ?? undefined;
  return { scene: query.get("scene") ?? DEFAULT_SIMULATION.scene, sensor, ...Object.fromEntries(numbers) };
}

/** The core checks the parameters. An unknown method is reported, and gives the default setting. */
export function readSide(
  query: URLSearchParams,
  id: SideId,
  methods: readonly MethodInfo[],
  report: (message: string) => void,
): SideAddress {
  const method = query.get(id)?.replaceAll("_", "-") ?? DEFAULT_METHODS[id];
  if (method !== undefined && method !== RAW && !methods.some(({ name }) => name === method)) {
    report(`The address names a method "${query.get(id)}" that does not exist, so the default is shown.`);
    return { id, setting: { method: DEFAULT_METHODS[id] }, shown: undefined };
  }
  const own = [...query]
    .filter(([key]) => key.startsWith(`${id}.`))
    .map(([key, text]) => [key.slice(2), text] as const);
  const { mode, preset, show, ...parameters } = Object.fromEntries(own);
  const setting = { method, mode: mode as Mode | undefined, presets: preset?.split(","), parameters };
  return { id, setting, shown: SHOWN.find((name) => name === show) };
}

/** There is no `simulation` when the scene is the user's own files. */
export function writeQuery(simulation: SimulationOptions | undefined, sides: readonly SideAddress[]): string {
  const entries: [string, string | number | undefined][] = Object.entries(simulation ?? {});
  for (const { id, setting, shown } of sides) {
    const { method, mode, presets, parameters } = setting;
    entries.push([id, method === DEFAULT_METHODS[id] ? undefined : method]);
    const own = { mode, preset: presets?.join(","), ...parameters, show: shown };
    for (const [key, text] of Object.entries(own)) entries.push([`${id}.${key}`, text]);
  }
  const given = entries.filter(([, value]) => value !== undefined && value !== "");
  return new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
}
