import { folderOf, type Readable } from "./entry.ts";

type Sizes = ReadonlyMap<string, Pick<Readable, "size">>;

const AHEAD_BYTES = 16e6;
const AHEAD_FILES = 32;

const successors = new WeakMap<Sizes, ReadonlyMap<string, string>>();

/** Shorter names come first, which puts numbers in order. */
function successorsAmong(files: Sizes): ReadonlyMap<string, string> {
  const paths = [...files.keys()].sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  const next = new Map<string, string>();
  for (const [index, path] of paths.entries()) {
    const after = paths[index + 1];
    if (after !== undefined && folderOf(after) === folderOf(path)) next.set(path, after);
  }
  successors.set(files, next);
  return next;
}

/** Once a job goes through a folder in order, its next files are read while it works on these. */
export class ReadAhead {
  readonly #files: Sizes;
  readonly #read: (path: string) => Promise<Uint8Array>;
  readonly #started = new Map<string, Promise<Uint8Array>>();
  #expected: string | undefined;

  constructor(files: Sizes, read: (path: string) => Promise<Uint8Array>) {
    this.#files = files;
    this.#read = read;
  }

  async take(paths: readonly string[]): Promise<Uint8Array[]> {
    const last = paths.at(-1);
    if (last === undefined) return [];
    const contents = paths.map((path) => this.#started.get(path) ?? this.#read(path));
    const inOrder = paths[0] === this.#expected;
    if (!inOrder) this.#started.clear();
    for (const path of paths) this.#started.delete(path);

    const next = successors.get(this.#files) ?? successorsAmong(this.#files);
    this.#expected = next.get(last);
    let bytes = 0;
    for (let path = this.#expected; inOrder && path !== undefined; path = next.get(path)) {
      bytes += this.#files.get(path)?.size ?? 0;
      if (bytes > AHEAD_BYTES || this.#started.size >= AHEAD_FILES) break;
      if (this.#started.has(path)) continue;
      const content = this.#read(path);
      content.catch(() => {}); // it is a failure only if the job asks for the file
      this.#started.set(path, content);
    }
    return Promise.all(contents);
  }
}
