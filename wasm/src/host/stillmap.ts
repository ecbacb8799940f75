import type { Remote } from "comlink";
import type { BagInfo, BagOptions } from "../bag-types.ts";
import { StillmapError } from "../errors.ts";
import type * as T from "../index.ts";
import type { Catalogue, CoreSettings, Reply, SceneSource } from "../protocol.ts";
import type { Explanation, MethodInfo, Scores, Summary } from "../reports.ts";
import type { ScanStream, StreamOptions } from "../stream-types.ts";
import type { Checks, Queries } from "../worker/core.ts";
import type { Service } from "../worker/service.ts";
import { Connection, type Platform } from "./connection.ts";
import { toCoreQuery, toCoreRecipe, toCoreRequest, withPath } from "./request.ts";
import { chooseSettings } from "./settings.ts";
import { openStream } from "./stream.ts";

type Send<Value> = (service: Remote<Service>, call: number) => Promise<Reply<Value>>;

/** The core in a worker, with one scene open at a time. Calls may overlap, and then take turns. */
export class Stillmap {
  readonly methods: readonly MethodInfo[];
  readonly simulator: T.SimulatorInfo;
  readonly exportFormats: readonly T.ExportFormat[];
  readonly threads: number;
  readonly #connect: () => Connection;
  readonly #settings: CoreSettings;
  #connection: Connection;
  #scene: { readonly source: SceneSource; readonly info: T.SceneInfo } | undefined;
  #loading: AbortController | undefined;
  #loads = 0;
  #closed = false;

  /** @internal */
  static async start(platform: Platform, options: T.StillmapOptions): Promise<Stillmap> {
    const settings = chooseSettings(platform, options);
    const connect = (): Connection => new Connection(platform, options.onCrash);
    const connection = connect();
    void connection.service.start(settings);
    const catalogue = await connection.call((call) => connection.service.check(call, "catalogue", []));
    return new Stillmap(connect, settings, connection, catalogue as Catalogue);
  }

  private constructor(connect: () => Connection, settings: CoreSettings, connection: Connection, catalogue: Catalogue) {
    this.methods = catalogue.methods;
    this.simulator = catalogue.simulator;
    this.exportFormats = catalogue.export_formats;
    this.threads = settings.threads;
    this.#connect = connect;
    this.#settings = settings;
    this.#connection = connection;
  }

  get scene(): T.SceneInfo | undefined {
    return this.#scene?.info;
  }

  /** Opens files as the scene. If that fails or is aborted, the present scene stays. A later load aborts this one. */
  load(files: Iterable<T.InputFile | File>, options: T.LoadOptions & T.CallOptions = {}): Promise<T.SceneInfo> {
    const { signal, onProgress, ...opening } = options;
    return this.#open(Array.from(files, withPath), opening, this.#beginLoad({ signal, onProgress }));
  }

  /** Describes files that `load` refuses because they hold poses, boxes or the like, and no scans. Otherwise null. */
  inspect(files: Iterable<T.InputFile | File>, options?: T.CallOptions): Promise<T.SideFileInfo | null> {
    return this.#call((service, call) => service.inspect(call, Array.from(files, withPath)), options);
  }

  /** A bag's topics and pose sources, whatever its size. The scene stays as it is. */
  async describeBag(files: Iterable<T.InputFile | File>, options: BagOptions & T.CallOptions = {}): Promise<BagInfo> {
    const id = ++this.#loads;
    try {
      return (await this.#openBag(id, files, options)).info;
    } finally {
      void this.#connection.service.release(id);
    }
  }

  /** A bag of any size as a folder of scans and poses, one file at a time. The scene stays as it is. */
  async *exportBag(
    files: Iterable<T.InputFile | File>,
    options: BagOptions & T.CallOptions & { readonly onWarning?: (sentence: string) => void } = {},
  ): AsyncGenerator<{ path: string; content: Blob }> {
    const id = ++this.#loads;
    try {
      const bag = await this.#openBag(id, files, options);
      for (const sentence of bag.info.warnings) options.onWarning?.(sentence);
      for (let index = 0; index < bag.files; index++) {
        options.onProgress?.({ stage: "Exporting the bag", fraction: index / bag.files });
        yield await this.#call((service, call) => service.exportFromBag(call, id, index), options);
      }
    } finally {
      void this.#connection.service.release(id);
    }
  }

  /** Generates a labelled sequence, and loads it, with a saved `model` if one is given. */
  async simulate(
    simulation: T.SimulationOptions,
    options: { readonly model?: T.InputFile | File } & Pick<T.LoadOptions, "refine" | "export_refined"> &
      T.CallOptions = {},
  ): Promise<T.SceneInfo> {
    const scene = this.simulator.scenes.find(({ name }) => name === simulation.scene);
    const load = this.#beginLoad(options);
    const files = await this.#call((service, call) => service.simulate(call, simulation), load);
    if (options.model) files.push(withPath(options.model));
    const { refine, export_refined } = options;
    return this.#open(files, { poses: scene?.fixed && !scene.rig ? "fixed" : undefined, refine, export_refined }, load);
  }

  /** Labels scans one by one as they arrive. It needs no scene, and leaves the open one as it is. */
  stream(options: StreamOptions = {}): Promise<ScanStream> {
    return openStream(this.#connected(), ++this.#loads, options);
  }

  /** The parameters that a request names a method with, `auto` ones unresolved. Rejects if it is wrong for any data. */
  checkRequest(request: T.RunRequest & { readonly method: string }): Promise<Summary["parameters"]> {
    return this.#check("checkRequest", [toCoreRequest(request)]);
  }

  /** The options with the scene's defaults filled in. Rejects if the simulator would. */
  checkSimulation(simulation: T.SimulationOptions): Promise<Required<T.SimulationOptions>> {
    return this.#check("checkSimulation", [simulation]);
  }

  /** Labels every point. Evidence is kept, so a request that changes only thresholds is quick. */
  run(request: T.MaskRequest = {}, options?: T.CallOptions): Promise<T.RunResult> {
    return this.#query("run", [toCoreRecipe(request)], options);
  }

  /** A run's summary without its labels, as for one step of a sweep. */
  summarise(request: T.MaskRequest = {}, options?: T.CallOptions): Promise<Summary> {
    return this.#query("summarise", [toCoreRecipe(request)], options);
  }

  /** A summary to rank a method by: timed from nothing, and with `map_scores` if there is ground truth. */
  assess(request: T.MaskRequest = {}, options?: T.CallOptions): Promise<Summary> {
    return this.#query("assess", [toCoreRecipe(request)], options);
  }

  /** Why that request keeps or removes a point, which is counted in input order through all scans. */
  explain(request: T.MaskRequest, point: number, options?: T.CallOptions): Promise<Explanation> {
    return this.#query("explain", [toCoreRecipe(request), point], options);
  }

  /** The background model that the request uses, as a file. Name it `*.gdg`, and load it with later scans. */
  async saveModel(request: T.RunRequest = {}, options?: T.CallOptions): Promise<Blob> {
    return new Blob([await this.#query("saveModel", [toCoreRequest(request)], options)]);
  }

  /** The cells of that model, to draw. */
  background(request: T.RunRequest = {}, options?: T.CallOptions): Promise<T.Background> {
    return this.#query("background", [toCoreRequest(request)], options);
  }

  /** The boxes that came with each cloud of the timeline. */
  boxes(options?: T.CallOptions): Promise<T.ScanBoxes[]> {
    return this.#query("boxes", [], options);
  }

  /** Any labels against the scene's ground truth. */
  score(labels: Uint8Array, options?: T.CallOptions): Promise<Scores> {
    return this.#query("score", [labels], options);
  }

  /** What an export would write and lose, at once. Rejects one that the format cannot do, such as UTM as `bin`. */
  planExport(request: T.ExportRequest = {}, options?: T.CallOptions): Promise<T.ExportPlan> {
    return this.#query("planExport", [request], options);
  }

  /** The map, the scans or the labels, as the files that `planExport` names. */
  async exportFiles(labels: Uint8Array, options: T.ExportOptions & T.CallOptions = {}): Promise<T.OutputFile[]> {
    const { content, points, format, voxel } = options;
    const { files, warnings } = await this.#call(
      (service, call) => service.export(call, this.#sceneId, labels, { content, points, format, voxel }),
      options,
    );
    for (const sentence of warnings) options.onWarning?.(sentence);
    return files;
  }

  /** The kept or removed points as one cloud in the map frame, with every field of the input. */
  async export(labels: Uint8Array, options: Omit<T.ExportOptions, "content"> & T.CallOptions = {}): Promise<Blob> {
    const files = await this.exportFiles(labels, { ...options, content: "map" });
    return new Blob(files.map(({ content }) => content));
  }

  /** Points to draw: those in view, spread evenly on the screen, within a budget. */
  sample(query: T.SampleQuery, options?: T.CallOptions): Promise<T.Sample> {
    return this.#query("sample", [toCoreQuery(query)], options);
  }

  rangeImage(query: T.RangeImageQuery, options?: T.CallOptions): Promise<T.RangeImage> {
    return this.#query("rangeImage", [toCoreQuery(query)], options);
  }

  /** The size of the core's heap. It never shrinks, so this is also its peak. */
  heapBytes(): Promise<number> {
    return this.#call((service, call) => service.heapBytes(call));
  }

  /** Ends the worker and frees its memory. */
  close(): void {
    this.#closed = true;
    this.#connection.end(new StillmapError("usage", "This Stillmap has been closed."));
  }

  #openBag(
    id: number,
    files: Iterable<T.InputFile | File>,
    { topic, pose_source, ...rest }: BagOptions & T.CallOptions,
  ) {
    const source = { id, files: Array.from(files, withPath), options: { topic, pose_source } };
    return this.#call((service, call) => service.openBag(call, source), rest);
  }

  #beginLoad({ signal, onProgress }: T.CallOptions): T.CallOptions {
    this.#loading?.abort();
    this.#loading = new AbortController();
    return { onProgress, signal: AbortSignal.any([this.#loading.signal, ...(signal ? [signal] : [])]) };
  }

  async #open(files: readonly T.InputFile[], options: T.LoadOptions, load: T.CallOptions): Promise<T.SceneInfo> {
    const source = { id: ++this.#loads, files, options };
    let unwanted: SceneSource | undefined = source;
    try {
      const info = await this.#call((service, call) => service.open(call, source), load);
      unwanted = this.#scene?.source;
      this.#scene = { source, info };
      return info;
    } finally {
      if (unwanted) void this.#connection.service.release(unwanted.id);
    }
  }

  async #check<Name extends keyof Checks>(
    name: Name,
    values: Parameters<Checks[Name]>,
  ): Promise<ReturnType<Checks[Name]>> {
    return (await this.#call((service, call) => service.check(call, name, values))) as ReturnType<Checks[Name]>;
  }

  async #query<Name extends keyof Queries>(
    name: Name,
    values: Parameters<Queries[Name]>,
    options: T.CallOptions | undefined,
  ): Promise<ReturnType<Queries[Name]>> {
    const value = await this.#call((service, call) => service.query(call, this.#sceneId, name, values), options);
    return value as ReturnType<Queries[Name]>;
  }

  #connected(): Connection {
    if (this.#connection.ended && !this.#closed) {
      this.#connection = this.#connect();
      void this.#connection.service.start(this.#settings, this.#scene?.source);
    }
    return this.#connection;
  }

  #call<Value>(send: Send<Value>, options?: T.CallOptions): Promise<Value> {
    const connection = this.#connected();
    return connection.call((call) => send(connection.service, call), options);
  }

  get #sceneId(): number {
    if (!this.#scene) throw new StillmapError("usage", "Load or simulate a scene first.");
    return this.#scene.source.id;
  }
}
