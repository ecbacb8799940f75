"""One cloud in each format, as the usual Python libraries write and read it."""

import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import laspy
import numpy as np
import pyarrow as pa
from plyfile import PlyData, PlyElement
from pyarrow import feather
from pypcd4 import Encoding, PointCloud
from rosbags import rosbag1, rosbag2
from rosbags.typesys import Stores, get_typestore

NAMES = ("x", "y", "z", "intensity")
POINTS_PER_MESSAGE = 120_000

Reader = Callable[[Path], np.ndarray]
Writer = Callable[[np.ndarray, Path], None]


@dataclass
class Sample:
    name: str
    write: Writer
    readers: dict[str, Reader] = field(default_factory=dict)
    share: int = 1  # slow formats get a part of the points
    is_native: bool = True


def write_pcd(encoding: Encoding, points: np.ndarray, path: Path) -> None:
    PointCloud.from_xyzi_points(points).save(path, encoding)
    with path.open("rb") as file:
        assert f"DATA {encoding.value}\n".encode() in file.read(400)


def write_ply(byte_order: str, points: np.ndarray, path: Path) -> None:
    vertices = np.rec.fromarrays(points.T, names=NAMES)
    PlyData([PlyElement.describe(vertices, "vertex")], byte_order=byte_order).write(path)


def write_text_ply(points: np.ndarray, path: Path) -> None:
    properties = "".join(f"property float {name}\n" for name in NAMES)
    header = f"ply\nformat ascii 1.0\nelement vertex {len(points)}\n{properties}end_header"
    np.savetxt(path, points, fmt="%.6g", header=header, comments="")


def write_csv(points: np.ndarray, path: Path) -> None:
    np.savetxt(path, points, fmt="%.3f", delimiter=",", header=",".join(NAMES), comments="")


def write_las(points: np.ndarray, path: Path) -> None:
    cloud = laspy.create(point_format=6, file_version="1.4")
    cloud.header.scales = [0.001] * 3
    cloud.header.offsets = [500_000, 4_000_000, 0]
    cloud.xyz = points[:, :3] + cloud.header.offsets
    cloud.intensity = points[:, 3] * 65535
    cloud.write(path)


def write_feather(points: np.ndarray, path: Path) -> None:
    feather.write_feather(pa.table(dict(zip(NAMES, points.T, strict=True))), path, compression="lz4")


def write_zip(points: np.ndarray, path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("kitti.bin", points.tobytes())


def write_bag(points: np.ndarray, path: Path) -> None:
    """Uncompressed, as the recorders' default is. The path's extension gives the kind."""
    is_ros1 = path.suffix == ".bag"
    store = get_typestore(Stores.ROS1_NOETIC if is_ros1 else Stores.ROS2_HUMBLE)
    storage = rosbag2.StoragePlugin.MCAP if path.suffix == ".mcap" else rosbag2.StoragePlugin.SQLITE3
    folder = path.with_name(f"{path.suffix[1:]}-bag")
    kind = "sensor_msgs/msg/PointCloud2"
    fields = [store.types["sensor_msgs/msg/PointField"](name, 4 * i, 7, 1) for i, name in enumerate(NAMES)]
    with rosbag1.Writer(path) if is_ros1 else rosbag2.Writer(folder, version=8, storage_plugin=storage) as writer:
        connection = writer.add_connection("/points", kind, typestore=store)
        for second, part in enumerate(np.array_split(points, len(points) // POINTS_PER_MESSAGE + 1), 1):
            stamp = store.types["builtin_interfaces/msg/Time"](second, 0)
            header = store.types["std_msgs/msg/Header"](*[second] * is_ros1, stamp, "lidar")
            data = part.view(np.uint8).ravel()
            cloud = store.types[kind](header, 1, len(part), fields, False, 16, len(data), data, True)
            serialise = store.serialize_ros1 if is_ros1 else store.serialize_cdr
            writer.write(connection, second * 10**9, serialise(cloud, kind))
    if not is_ros1:
        next(folder.glob(f"*{path.suffix}")).rename(path)


def read_pcd(path: Path) -> np.ndarray:
    return PointCloud.from_path(path).numpy(("x", "y", "z"))


def read_ply(path: Path) -> np.ndarray:
    vertices = PlyData.read(path)["vertex"]
    return np.array([vertices[axis] for axis in "xyz"], dtype=np.float32).T


def read_las(path: Path) -> np.ndarray:
    return laspy.read(path).xyz


def read_feather(path: Path) -> np.ndarray:
    table = feather.read_table(path)
    return np.array([table[axis].to_numpy() for axis in "xyz"]).T


def loadtxt(skip: int, delimiter: str | None = None) -> dict[str, Reader]:
    return {"numpy.loadtxt": lambda path: np.loadtxt(path, delimiter=delimiter, skiprows=skip)[:, :3]}


def write_bin(points: np.ndarray, path: Path) -> None:
    points.tofile(path)


def write_npy(points: np.ndarray, path: Path) -> None:
    np.save(path, points)


SAMPLES = [
    Sample("kitti.bin", write_bin),
    Sample("nuscenes.pcd.bin", lambda points, path: write_bin(np.pad(points, ((0, 0), (0, 1))), path)),
    Sample("plain.npy", write_npy),
    Sample("binary.pcd", partial(write_pcd, Encoding.BINARY), {"pypcd4, a copy": read_pcd}),
    Sample("compressed.pcd", partial(write_pcd, Encoding.BINARY_COMPRESSED), {"pypcd4": read_pcd}),
    Sample("little-endian.ply", partial(write_ply, "<"), {"plyfile, a copy": read_ply}),
    Sample("big-endian.ply", partial(write_ply, ">"), {"plyfile, a copy": read_ply}),
    Sample("format-6.las", write_las, {"laspy": read_las}),
    Sample("format-6.laz", write_las, {"laspy": read_las}, 4),
    Sample("lz4.feather", write_feather, {"pyarrow": read_feather}),
    Sample("ascii.pcd", partial(write_pcd, Encoding.ASCII), {"pypcd4": read_pcd, **loadtxt(10)}, 4),
    Sample("ascii.ply", write_text_ply, {"plyfile": read_ply, **loadtxt(8)}, 4),
    Sample("header.csv", write_csv, loadtxt(1, ","), 4),
    Sample("exponents.xyz", lambda points, path: np.savetxt(path, points), loadtxt(0), 4),
    Sample(
        "leica.pts",
        lambda rows, path: np.savetxt(path, rows, "%.3f", header=f"{len(rows)}", comments=""),
        loadtxt(1),
        4,
    ),
    Sample("deflate.zip", write_zip, share=4, is_native=False),
    *(Sample(f"drive.{kind}", write_bag, share=4, is_native=False) for kind in ("bag", "mcap", "db3")),
]

# By extension: the library, how it writes, and the share of the points.
WRITERS: dict[str, tuple[str, Writer, int]] = {
    "bin": ("NumPy, a copy", write_bin, 1),
    "npy": ("NumPy, a copy", write_npy, 1),
    "pcd": ("pypcd4", partial(write_pcd, Encoding.BINARY), 1),
    "ply": ("plyfile", partial(write_ply, "<"), 1),
    "las": ("laspy", write_las, 1),
    "csv": ("numpy.savetxt", write_csv, 4),
}
