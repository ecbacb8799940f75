// What the library takes and gives, beside the reports. Keys that pass through the core keep its snake_case.
import type { BagInfo, BagOptions } from "./bag-types.ts";
import type { PoseReading, PoseReport } from "./pose-types.ts";
import type { Mode, ParameterValue, Summary, Vector3 } from "./reports.ts";

export interface StillmapOptions {
  /** The default is the number of cores, up to 8. The single-threaded build always uses 1. */
  readonly threads?: number;
  /**
   * The default is `threads` where memory can be shared, otherwise `single`. A URL names the script of another
   * threaded build, with its `.wasm` beside it.
   */
  readonly build?: "threads" | "single" | URL;
  /** The most that the core may hold, in bytes. The default, and the most that WebAssembly allows, is 4 GiB. */
  readonly memoryLimit?: number;
  /** Hears of a worker that crashed or ran out of memory, even while idle. The next call starts another. */
  readonly onCrash?: (error: Error) => void;
}

export interface Progress {
  readonly stage: string;
  /** Of this stage, from 0 to 1. */
  readonly fraction: number;
}

export interface CallOptions {
  /** Aborting rejects the call at once with the signal's reason, and stops the work at its next step. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** Node only: see `filesIn`. */
export interface DiskFile {
  readonly location: string;
  readonly size: number;
}

export interface InputFile {
  /** With `/` between folders, which is how a layout is recognised. */
  readonly path: string;
  readonly content: Blob | DiskFile;
}

/** From the first index up to, but without, the second. */
export type IndexRange = readonly [number, number];

export type TruthKind = "labels" | "gt-cloud" | "boxes";

/** A file is named by its `path`. */
export interface LoadOptions extends BagOptions {
  /** One of `SceneInfo.layouts`, in place of the one that is recognised. */
  readonly layout?: string;
  /** The frame that the scans are stored in. Judged from the layout and the points if absent. */
  readonly point_frame?: "sensor" | "map";
  /** One of `SceneInfo.sequences`. */
  readonly sequence?: string;
  /** What the columns of a pose file without a header are. Judged from the file if absent. */
  readonly pose_format?: "kitti" | "tum" | "tum-wxyz" | "xyzw" | "wxyz" | "fast-lio";
  /** A KITTI calibration file, or `none` to take the poses as the LiDAR's. Looked for if absent. */
  readonly calibration?: string;
  /** Where ground truth comes from. The first of these that is there, if absent. */
  readonly truth?: TruthKind | "none";
  /**
   * A file, `fixed` for a sensor that stands still, or `estimate`. Looked for if absent, and estimated if there are none
   * and the sensor moves.
   */
  readonly poses?: string;
  /** How to take the poses. The default, `auto`, is the reading that fits the scans. */
  readonly pose_reading?: PoseReading | "auto";
  /** Whether methods and the view use refined poses. With the default, `auto`, they do if the given ones are off. */
  readonly refine?: "auto" | "always" | "never";
  /** Places exported maps by the refined poses, not the given ones. */
  readonly export_refined?: boolean;
  /** Looked for if absent. */
  readonly boxes?: string;
  /** A cloud in the map frame, to be judged in place of the scans' own points. */
  readonly map?: string;
  readonly frames?: IndexRange;
  /** Takes one scan in this many, from the first of `frames`. */
  readonly every?: number;
}

export interface SimulatorInfo {
  readonly scenes: readonly {
    readonly name: string;
    readonly title: string;
    readonly group: string;
    readonly summary: string;
    /** Whether the sensor stands still. */
    readonly fixed: boolean;
    /** Whether there are several sensors. Such a scene takes no `sensor`. */
    readonly rig: boolean;
    readonly sensor: string;
    readonly scans: number;
  }[];
  readonly sensors: readonly { readonly name: string; readonly title: string }[];
}

export interface SimulationOptions {
  readonly scene: string;
  readonly sensor?: string;
  readonly seed?: number;
  readonly scans?: number;
  readonly range_noise?: number;
  readonly dropout?: number;
  readonly pose_noise?: number;
}

/** Poses, boxes, a calibration, times or labels that came with no scans. `points` counts rows. */
export interface SideFileInfo extends Pick<SceneInfo, "recognised" | "points" | "finite_points" | "min" | "max"> {
  readonly layout: "poses" | "boxes" | "calibration" | "times" | "labels";
  readonly missing: string;
  /** Of the LiDAR, for poses. */
  readonly first_position?: Vector3;
  readonly last_position?: Vector3;
}

/** What `stillmap info --json` prints, and what a viewer needs. */
export interface SceneInfo {
  /** Only if the scans came from a bag. */
  readonly bag?: BagInfo;
  readonly layout: string;
  /** Such as "SC-A-LOAM: 21 scans in the sensor frame; 21 of 3,179 poses used". */
  readonly recognised: string;
  /** Why these files cannot show what moved, and how to get some that can. Boxes can still crop them. */
  readonly missing: string | null;
  /** The layouts that fit the files, best first. */
  readonly layouts: readonly string[];
  /** Whether the scans are stored with their poses applied. */
  readonly in_map_frame: boolean;
  /** The pose file in use, and all the files that look like one. */
  readonly pose_file: string | null;
  readonly pose_files: readonly string[];
  /** Where the files hold several sequences: the one that is open, and all of them. */
  readonly sequence: string | null;
  readonly sequences: readonly string[];
  readonly truth: TruthKind | null;
  readonly simulated: boolean;
  readonly scans: number;
  readonly points: number;
  readonly finite_points: number;
  /** As stored, over the finite points. */
  readonly min: Vector3 | null;
  readonly max: Vector3 | null;
  readonly fields: readonly string[];
  /** The name or code of the coordinate reference system, if the files give one. */
  readonly crs?: string;
  readonly warnings: readonly string[];
  /** Whether poses were given. */
  readonly has_poses: boolean;
  readonly poses: PoseReport;
  readonly has_boxes: boolean;
  readonly has_labels: boolean;
  readonly has_intensity: boolean;
  /** What a request with no method runs, or null if that lacks something. A lone scan is taken to get boxes. */
  readonly default_method: string | null;
  /** For each method that cannot run on this scene, why. Only a run can tell that a sensor moves. */
  readonly lacking: Readonly<Record<string, string>>;
  /** The clouds that get labels, in order: the scans, unless a separate map was given. Stamps are seconds. */
  readonly timeline: readonly { readonly name: string; readonly points: number; readonly stamp: number }[];
  /** The part of the timeline at each moment: one scan, or one from each sensor of a rig. */
  readonly frame_scans: readonly IndexRange[];
  /** Where each scan's rays start, in the map frame. */
  readonly path: readonly Vector3[];
}

/** Upright, in the frame that its scan's points are stored in. */
export interface Box {
  readonly center: Vector3;
  /** Full length, width and height. */
  readonly size: Vector3;
  /** Radians, counter-clockwise about z. */
  readonly yaw: number;
  readonly label?: string;
  readonly track?: string;
}

export interface ScanBoxes {
  /** A column-major 4 x 4 matrix from the boxes' frame to the map's. */
  readonly pose: readonly number[];
  readonly boxes: readonly Box[];
}

/** What is left out gets the default that suits the scene. */
export interface RunRequest {
  readonly method?: string;
  readonly mode?: Mode;
  /** Later ones override earlier ones. */
  readonly presets?: readonly string[];
  /** These override the presets. Text is read as `--set` reads it. */
  readonly parameters?: Readonly<Record<string, ParameterValue | string>>;
  /** By scan, boxes to use in place of its own. */
  readonly boxes?: Readonly<Record<number, readonly Box[]>>;
}

/** One request, or the points that all of several remove, or those that any of them does. */
export type MaskRequest = RunRequest | { readonly and: readonly RunRequest[] } | { readonly or: readonly RunRequest[] };

export interface RunResult {
  readonly summary: Summary;
  /** 0 (kept) or 1 (removed) for each point, in input order. */
  readonly labels: Uint8Array;
  readonly removed_per_scan: Uint32Array;
  /** Moving points that were kept, and static ones that were removed. Both are empty without ground truth. */
  readonly missed_per_scan: Uint32Array;
  readonly wrong_per_scan: Uint32Array;
}

/** The cells of a background model. Heights are metres in the model's levelled frame. */
export interface Background {
  readonly cell_size: number;
  /** In the map frame. */
  readonly origin: Vector3;
  /** The grid's x, y and up, in the map frame. */
  readonly axes: readonly [Vector3, Vector3, Vector3];
  /** x, y, z of each cell's middle at its mean height, less the origin. */
  readonly positions: Float32Array;
  readonly means: Float32Array;
  readonly deviations: Float32Array;
  /** How many voxels of the cell the background fills. */
  readonly voxels: Float32Array;
}

export type Verdict = "kept" | "removed";
