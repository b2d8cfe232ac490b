"""The wall time and peak memory of a whole process, and sizes on disk."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

SAMPLE_SECONDS = 0.1


@dataclass(frozen=True)
class Command:
    words: Sequence[str | Path]
    folder: Path
    environment: Mapping[str, str] = field(default_factory=lambda: dict(os.environ))


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    peak_bytes: int
    output: str


def measure(command: Command, given: str = "") -> Cost:
    """Runs a command to its end, and raises if it fails."""
    with (
        tempfile.TemporaryFile("w+") as stdin,
        tempfile.TemporaryFile("w+") as stdout,
        tempfile.TemporaryFile("w+") as stderr,
    ):
        stdin.write(given)
        stdin.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(
            command.words, cwd=command.folder, env=command.environment, stdin=stdin, stdout=stdout, stderr=stderr
        )
        sampler = MemorySampler(process.pid)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        # The kernel has the exact peak of the largest process. Only sampling sees several at once.
        peak_bytes = max(usage.ru_maxrss * 1024, sampler.stop())
        stdout.seek(0)
        stderr.seek(0)
        if process.returncode != 0:
            raise RuntimeError(f"{' '.join(map(str, command.words))} failed:\n{stderr.read()}")
        return Cost(seconds, peak_bytes, stdout.read())


class MemorySampler:
    """Follows the summed resident memory of a process and its descendants."""

    def __init__(self, pid: int) -> None:
        self._peak = 0
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._sample, args=(pid,), daemon=True)
        self._thread.start()

    def _sample(self, pid: int) -> None:
        while not self._stopped.wait(SAMPLE_SECONDS):
            self._peak = max(self._peak, resident_bytes(pid))

    def stop(self) -> int:
        self._stopped.set()
        self._thread.join()
        return self._peak


def resident_bytes(pid: int) -> int:
    process = Path("/proc", str(pid))
    try:
        pages = int((process / "statm").read_text().split()[1])
        children = [int(child) for listing in process.glob("task/*/children") for child in listing.read_text().split()]
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") + sum(map(resident_bytes, children))


def folder_bytes(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
