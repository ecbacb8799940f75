"""`stillmap live` and its peers, rclpy over Fast DDS and Cyclone DDS's binding: on loopback, without multicast."""

import json
import os
import signal
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self

import rclpy
from cyclonedds.core import DDSStatus, Policy, Qos
from cyclonedds.domain import Domain, DomainParticipant
from cyclonedds.pub import DataWriter
from cyclonedds.topic import Topic
from rclpy.publisher import Publisher
from rclpy.qos import QoSProfile, ReliabilityPolicy

ROOT = Path(__file__).resolve().parents[3]
STILLMAP = str(ROOT / "build/native/stillmap")
DOMAIN = 87
CYCLONE_ON_LOOPBACK = """<CycloneDDS><Domain>
  <General>
    <Interfaces><NetworkInterface address="127.0.0.1"/></Interfaces><AllowMulticast>false</AllowMulticast>
  </General>
  <Discovery><ParticipantIndex>auto</ParticipantIndex><Peers><Peer address="127.0.0.1"/></Peers></Discovery>
</Domain></CycloneDDS>"""

for inherited in [
    name for name in os.environ if name.startswith(("ROS_", "RMW_", "CYCLONEDDS", "FASTDDS", "FASTRTPS"))
]:
    del os.environ[inherited]
os.environ["ROS_DOMAIN_ID"] = str(DOMAIN)
NODE_ENVIRONMENT = {**os.environ, "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST"}
os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "SYSTEM_DEFAULT"  # leaves it to the profile
os.environ["FASTDDS_DEFAULT_PROFILES_FILE"] = str(Path(__file__).with_name("fastdds.xml"))
rclpy.init(args=["--ros-args", "--disable-external-lib-logs"])
cyclone_domain = Domain(DOMAIN, CYCLONE_ON_LOOPBACK)


class Session:
    """Make the subscriptions and publishers, then call `start`."""

    def __init__(self) -> None:
        self.ros = rclpy.create_node("peer", enable_rosout=False, start_parameter_services=False)
        self.cyclone = DomainParticipant(DOMAIN)
        self.matches: list[Callable[[], object]] = []
        self.subscribers: Counter[str] = Counter()
        self.folder = tempfile.TemporaryDirectory()
        self.log = Path(self.folder.name, "log")
        self.summary = Path(self.folder.name, "summary.json")
        self.process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()
        self.ros.destroy_node()
        self.cyclone.__del__()
        self.folder.cleanup()

    def subscribe(self, kind: type, topic: str, *, reliable: bool = True, raw: bool = False) -> list[Any]:
        """A list that grows as messages arrive."""
        received: list[Any] = []
        subscription = self.ros.create_subscription(kind, topic, received.append, profile(reliable), raw=raw)
        self.subscribers[topic] += 1
        self.matches.append(subscription.get_publisher_count)
        self.matches.append(lambda: f"Subscribers on {topic}: {self.subscribers[topic]}." in self.log.read_text())
        return received

    def publisher(self, kind: type, topic: str, *, reliable: bool = True) -> Publisher:
        publisher = self.ros.create_publisher(kind, topic, profile(reliable))
        self.matches.append(publisher.get_subscription_count)
        return publisher

    def writer(self, kind: type, topic: str, *, latched: bool = False) -> DataWriter:
        durability = Policy.Durability.TransientLocal if latched else Policy.Durability.Volatile
        qos = Qos(Policy.Reliability.Reliable(10**9), Policy.History.KeepLast(100), durability)
        writer = DataWriter(self.cyclone, Topic(self.cyclone, f"rt{topic}", kind), qos)
        self.matches.append(lambda: writer.get_status_changes() & DDSStatus.PublicationMatched)
        return writer

    def start(self, flags: Sequence[str], folder: Path | None = None) -> None:
        command = [STILLMAP, "live", *flags, "--summary-json", str(self.summary)]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, cwd=folder, env=NODE_ENVIRONMENT, stderr=log)
        self.wait(lambda: all(match() for match in self.matches))
        self.idle(0.2)  # whether the node has found each publisher cannot be seen from here

    def idle(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            rclpy.spin_once(self.ros, timeout_sec=left)

    def wait(self, is_done: Callable[[], object]) -> None:
        end = time.monotonic() + 60
        while not is_done():
            assert self.process and self.process.poll() is None and time.monotonic() < end, self.log.read_text()
            rclpy.spin_once(self.ros, timeout_sec=0.02)

    def memory_mb(self, kind: str) -> float:
        """VmRSS now, or VmHWM at its peak. The node's own figure would start from this process's size."""
        assert self.process
        return int(Path(f"/proc/{self.process.pid}/status").read_text().split(f"{kind}:")[1].split()[0]) * 1024 / 1e6

    def stop(self) -> dict[str, Any]:
        """Interrupts the node, which must exit cleanly, and gives its summary."""
        assert self.process
        self.process.send_signal(signal.SIGINT)
        code = self.process.wait(60)
        assert code == 0, f"Exit code {code}:\n{self.log.read_text()}"
        return json.loads(self.summary.read_text())


def profile(reliable: bool) -> QoSProfile:
    return QoSProfile(depth=20, reliability=ReliabilityPolicy.RELIABLE if reliable else ReliabilityPolicy.BEST_EFFORT)
