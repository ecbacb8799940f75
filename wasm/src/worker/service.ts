import { type Endpoint, expose, type Remote, transfer, wrap } from "comlink";
import type { BagInfo } from "../bag-types.ts";
import { messageOf, StillmapError } from "../errors.ts";
import type * as T from "../index.ts";
import type { CoreSettings, Exported, Host, Reply, SceneSource } from "../protocol.ts";
import type { StreamResult, StreamSummary } from "../stream-types.ts";
import type { OpenedBag } from "./bags/bag.ts";
import { exportFile, filesToExport } from "./bags/export.ts";
import { type Checks, type Core, type Queries, startCore, type Workspace } from "./core.ts";
import { openBagIn, openInputs, readables } from "./inputs/inputs.ts";
import { drive, type Files, type JobContext, type WorkerPlatform } from "./jobs.ts";
import { checkSimulationSize, MAX_POINTS } from "./limits.ts";
import { type ScanFacts, type StreamRequest, Streams } from "./streams.ts";
import { Turns } from "./turns.ts";

interface OpenScene {
  readonly workspace: Workspace;
  readonly files: Files;
  readonly bag?: BagInfo;
}

/** The buffers of the typed arrays in a result, which move to the host without a copy. */
const buffersOf = (value: unknown): ArrayBuffer[] =>
  ArrayBuffer.isView(value)
    ? [value.buffer as ArrayBuffer]
    : Object.values(value ?? {}).flatMap((field) => (ArrayBuffer.isView(field) ? [field.buffer as ArrayBuffer] : []));

async function openScene(core: Core, source: SceneSource, context: JobContext): Promise<OpenScene> {
  const { files, options, bag } = await openInputs(core, source, context);
  const entries = Array.from(files, ([path, { size }]) => ({ path, size }));
  const hand_picked = entries.every(({ path }) => !path.includes("/"));
  const job = core.bindings.open(
    core.pool,
    entries,
    { ...options, hand_picked, max_points: MAX_POINTS },
    core.evidenceBytes,
  );
  return { workspace: (await drive(job, context, files)).result, files, bag };
}

/** What the host can call. `call` names a call for `cancel` and for progress, and `scene` is a source's id. */
export class Service {
  readonly #platform: WorkerPlatform;
  readonly #host: Remote<Host>;
  readonly #turns = new Turns();
  readonly #calls = new Map<number, AbortController>();
  readonly #scenes = new Map<number, Promise<OpenScene>>();
  readonly #bags = new Map<number, Promise<OpenedBag>>();
  readonly #streams = new Streams();
  #core: Promise<Core> | undefined;

  constructor(platform: WorkerPlatform, endpoint: Endpoint) {
    this.#platform = platform;
    this.#host = wrap<Host>(endpoint);
    expose(this, endpoint);
  }

  /** `inherited` is the scene of the worker that this one replaces. Failures reach the calls that follow. */
  start(settings: CoreSettings, inherited?: SceneSource): void {
    this.#core = startCore(settings);
    this.#core.catch(() => {});
    if (!inherited) return;
    const context = { platform: this.#platform, signal: new AbortController().signal, report() {} };
    const scene = this.#core.then((core) => openScene(core, inherited, context));
    scene.catch(() => {});
    this.#scenes.set(inherited.id, scene);
  }

  cancel(call: number): void {
    this.#calls.get(call)?.abort();
  }

  release(scene: number): void {
    this.#scenes.get(scene)?.then(
      ({ workspace }) => workspace.delete(),
      () => {},
    );
    this.#scenes.delete(scene);
    this.#bags.delete(scene);
    this.#streams.release(scene);
  }

  heapBytes(call: number): Promise<Reply<number>> {
    return this.#serve(call, async (core) => core.memory.buffer.byteLength);
  }

  check(call: number, name: keyof Checks, values: readonly unknown[]): Promise<Reply<unknown>> {
    return this.#serve(call, async (core, context) => (await drive(core.bindings[name](...values), context)).result);
  }

  simulate(call: number, options: T.SimulationOptions): Promise<Reply<T.InputFile[]>> {
    return this.#serve(call, async ({ bindings, pool }, context) => {
      return (await drive(bindings.simulate(pool, options), { ...context, watch: checkSimulationSize })).written;
    });
  }

  open(call: number, source: SceneSource): Promise<Reply<T.SceneInfo>> {
    return this.#serve(call, async (core, context) => {
      context.signal.throwIfAborted();
      const scene = openScene(core, source, context);
      this.#scenes.set(source.id, scene);
      const { workspace, bag } = await scene;
      const info = (await drive(core.bindings.describe(workspace), context)).result as T.SceneInfo;
      return bag ? { ...info, bag, warnings: [...bag.warnings, ...info.warnings] } : info;
    });
  }

  /** Keeps the bag open under the source's id, until that is released. */
  openBag(call: number, source: SceneSource): Promise<Reply<{ info: BagInfo; files: number }>> {
    return this.#serve(call, async (core, context) => {
      context.signal.throwIfAborted();
      const opening = openBagIn(core, source, context);
      this.#bags.set(source.id, opening);
      const bag = await opening;
      return { info: bag.info, files: filesToExport(bag).length };
    });
  }

  exportFromBag(call: number, bag: number, index: number): Promise<Reply<{ path: string; content: Blob }>> {
    return this.#serve(call, async (core, context) => {
      const opened = await this.#bags.get(bag);
      if (!opened) throw new StillmapError("usage", "The worker was replaced while the bag was being exported.");
      return exportFile(core, opened, index, context);
    });
  }

  inspect(call: number, given: readonly T.InputFile[]): Promise<Reply<T.SideFileInfo | null>> {
    return this.#serve(call, async (core, context) => {
      const entries = given.map(({ path, content }) => ({ path, size: content.size }));
      const job = core.bindings.describeFiles(entries, { hand_picked: true, max_points: MAX_POINTS });
      return (await drive(job, context, readables(core, given))).result;
    });
  }

  query(call: number, scene: number, name: keyof Queries, values: readonly unknown[]): Promise<Reply<unknown>> {
    return this.#serve(call, async (core, context) => {
      const { workspace, files } = await this.#find(scene);
      const job = core.bindings[name](workspace, ...values);
      const isPicture = name === "sample" || name === "rangeImage";
      return (await this.#turns.take(context, isPicture, (paced) => drive(job, paced, files))).result;
    });
  }

  export(call: number, scene: number, labels: Uint8Array, request: T.ExportRequest): Promise<Reply<Exported>> {
    return this.#serve(call, async (core, context) => {
      const { workspace, files } = await this.#find(scene);
      const job = core.bindings.exportFiles(workspace, labels, request);
      const { result: warnings, written } = await drive(job, context, files);
      return { files: written, warnings };
    });
  }

  openStream(call: number, id: number, request: StreamRequest, model?: T.InputFile): Promise<Reply<void>> {
    return this.#serve(call, (core, context) => this.#streams.open(core, context, id, request, model));
  }

  pushScan(
    call: number,
    id: number,
    facts: ScanFacts,
    points: Float32Array | T.InputFile,
  ): Promise<Reply<StreamResult>> {
    return this.#serve(call, (core, context) => this.#streams.push(core, context, id, facts, points));
  }

  restartStream(call: number, id: number): Promise<Reply<undefined>> {
    return this.#serve(call, async ({ bindings }, context) => {
      return (await drive(bindings.restartStream(this.#streams.find(id)), context)).result;
    });
  }

  summariseStream(call: number, id: number): Promise<Reply<StreamSummary>> {
    return this.#serve(call, async ({ bindings }, context) => {
      return (await drive(bindings.summariseStream(this.#streams.find(id)), context)).result;
    });
  }

  #find(scene: number): Promise<OpenScene> {
    return this.#scenes.get(scene) ?? Promise.reject(new StillmapError("usage", "The scene has been replaced."));
  }

  async #serve<Value>(call: number, work: (core: Core, context: JobContext) => Promise<Value>): Promise<Reply<Value>> {
    const controller = new AbortController();
    this.#calls.set(call, controller);
    const report = (progress: T.Progress): void => void this.#host.report(call, progress);
    try {
      if (!this.#core) throw new Error("it was not started");
      const value = await work(await this.#core, { platform: this.#platform, signal: controller.signal, report });
      return transfer({ value }, buffersOf(value));
    } catch (error) {
      if (error instanceof StillmapError) return { kind: error.kind, message: error.message, excess: error.excess };
      return { kind: "crash", message: `The worker stopped: ${messageOf(error)}.` };
    } finally {
      this.#calls.delete(call);
    }
  }
}
