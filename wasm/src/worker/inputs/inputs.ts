// From the files that a user gave to those that the core reads. Each container's library loads when it is first met.
import type { BagInfo } from "../../bag-types.ts";
import { StillmapError } from "../../errors.ts";
import type { SceneSource } from "../../protocol.ts";
import type { InputFile, LoadOptions } from "../../types.ts";
import type { OpenedBag } from "../bags/bag.ts";
import type { Core } from "../core.ts";
import type { Files, JobContext } from "../jobs.ts";
import { blaming, type Entry, folderOf, hasText, nameOf, plainEntry, type Readable } from "./entry.ts";

const ZIP = /\.zip$/i;
const BAG = /\.(bag(\.active)?|(mcap|db3)(\.zstd)?)$/i;
const CLOUD = /\.(pcd|ply|las|laz|bin|npy|feather|arrow|xyz|pts|asc|cdr)$/i;

const isHidden = (path: string): boolean => nameOf(path).startsWith(".") || path.includes("__MACOSX/");

/** Those of one kind, less any that merely lie in a folder that has scans of its own. */
function containersAmong(entries: readonly Entry[], kind: RegExp): Entry[] {
  const visible = entries.filter(({ path }) => !isHidden(path));
  const hasScans = visible.filter(({ path }) => CLOUD.test(path)).length > 1;
  const hasOwn = hasScans || (kind === ZIP && visible.some(({ path }) => BAG.test(path)));
  return visible.filter(({ path }) => kind.test(path) && !(hasOwn && folderOf(path)));
}

async function listEntries({ files }: SceneSource, context: JobContext): Promise<Entry[]> {
  const distinct = new Map(files.map((file) => [file.path, file.content]));
  const given = files
    .filter(({ path, content }) => distinct.get(path) !== content)
    .map(({ path, content }) => plainEntry(path, content))
    .concat(Array.from(distinct, ([path, content]) => plainEntry(path, content)));
  const zips = containersAmong(given, ZIP);
  const unzipped = zips.length > 0 ? await (await import("../codecs/zip.ts")).listZips(zips, context) : [];
  const entries = given.filter((entry) => !zips.includes(entry)).concat(unzipped);
  const paths = new Set<string>();
  for (const { path } of entries) {
    if (paths.has(path)) throw new StillmapError("input", `Two of the files are called ${path}; give their folders.`);
    paths.add(path);
  }
  return entries;
}

/** Plain LAS for LAZ, and packed columns for Feather. Like the native host, this goes by content. */
const unpacking = (core: Core, entry: Entry): Readable => ({
  size: entry.size,
  read: (context) => entry.read(context),
  async unpack(bytes, context) {
    if (hasText(bytes, "LASF") && (bytes[104] ?? 0) >= 64) {
      return (await import("../codecs/laz.ts")).unpackLaz(core, entry.path, bytes, context);
    }
    if (!hasText(bytes, "ARROW1")) return bytes;
    const { unpackFeather } = await import("../codecs/feather.ts");
    return blaming(entry.path, () => unpackFeather(bytes));
  },
});

/** These very files, with no zip or bag opened. */
export const readables = (core: Core, files: readonly InputFile[]): Files =>
  new Map(files.map(({ path, content }) => [path, unpacking(core, plainEntry(path, content))]));

export async function openBagIn(core: Core, source: SceneSource, context: JobContext): Promise<OpenedBag> {
  const entries = await listEntries(source, context);
  const parts = entries.filter(({ path }) => BAG.test(path) && !isHidden(path));
  if (parts.length === 0) throw new StillmapError("input", "There is no .bag, .mcap or .db3 among the files.");
  return (await import("../bags/bag.ts")).openBag(core, parts, entries, source.options, context);
}

export interface Inputs {
  readonly files: Files;
  readonly options: LoadOptions;
  readonly bag?: BagInfo;
}

/** A zip stands for its folder, and a bag for a folder of messages with their poses. */
export async function openInputs(core: Core, source: SceneSource, context: JobContext): Promise<Inputs> {
  const { options } = source;
  const entries = await listEntries(source, context);
  const filesOf = (some: readonly Entry[]): [string, Readable][] =>
    some.map((entry) => [entry.path, unpacking(core, entry)]);
  const parts = containersAmong(entries, BAG);
  if (parts.length === 0) return { files: new Map(filesOf(entries)), options };

  const { openBag, sceneOfBag } = await import("../bags/bag.ts");
  const opened = await openBag(
    core,
    parts,
    entries,
    options.poses ? { ...options, pose_source: "none" } : options,
    context,
  );
  const { companions, ...scene } = sceneOfBag(
    opened,
    entries.filter(({ path }) => !BAG.test(path) && !isHidden(path)),
    options,
  );
  return { ...scene, files: new Map([...opened.files, ...filesOf(companions)]) };
}
