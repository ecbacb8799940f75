/**
 * `input`: the data cannot be used. `usage`: the request is wrong whatever the data. `unsupported`: this runtime
 * cannot run the core. After `memory` or `crash`, the next call starts a new worker and opens the scene again.
 */
export type ErrorKind = "input" | "usage" | "unsupported" | "memory" | "crash";

/** The message is a sentence for the user. */
export class StillmapError extends Error {
  override readonly name = "StillmapError";
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
