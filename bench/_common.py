"""What the benchmarks share: paths, timing a whole process, and printing a table."""

import os
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DENDRIX = ROOT / "build" / "bin" / "dendrix"
PROGRAMS = ROOT / "build" / "bench"  # bench/NAME.cc becomes PROGRAMS / NAME
PEER_PYTHON = ROOT / ".env-peers" / "bin" / "python"


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_megabytes: float
    output: str


def measure(*command: object, stdin: Path = Path(os.devnull), repeats: int = 1) -> Measurement:
    """Runs a process, which must succeed, and returns the quickest of its repeats."""
    results = []
    for _ in range(repeats):
        with stdin.open() as source:
            start = time.perf_counter()
            process = subprocess.Popen(
                [str(word) for word in command], stdin=source, stdout=subprocess.PIPE, text=True
            )
            assert process.stdout is not None
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, process.args, output)
        results.append(Measurement(seconds, usage.ru_maxrss / 1024, output))
    return min(results, key=lambda result: result.seconds)


def least_cpu_seconds(job: Callable[[], object], budget: float = 0.3) -> float:
    """The quickest of as many calls as fit in `budget` seconds, and of two at least."""
    times: list[float] = []
    while len(times) < 2 or sum(times) < budget:
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints Markdown, a row as soon as it is known."""
    print("| " + " | ".join(header) + " |")
    print("|" + "---|" * len(header), flush=True)
    for row in rows:
        cells = (f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in row)
        print("| " + " | ".join(cells) + " |", flush=True)
