"""`stillmap live` from end to end, on simulated scans."""

import json
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

import numpy as np
import sensor_msgs
from idl import TFMessage
from nav_msgs.msg import Odometry
from rclpy.duration import Duration
from rclpy.serialization import serialize_message
from recording import POINT, Recording, mount, stamp
from replay import context_player, value_of
from sensor_msgs.msg import PointCloud2
from session import ROOT, STILLMAP, Session
from std_msgs.msg import String

scratch = tempfile.TemporaryDirectory()
FOLDER = Path(scratch.name)
WARM_UP_SCANS = 20


def stillmap(*arguments: str) -> None:
    subprocess.run([STILLMAP, *arguments, "--quiet"], cwd=FOLDER, check=True)


def setUpModule() -> None:
    stillmap("simulate", "street", "drive", "--sensor", "spinning-16", "--scans", "8")
    stillmap("simulate", "parking", "recording", "--sensor", "spinning-16", "--scans", "24")


def documented_commands() -> list[list[str]]:
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/live.md").read_text(), re.DOTALL)
    lines = [shlex.split(line, comments=True) for line in "".join(blocks).replace("\\\n", " ").splitlines()]
    return [line[1:] for line in lines if line[:1] == ["stillmap"]]


def removed_offline(recording: Recording, summary: dict[str, Any]) -> np.ndarray:
    """What `stillmap run --online` removes with the same parameters."""
    flags = ["--model", "site.gdg"] if summary.get("details", {}).get("model", {}).get("loaded") else []
    for name, value in summary["parameters"].items():
        flags += ["--set", f"{name}={'none' if value is None else json.dumps(value).strip('[]').replace(' ', '')}"]
    method = ["--method", summary["algorithm"], "--online", "--refine", "never"]
    stillmap("run", str(recording.folder), *method, *flags, "--mask-out", "kept.npy")
    return ~np.load(FOLDER / "kept.npy")


def first_points(cloud: PointCloud2, count: int) -> PointCloud2:
    cloud.width, cloud.row_step = count, count * POINT.itemsize
    cloud.data = cloud.data[: cloud.row_step]
    return cloud


class NodeTest(unittest.TestCase):
    def removed_from(self, cloud: PointCloud2, static: PointCloud2, moving: PointCloud2) -> np.ndarray:
        """Checks that the two parts are the cloud's own bytes, in order."""
        removed = np.isin(np.arange(cloud.width), np.frombuffer(moving.data, POINT)["index"])
        rows = np.frombuffer(cloud.data, np.uint8).reshape(cloud.width, -1)
        for part, chosen in ((static, ~removed), (moving, removed)):
            self.assertTrue(bytes(part.data) == rows[chosen].tobytes())
            self.assertEqual((part.height, part.width, part.row_step), (1, chosen.sum(), len(part.data)))
            for member in ("header", "fields", "point_step", "is_bigendian", "is_dense"):
                self.assertEqual(getattr(part, member), getattr(cloud, member))
        return removed

    def check_example(self, flags: list[str]) -> str:
        is_fixed = "gdg" in flags or "--model" in flags
        recording = Recording(FOLDER / ("recording" if is_fixed else "drive"))
        scans = range(len(recording.files))
        with Session() as session:
            static = session.subscribe(PointCloud2, value_of(flags, "--output-topic", "/points_static"))
            moving = session.subscribe(PointCloud2, "/points_dynamic")
            relays = [
                (session.subscribe(kind, value_of(flags, flag)), expected)
                for flag, kind, expected in (
                    ("--baseline-output-topic", PointCloud2, recording.cloud),
                    ("--output-odometry-topic", Odometry, recording.odometry),
                )
                if flag in flags
            ]
            publisher = session.publisher(PointCloud2, value_of(flags, "--pointcloud-topic", "/points_raw"))
            play_context = context_player(session, recording, flags)
            session.start([*flags, "--tf-timeout", "60", "--box-timeout", "60"], FOLDER)
            for scan in scans:
                publisher.publish(recording.cloud(scan))
                play_context(scan)
                session.wait(lambda: all(len(got) > scan for got in [static, moving, *(got for got, _ in relays)]))
                if "gdg" in flags and scan + 1 == WARM_UP_SCANS:
                    session.wait(lambda: "background is learned" in session.log.read_text())
            summary = session.stop()

        for got, expected in relays:
            self.assertTrue(got == [expected(scan) for scan in scans])
        removed = np.concatenate([self.removed_from(recording.cloud(i), static[i], moving[i]) for i in scans])
        self.assertEqual((summary["scans"], summary["removed_points"]), (len(scans), removed.sum()))
        offline = removed_offline(recording, summary)
        self.assertGreater((removed & offline).sum(), 0.99 * (removed | offline).sum())
        return summary["algorithm"]

    def test_examples_in_the_docs(self) -> None:
        methods = set()
        for command, *flags in documented_commands():
            with self.subTest(shlex.join(flags)):
                if command == "live":
                    methods.add(self.check_example(flags))
                else:
                    stillmap(command, *flags)
        self.assertEqual(methods, {"box", "temporal", "range", "gdg", "sightline"})

    def test_hears_reliable_and_best_effort_publishers_once_each(self) -> None:
        recording = Recording(FOLDER / "drive")
        with Session() as session:
            outputs = [session.subscribe(PointCloud2, "/points_static", reliable=each) for each in (True, False)]
            publishers = [session.publisher(PointCloud2, "/points_raw", reliable=each) for each in (True, False)]
            session.matches.append(lambda: publishers[0].get_subscription_count() == 2)
            session.start(["--algorithm", "range", "--fixed-frame", "odom", "--tf-timeout", "0"])
            clouds = [first_points(recording.cloud(scan), 1000) for scan in range(6)]
            for scan, cloud in enumerate(clouds):
                publishers[scan % 2].publish(cloud)
                session.wait(lambda: all(len(got) > scan for got in outputs))
            (advertised,) = session.ros.get_publishers_info_by_topic("/points_static")
            summary = session.stop()
        self.assertTrue(outputs == [clouds, clouds])
        self.assertEqual((summary["received"], summary["passed"]["no_pose"]), (6, 6))
        described = json.loads(
            next(Path(sensor_msgs.__file__).parents[4].glob("share/*/msg/PointCloud2.json")).read_text()
        )
        self.assertEqual(str(advertised.topic_type_hash), described["type_hashes"][0]["hash_string"])

    def test_skips_and_logs_malformed_messages(self) -> None:
        cloud = Recording(FOLDER / "drive").cloud(0)
        with Session() as session:
            outputs = session.subscribe(PointCloud2, "/points_static")
            publisher = session.publisher(PointCloud2, "/points_raw")
            boxes = session.publisher(String, "/dynamic_objects")
            stray = session.ros.create_publisher(String, "/odom", 1)
            session.start(["--odometry-topic", "/odom"])
            boxes.publish(String(data="{not JSON"))
            publisher.publish(serialize_message(cloud)[:1000])
            publisher.publish(PointCloud2(height=1, width=10**6, fields=cloud.fields, point_step=24, data=b"short"))
            publisher.publish(cloud)
            expected = ["message on /points_raw", "message on /dynamic_objects", f"{stray.topic_name} has a publisher"]
            session.wait(lambda: outputs and all(words in session.log.read_text() for words in expected))
            self.assertEqual(session.stop()["malformed"], 3)
        self.assertTrue(outputs == [cloud])

    def test_drops_the_oldest_in_flat_memory(self) -> None:
        recording, count = Recording(FOLDER / "drive"), 200
        cloud = recording.cloud(0)
        with Session() as session:
            outputs = session.subscribe(PointCloud2, "/points_static")
            publisher = session.publisher(PointCloud2, "/points_raw")
            tf = session.writer(TFMessage, "/tf_static", latched=True)
            # The first scan that the node takes holds up the rest until its pose comes.
            session.start(
                ["--algorithm", "range", "--fixed-frame", "base_link", "--tf-timeout", "600", "--queue-size", "2"]
            )
            memory = []
            for scan in range(count):
                cloud.header.stamp = stamp(scan)
                publisher.publish(cloud)
                if scan % 10 == 9 or scan == 0:
                    self.assertTrue(publisher.wait_for_all_acked(Duration(seconds=60)))
                    memory.append(session.memory_mb("VmRSS"))
            session.idle(0.2)
            tf.write(mount())
            session.wait(lambda: outputs and outputs[-1].header.stamp == stamp(count - 1))
            summary = session.stop()
        self.assertEqual([got.header.stamp for got in outputs[1:]], [stamp(count - 2), stamp(count - 1)])
        self.assertEqual((summary["received"], summary["dropped"]), (count, count - 3))
        self.assertLess(memory[-1] - memory[2], 0.2 * count * len(cloud.data) / 1e6)


if __name__ == "__main__":
    unittest.main()
