import { messageOf, StillmapError } from "../../errors.ts";
import type { JobContext } from "../jobs.ts";
import type { Content, FileAccess } from "./platform.ts";

/** A file that a job can ask for. */
export interface Readable {
  readonly size: number;
  read(context: JobContext): Promise<Uint8Array>;
  /** Turns what was read into what the core takes. It is slow and needs room, so it is never done ahead. */
  unpack?(stored: Uint8Array, context: JobContext): Promise<Uint8Array>;
}

/** A file that the user gave, by itself or in a zip. */
export interface Entry extends Readable {
  readonly path: string;
  /** To read parts of. */
  open(context: JobContext): Promise<Content>;
}

/** What is wrong with a container, to follow its name. */
export class Refusal extends Error {}

/** Puts the file's name in front of a refusal. Whatever else a container's library throws means damage. */
export async function blaming<Value>(path: string, work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof StillmapError) throw error;
    const cause = error instanceof Refusal ? error.message : `the file is damaged (${messageOf(error).slice(0, 120)}).`;
    throw new StillmapError("input", `${path}: ${cause}`);
  }
}

/** Refuses a part that passes the end of the file, before any memory is set aside for it. */
export async function readPart(
  files: FileAccess,
  content: Content,
  offset: number,
  length: number,
): Promise<Uint8Array> {
  if (!(offset >= 0 && length >= 0 && offset + length <= content.size)) {
    throw new Refusal(`the file refers to byte ${offset + length}, but ends at byte ${content.size}.`);
  }
  try {
    return await files.read(content, offset, length);
  } catch (error) {
    throw new Refusal(`the file cannot be read (${messageOf(error)}).`);
  }
}

export const plainEntry = (path: string, content: Content): Entry => ({
  path,
  size: content.size,
  read: ({ platform }) => platform.read(content, 0, content.size),
  open: async () => content,
});

export const hasText = (bytes: Uint8Array, text: string, offset = 0): boolean =>
  Array.from(text).every((letter, index) => bytes[offset + index] === letter.charCodeAt(0));

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** With its last slash, or empty for a bare name. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
