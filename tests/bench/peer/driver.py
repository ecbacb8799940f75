"""Times one case of dynamic-object-removal on a KITTI-style folder, through its public functions only.

Writes a byte for each point to the output, 1 if removed, and prints the best time and the peak memory as JSON. Reading
the files and moving the points into the map frame are not timed.
"""

import argparse
import csv
import json
import resource
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import dynamic_object_removal as peer
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
Scan = tuple[Array, Array]  # points and origin, in the map frame

PATIENCE_SECONDS = 5  # a longer run is steady enough not to be repeated


@dataclass
class Data:
    local: list[Array]
    boxes: list[list[peer.DetectionBox]]
    scans: list[Scan]
    map: Array
    query: Scan
    workers: int


def read_points(path: Path) -> Array:
    return np.fromfile(path, np.float32).reshape(-1, 4)[:, :3].astype(np.float64)


def read_boxes(path: Path, scans: int) -> list[list[peer.DetectionBox]]:
    boxes: list[list[peer.DetectionBox]] = [[] for _ in range(scans)]
    for row in csv.DictReader(path.read_text().splitlines() if path.exists() else []):
        values = np.array([float(row[key]) for key in ("x", "y", "z", "length", "width", "height")])
        boxes[int(row["frame"])].append(peer.DetectionBox(values[:3], values[3:], float(row["yaw"])))
    return boxes


def read_data(folder: Path, map_file: Path | None, query: int, workers: int) -> Data:
    local = [read_points(path) for path in sorted(folder.glob("velodyne/*.bin"))]
    poses = np.loadtxt(folder / "poses.txt").reshape(-1, 3, 4)
    scans = [(points @ pose[:, :3].T + pose[:, 3], pose[:, 3]) for points, pose in zip(local, poses, strict=True)]
    whole = read_points(map_file) if map_file else np.concatenate([points for points, _ in scans])
    boxes = read_boxes(folder / "boxes.csv", len(local))
    return Data(local, boxes, scans, whole, scans[query], workers)


def temporal(data: Data, *, online: bool, **gate: float) -> Mask:
    """On a map, the filter's window holds every scan, and a first pass fills it."""
    window = {} if online else {"window_size": len(data.scans)}
    stream = peer.TemporalConsistencyFilter(**window, **gate)
    for _ in range(1 if online else 2):
        masks = [(stream.filter(points, origin) if gate else stream.filter(points))[1] for points, origin in data.scans]
    return np.concatenate(masks)


def box(data: Data) -> Mask:
    return np.concatenate([peer.remove_points_in_boxes(*pair)[1] for pair in zip(data.local, data.boxes, strict=True)])


def range_online(data: Data) -> Mask:
    stream = peer.RangeImageGhostFilter()
    return np.concatenate([stream.filter(*scan)[1] for scan in data.scans])


def range_scan_ratio(data: Data) -> Mask:
    _, kept = peer.clean_map_by_visibility(
        data.map, data.scans, h_res_deg=2.5, v_res_deg=2.5, min_see_through=3, max_surface_hits=5
    )
    return kept | peer.clean_map_by_scan_ratio(data.map, data.scans)[1]


LOOSE_GATE = {"visibility": True, "visibility_fraction": 0.3, "visibility_min_hits": 1}

# Each gives the points that are kept.
CASES: dict[str, Callable[[Data], Mask]] = {
    "box": box,
    "temporal": lambda data: temporal(data, online=False),
    "temporal-online": lambda data: temporal(data, online=True),
    "temporal-gate": lambda data: temporal(data, online=False, visibility=True),
    "temporal-gate-online": lambda data: temporal(data, online=True, visibility=True),
    "temporal-loose-gate": lambda data: temporal(data, online=False, **LOOSE_GATE),
    "temporal-loose-gate-online": lambda data: temporal(data, online=True, **LOOSE_GATE),
    "range": lambda data: peer.clean_map_by_visibility(data.map, data.scans)[1],
    "range-online": range_online,
    "range-single": lambda data: peer.remove_ghost_by_range_image(data.map, *data.query)[1],
    "scan-ratio": lambda data: peer.clean_map_by_scan_ratio(data.map, data.scans)[1],
    "scan-ratio-single": lambda data: peer.remove_dynamic_by_scan_ratio(data.map, *data.query)[1],
    "range-scan-ratio": range_scan_ratio,
    "fusion": lambda data: peer.clean_map_by_fusion(data.map, data.scans, workers=data.workers)[1],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", choices=CASES)
    parser.add_argument("folder", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--map", type=Path, help="a cloud to be judged in place of the scans' own points")
    parser.add_argument("--query", type=int, default=0, help="the scan that judges, in the single cases")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=1)
    args = parser.parse_args()

    data = read_data(args.folder, args.map, args.query, args.workers)
    seconds: list[float] = []
    while len(seconds) < args.repeats and sum(seconds) < PATIENCE_SECONDS:
        start = time.perf_counter()
        kept = CASES[args.case](data)
        seconds.append(time.perf_counter() - start)
    (~kept).astype(np.uint8).tofile(args.output)
    peak_kib = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print(json.dumps({"computeMs": 1000 * min(seconds), "peakBytes": 1024 * peak_kib}))


if __name__ == "__main__":
    main()
