"""Times the command line and the Python libraries on one simulated cloud, in each format. The files stay behind."""

import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from files import SAMPLES, WRITERS, Sample


def cpu_ms() -> float:
    """Of this process and of those that it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (time.process_time() + children.ru_utime + children.ru_stime)


def wall_ms() -> float:
    return 1000 * time.perf_counter()


def best_of[Result](repeats: int, clock: Callable[[], float], work: Callable[[], Result]) -> tuple[float, Result]:
    """A slow reader is not repeated for long."""
    times: list[float] = []
    while True:
        start = clock()
        result = work()
        times.append(clock() - start)
        if len(times) == repeats or sum(times) > 3000:
            return min(times), result


class Program:
    def __init__(self, path: str, repeats: int) -> None:
        self.path, self.repeats = path, repeats

    def output(self, *arguments: object) -> bytes:
        return subprocess.check_output([self.path, *map(str, arguments)])

    def times(self, arguments: list[object], idle: list[object]) -> dict[str, float]:
        """Neither side is charged for starting its program and loading its libraries, which is all that `idle` does."""

        def ms(clock: Callable[[], float], *flags: str) -> float:
            def least(command: list[object]) -> float:
                return best_of(self.repeats, clock, lambda: self.output(*command, "--quiet", *flags))[0]

            return least(arguments) - least(idle)

        return {"ms": ms(cpu_ms, "--threads", "1"), "wallMs": ms(wall_ms)}


def measure_reading(sample: Sample, points: np.ndarray, folder: Path, stillmap: Program) -> dict[str, object]:
    path, points = folder / sample.name, points[: len(points) // sample.share]
    sample.write(points, path)
    row = {"file": sample.name, "points": len(points), "bytes": path.stat().st_size, "peers": []}
    if not sample.is_native:
        return row
    facts = json.loads(stillmap.output("info", "--json", path))
    assert facts["points"] == len(points), path
    peers = []
    for name, read in sample.readers.items():
        ms, xyz = best_of(stillmap.repeats, cpu_ms, partial(read, path))
        assert len(xyz) == len(points) and np.allclose(xyz.max(axis=0), facts["max"], 0, 1e-4), path
        peers.append({"name": name, "ms": ms})
    tiny = folder / f"tiny-{sample.name}"
    sample.write(points[:100], tiny)
    return row | stillmap.times(["info", path], ["info", tiny]) | {"peers": peers}


def measure_writing(extension: str, points: np.ndarray, folder: Path, stillmap: Program) -> dict[str, object]:
    """Both sides start from a KITTI file."""
    name, write, share = WRITERS[extension]
    source, target = folder / f"to-{extension}.bin", folder / f"written.{extension}"
    points[: len(points) // share].tofile(source)
    ms = best_of(stillmap.repeats, cpu_ms, lambda: write(np.fromfile(source, np.float32).reshape(-1, 4), target))[0]
    times = stillmap.times(["convert", source, target], ["info", folder / "tiny-kitti.bin"])
    facts = {"file": extension, "points": len(points) // share, "bytes": target.stat().st_size}
    assert json.loads(stillmap.output("info", "--json", target))["points"] == facts["points"], target
    target.unlink()
    return facts | times | {"peers": [{"name": name, "ms": ms}]}


def main(scans: Path, folder: Path, stillmap: Program) -> None:
    points = np.concatenate([np.fromfile(path, np.float32) for path in sorted(scans.glob("*.bin"))]).reshape(-1, 4)
    points[:, 3] = points[:, 3].round(2)  # as sensors give it; pypcd4 does not compress what would not shrink
    folder.mkdir()
    reading = [measure_reading(sample, points, folder, stillmap) for sample in SAMPLES]
    writing = [measure_writing(extension, points, folder, stillmap) for extension in WRITERS]
    print(json.dumps({"reading": reading, "writing": writing}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), Program(sys.argv[3], int(sys.argv[4])))
