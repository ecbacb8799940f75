import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import type { MethodInfo, ParameterInfo, ParameterValue, PresetInfo } from "../../wasm/src/reports.ts";
import { compile } from "./cmake.ts";
import { docsPage, markdownTable, withSection } from "./markdown.ts";
import { ROOT } from "./shell.ts";

export const METHODS_PAGE = docsPage("methods.md");

const shown = (value: ParameterValue): string => String(value ?? "none");

function presetCell(preset: PresetInfo, { name }: ParameterInfo): string {
  const byMode = Object.entries(preset.values).flatMap(([mode, { [name]: value }]) =>
    value === undefined ? [] : [{ mode, text: shown(value) }],
  );
  if (byMode.every(({ text }) => text === byMode[0]?.text)) return byMode[0]?.text ?? "";
  return byMode.map(({ mode, text }) => `${text} (${mode})`).join(", ");
}

function meaning(parameter: ParameterInfo, method: MethodInfo): string {
  const only = parameter.modes.length < method.modes.length ? ` Only in ${parameter.modes.join(" and ")} mode.` : "";
  return `${parameter.help}${only}${parameter.affects === "decision" ? " Instant." : ""}`;
}

function section(method: MethodInfo): string {
  const headings = ["Parameter", "Unit", "Default", ...method.presets.map(({ name }) => `\`${name}\``), "Meaning"];
  const rows = method.parameters.map((parameter) => [
    `\`${parameter.name}\``,
    parameter.unit,
    shown(parameter.default),
    ...method.presets.map((preset) => presetCell(preset, parameter)),
    meaning(parameter, method),
  ]);
  return `Modes: ${method.modes.join(", ")}.\n\n${markdownTable([headings, ...rows])}`;
}

/** The methods page, with its tables as the registry has them now. */
export function methodsPage(): string {
  compile("native", "stillmap");
  const json = execFileSync(path.join(ROOT, "build/native/stillmap"), ["methods", "--json"], { encoding: "utf8" });
  const methods: MethodInfo[] = JSON.parse(json);
  const page = fs.readFileSync(METHODS_PAGE, "utf8");
  return methods.reduce((text, method) => withSection(text, method.name, section(method)), page);
}

export function checkMethodsPage(): void {
  if (methodsPage() !== fs.readFileSync(METHODS_PAGE, "utf8"))
    throw new Error("docs/methods.md is stale: npm run docs");
}
