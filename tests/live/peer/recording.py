"""A KITTI-style folder as ROS messages, ten scans a second."""

import array
import csv
import json
import math
from pathlib import Path

import numpy as np
from builtin_interfaces.msg import Time
from idl import Detection3D, Detection3DArray, Header, ObjectHypothesisWithPose, Pose, TFMessage, TransformStamped
from nav_msgs.msg import Odometry
from sensor_msgs.msg import PointCloud2, PointField
from std_msgs.msg import String

NAMES = ["x", "y", "z", "intensity", "index"]
POINT = np.dtype({"names": NAMES, "formats": ["<f4"] * 4 + ["<u4"], "offsets": [0, 4, 8, 16, 20], "itemsize": 24})
FIELDS = [
    PointField(name=name, offset=offset, datatype=PointField.UINT32 if name == "index" else PointField.FLOAT32, count=1)
    for name, (_, offset) in POINT.fields.items()
]
MOUNT = np.array([0.5, 0.0, 1.5])  # of the sensor on base_link


def stamp(scan: int) -> Time:
    return Time(sec=1_700_000_000 + scan // 10, nanosec=scan % 10 * 10**8)


def header(scan: int, frame: str) -> Header:
    return Header(stamp(scan).sec, stamp(scan).nanosec, frame)


def quaternion(r: np.ndarray) -> list[float]:
    """The eigenvector form, which is sound for any angle."""
    twist = [r[2, 1] - r[1, 2], r[0, 2] - r[2, 0], r[1, 0] - r[0, 1]]
    k = np.block([[r + r.T - np.trace(r) * np.eye(3), np.c_[twist]], [np.array([*twist, np.trace(r)])]])
    return np.linalg.eigh(k)[1][:, -1].tolist()


def mount() -> TFMessage:
    return TFMessage([TransformStamped(Header(0, 0, "base_link"), "lidar", Pose(MOUNT.tolist(), [0, 0, 0, 1]))])


class Recording:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files = sorted(folder.glob("velodyne/*.bin"))
        with (folder / "boxes.csv").open() as table:
            self.rows = list(csv.DictReader(table))

    def cloud(self, scan: int) -> PointCloud2:
        """Its points have padding, which holds something, and their index as a field."""
        values = np.fromfile(self.files[scan], "<f4").reshape(-1, 4)
        points = np.full(len(values) * POINT.itemsize, 0xA5, np.uint8).view(POINT)
        for name, column in zip(NAMES, [*values.T, np.arange(len(values))], strict=True):
            points[name] = column
        cloud = PointCloud2(height=1, width=len(points), fields=FIELDS, point_step=POINT.itemsize, is_dense=True)
        cloud.header.stamp, cloud.header.frame_id = stamp(scan), "lidar"
        cloud.row_step, cloud.data = points.nbytes, array.array("B", points.tobytes())
        return cloud

    def body(self, scan: int) -> Pose:
        matrix = np.array((self.folder / "poses.txt").read_text().splitlines()[scan].split(), float).reshape(3, 4)
        return Pose((matrix[:, 3] - matrix[:, :3] @ MOUNT).tolist(), quaternion(matrix[:, :3]))

    def tf(self, scan: int) -> TFMessage:
        return TFMessage([TransformStamped(header(scan, "odom"), "base_link", self.body(scan))])

    def odometry(self, scan: int) -> Odometry:
        message = Odometry(child_frame_id="base_link")
        message.header.stamp, message.header.frame_id = stamp(scan), "odom"
        body, at, turn = self.body(scan), message.pose.pose.position, message.pose.pose.orientation
        at.x, at.y, at.z = body.position
        turn.x, turn.y, turn.z, turn.w = body.orientation
        message.twist.twist.linear.x = float(scan)
        return message

    def boxes(self, scan: int) -> list[dict[str, float]]:
        keys = ["x", "y", "z", "length", "width", "height", "yaw"]
        return [{key: float(row[key]) for key in keys} for row in self.rows if int(row["frame"]) == scan]

    def box_text(self, scan: int) -> String:
        time = stamp(scan)
        return String(data=json.dumps({"stamp": time.sec + time.nanosec / 1e9, "objects": self.boxes(scan)}))

    def detections(self, scan: int) -> Detection3DArray:
        def detection(box: dict[str, float]) -> Detection3D:
            centre = Pose([box["x"], box["y"], box["z"]], [0, 0, math.sin(box["yaw"] / 2), math.cos(box["yaw"] / 2)])
            results = [ObjectHypothesisWithPose("car", 0.9, centre, [0.0] * 36)]
            return Detection3D(
                header(scan, "lidar"), results, centre, [box["length"], box["width"], box["height"]], "7"
            )

        return Detection3DArray(header(scan, "lidar"), [detection(box) for box in self.boxes(scan)])
