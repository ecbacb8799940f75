// The types of wasm/bindings, and how to start the module.
import { type Failure, messageOf, StillmapError } from "../errors.ts";
import type * as T from "../index.ts";
import type { Catalogue, CoreQuery, CoreRecipe, CoreRequest, CoreSettings } from "../protocol.ts";
import type { Explanation, Scores, Summary } from "../reports.ts";
import type { ContainerBindings } from "./container-bindings.ts";
import type { StreamBindings } from "./streams.ts";

export interface Handle {
  delete(): void;
}

type Output = readonly (readonly [path: string, content: Blob])[];

type Step<Result> =
  | { readonly state: "working"; readonly output: Output; readonly wanted: string[]; readonly progress: T.Progress }
  | { readonly state: "done"; readonly output: Output; readonly result: Result }
  | ({ readonly state: "failed" } & Failure);

export interface Job<Result> extends Handle {
  step(supplied: readonly Uint8Array[]): Step<Result>;
}

export type Workspace = Handle;
type ThreadPool = Handle;

/** The bindings that take plain values alone. */
export interface Checks {
  catalogue(): Catalogue;
  checkRequest(request: CoreRequest): Summary["parameters"];
  checkSimulation(options: T.SimulationOptions): Required<T.SimulationOptions>;
}

/** The bindings that take a workspace, then these arguments. */
export interface Queries {
  describe(): T.SceneInfo;
  boxes(): T.ScanBoxes[];
  run(recipe: CoreRecipe): T.RunResult;
  summarise(recipe: CoreRecipe): Summary;
  assess(recipe: CoreRecipe): Summary;
  explain(recipe: CoreRecipe, point: number): Explanation;
  saveModel(request: CoreRequest): Uint8Array<ArrayBuffer>;
  background(request: CoreRequest): T.Background;
  score(labels: Uint8Array): Scores;
  planExport(request: T.ExportRequest): T.ExportPlan;
  sample(query: CoreQuery<T.SampleQuery>): T.Sample;
  rangeImage(query: CoreQuery<T.RangeImageQuery>): T.RangeImage;
}

type Untyped = (...values: readonly unknown[]) => Job<unknown>;

interface Bindings extends Record<keyof Checks | keyof Queries, Untyped> {
  ThreadPool: new (threads: number) => ThreadPool;
  simulate(pool: ThreadPool, options: T.SimulationOptions): Job<undefined>;
  open(
    pool: ThreadPool,
    files: readonly { path: string; size: number }[],
    options: T.LoadOptions & { hand_picked: boolean; max_points: number },
    evidenceBytes: number,
  ): Job<Workspace>;
  describeFiles(
    files: readonly { path: string; size: number }[],
    options: T.LoadOptions & { hand_picked: boolean; max_points: number },
  ): Job<T.SideFileInfo | null>;
  exportFiles(workspace: Workspace, labels: Uint8Array, request: T.ExportRequest): Job<string[]>;
}

export interface Core {
  readonly bindings: Bindings & ContainerBindings & StreamBindings;
  readonly pool: ThreadPool;
  readonly memory: WebAssembly.Memory;
  readonly evidenceBytes: number;
}

const PAGE_BYTES = 2 ** 16;
const INITIAL_BYTES = 32 * 2 ** 20; // as in wasm/CMakeLists.txt

/** About 600 MB of the full heap. */
const EVIDENCE_SHARE = 0.14;

export async function startCore({ script, wasm, sharedMemory, threads, memoryLimit }: CoreSettings): Promise<Core> {
  try {
    const memory = new WebAssembly.Memory({
      initial: INITIAL_BYTES / PAGE_BYTES,
      maximum: Math.floor(memoryLimit / PAGE_BYTES),
      shared: sharedMemory,
    });
    // The script is loaded as it was written, past any bundler, because each thread loads it again.
    const module: { default(options: object): Promise<Core["bindings"]> } = await import(
      /* @vite-ignore */ /* webpackIgnore: true */ script
    );
    const bindings = await module.default({
      wasmMemory: memory,
      helperThreads: threads - 1,
      locateFile: () => wasm,
      mainScriptUrlOrBlob: script.startsWith("file:") ? undefined : script,
    });
    const evidenceBytes = Math.floor(memoryLimit * EVIDENCE_SHARE);
    return { bindings, pool: new bindings.ThreadPool(threads), memory, evidenceBytes };
  } catch (error) {
    throw new StillmapError(
      "unsupported",
      `The core, which needs WebAssembly SIMD, did not start: ${messageOf(error)}`,
    );
  }
}
