import { messageOf, StillmapError } from "../errors.ts";
import type { Progress } from "../types.ts";
import type { Job } from "./core.ts";
import type { Readable } from "./inputs/entry.ts";
import type { FileAccess } from "./inputs/platform.ts";
import { ReadAhead } from "./inputs/read-ahead.ts";
import { checkFileSize } from "./limits.ts";

/** What differs between a browser's worker and Node's. */
export interface WorkerPlatform extends FileAccess {
  /** Resolves once the messages that are waiting have been handled. */
  pause(): Promise<void>;
}

export interface JobContext {
  readonly platform: WorkerPlatform;
  readonly signal: AbortSignal;
  report(progress: Progress): void;
  /** Sees how many bytes the job has written so far, and may throw to stop it. */
  watch?(written: number, progress: Progress): void;
}

export type Files = ReadonlyMap<string, Readable>;

const SLICE_MS = 10;
/** Each report makes a page draw itself again, which takes the processor from the job. */
const REPORT_MS = 250;

async function withFile(path: string, files: Files, use: (file: Readable) => Promise<Uint8Array>): Promise<Uint8Array> {
  const file = files.get(path);
  if (!file) throw new StillmapError("input", `${path} is not among the files given.`);
  checkFileSize(path, file.size);
  try {
    return await use(file);
  } catch (error) {
    if (error instanceof StillmapError) throw error;
    throw new StillmapError("input", `${path} cannot be read: ${messageOf(error)}`);
  }
}

/** Steps a job to its end and deletes it. It pauses every few milliseconds, for cancellation and for other jobs. */
export async function drive<Result>(
  job: Job<Result>,
  { platform, signal, report, watch }: JobContext,
  files: Files = new Map(),
): Promise<{ result: Result; written: { path: string; content: Blob }[] }> {
  const context = { platform, signal, report };
  const reader = new ReadAhead(files, (path) => withFile(path, files, (file) => file.read(context)));
  const unpack = (path: string, stored: Uint8Array): Promise<Uint8Array> =>
    withFile(path, files, async (file) => file.unpack?.(stored, context) ?? stored);
  const parts = new Map<string, Blob[]>();
  let bytesWritten = 0;
  let supplied: Uint8Array[] = [];
  let sliceStart = performance.now();
  let reported = Number.NEGATIVE_INFINITY;
  try {
    for (;;) {
      signal.throwIfAborted();
      const step = job.step(supplied);
      if (step.state === "failed") throw new StillmapError(step.kind, step.message, step.excess);
      for (const [path, content] of step.output) {
        if (!parts.has(path)) parts.set(path, []);
        parts.get(path)?.push(content);
        bytesWritten += content.size;
      }
      if (step.state === "done") {
        return {
          result: step.result,
          written: Array.from(parts, ([path, blobs]) => ({ path, content: new Blob(blobs) })),
        };
      }

      watch?.(bytesWritten, step.progress);
      const now = performance.now();
      if (step.progress.stage && now - reported >= REPORT_MS) {
        reported = now;
        report(step.progress);
      }
      const stored = await reader.take(step.wanted);
      supplied = await Promise.all(stored.map((bytes, index) => unpack(step.wanted[index] ?? "", bytes)));
      if (now - sliceStart >= SLICE_MS) {
        await platform.pause();
        sliceStart = performance.now();
      }
    }
  } finally {
    job.delete();
  }
}
