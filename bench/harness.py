"""A scratch workspace, and ways to time commands in it."""

import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent
Work = Callable[[], float]
Command = Sequence[str | Path]


@dataclass
class Row:
    name: str
    ours: str
    baseline: str
    result: str
    target: str
    met: bool


def medians(*works: Work, rounds: int = 5) -> list[float]:
    """Takes the measurements in turns, so that a busy spell falls on all of them alike."""
    samples = [[work() for work in works] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*samples)]


def shown(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


class Bench:
    def __init__(self, gavel: Path, root: Path) -> None:
        self.executable = gavel
        self.root = root
        self.peak_megabytes = 0.0
        self.edits = 0
        (root / "problems").mkdir()

    def run(self, command: Command, stdin: str = os.devnull, stdout: str = os.devnull,
            codes: Sequence[int] = (0,)) -> float:
        """The seconds that the command took."""
        with open(self.root / stdin, "rb") as source, open(self.root / stdout, "wb") as sink:
            start = time.perf_counter()
            child = subprocess.Popen(command, cwd=self.root, stdin=source, stdout=sink)
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in codes:
            raise SystemExit(f"{command} exited with {child.returncode}")
        self.peak_megabytes = usage.ru_maxrss / 1024
        return seconds

    def gavel(self, *args: str | Path, stdout: str = os.devnull) -> float:
        return self.run([self.executable, *args], stdout=stdout)

    def write(self, name: str, text: str) -> None:
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def compiled(self, source: str | Path, *flags: str) -> Path:
        binary = self.root / f"{Path(source).stem}.bin"
        self.run(["g++", "-std=c++20", "-O2", *flags, source, "-o", binary])
        return binary

    def baseline(self, name: str) -> Path:
        binary = self.root / f"{name}.bin"
        return binary if binary.exists() else self.compiled(SOURCE / f"bench/baselines/{name}.cpp")

    def changed(self, binary: Path) -> Path:
        """A copy of an executable that works the same, but has no cached verdicts."""
        self.edits += 1
        copy = self.root / f"copy-{self.edits}"
        copy.write_bytes(binary.read_bytes() + str(self.edits).encode())
        copy.chmod(0o755)
        return copy

    def castle(self, slug: str, tests: str) -> None:
        """Castle Defense under another name, with only these entries of `tests:`."""
        spec = (SOURCE / "problems/castle-defense/problem.yaml").read_text()
        self.write(f"problems/{slug}/problem.yaml", f"{spec.split('tests:')[0]}tests: [{tests}]\n")
        self.write(f"solutions/{slug}/reference.cpp", CASTLE_REFERENCE.read_text())

    def empty_cache(self) -> None:
        shutil.rmtree(self.root / ".gavel", ignore_errors=True)


CASTLE_REFERENCE = SOURCE / "solutions/castle-defense/reference.cpp"
