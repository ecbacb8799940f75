import type { Verdict } from "./types.ts";

export interface ExportFormat {
  /** What `format` takes, such as `las`. */
  readonly extension: string;
  readonly title: string;
}

export interface ExportRequest {
  /**
   * `map`, the default, is one cloud in the map frame. `scans` is a cloud for each scan, in the frame that it is stored
   * in. `labels` is a `.label` file for each scan, and takes none of the other options. `poses` is the refined
   * or estimated pose of each scan, as KITTI text or, with the format `tum`, as TUM.
   */
  readonly content?: "map" | "scans" | "labels" | "poses";
  /** The default is `kept`. */
  readonly points?: Verdict;
  /** A file extension. By default a map is `pcd`, and each scan keeps its own format. */
  readonly format?: string;
  /** Thins each cloud to its first point in each voxel of this size, in metres. */
  readonly voxel?: number;
}

export interface ExportPlan {
  readonly paths: readonly string[];
  /** A sentence for each thing that those files cannot hold. */
  readonly losses: readonly string[];
}

export interface ExportOptions extends ExportRequest {
  /** Gets each of the plan's losses. */
  readonly onWarning?: (sentence: string) => void;
}

export interface OutputFile {
  readonly path: string;
  readonly content: Blob;
}
