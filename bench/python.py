"""What the Python package adds to the library: import time, time for each call, and memory."""

import contextlib
import gc
import os
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from _common import PROGRAMS, measure, print_table

import dendrix

STUDY: dict[str, Any] = {
    "simulation.steps": 1000,
    "simulation.refine": 1,
    "sampling.design": "random",
    "sampling.initial": 6,
    "sampling.budget": 6,
    "sampling.test": 4,
}
CALLS: list[tuple[str, dict[str, Any], int]] = [  # the job, its settings, and how many repeats
    ("run", STUDY, 3),
    ("simulate", {"tau": 3e-4, "j": 6, "simulation.steps": 1000}, 50),
    ("design", {"sampling.initial": 70}, 3),
    ("predict", {"tau": 4e-4, "j": 4}, 30),
    ("evaluate", {}, 20),
    ("suggest", {}, 5),
]
IMPORT = "import time, numpy; t = time.thread_time(); import dendrix; print(time.thread_time() - t)"


def python_seconds(job: str, settings: dict[str, Any]) -> float:
    study = dendrix.Study("in-python", threads=1, progress=False)
    start = time.process_time()
    if hasattr(study, job):
        getattr(study, job)(**settings)
    else:
        getattr(dendrix, job)(threads=1, progress=False, **settings)
    return time.process_time() - start


def call_times() -> Iterator[list[object]]:
    """The two take turns, and each counts its quickest."""
    with subprocess.Popen(
        [PROGRAMS / "python"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as library:
        assert library.stdout is not None
        for job, settings, repeats in CALLS:
            times = []
            for _ in range(repeats):
                if job == "run":
                    for folder in Path().iterdir():
                        shutil.rmtree(folder)
                words = (f"{key}={value}" for key, value in settings.items())
                print(job, "in-library", *words, file=library.stdin, flush=True)
                times.append((float(library.stdout.readline()), python_seconds(job, settings)))
            alone, wrapped = map(min, zip(*times, strict=True))
            yield [job, f"{1e3 * alone:.1f}", f"{1e3 * wrapped:.1f}", f"{wrapped / alone:.3f}"]


def resident_megabytes() -> float:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def growth(call: Callable[[], object]) -> str:
    sizes = []
    for count in (100, 1000):  # the first calls fill caches
        for _ in range(count):
            call()
        sizes.append(resident_megabytes())
    return f"{sizes[1] - sizes[0]:.2f}"


def refused() -> None:
    with contextlib.suppress(ValueError):
        dendrix.simulate(tau=-1)


def main() -> None:
    warnings.simplefilter("ignore", dendrix.Note)
    seconds = min(float(measure(sys.executable, "-c", IMPORT).output) for _ in range(5))
    print(f"`import dendrix` adds {1e3 * seconds:.0f} ms of CPU time to NumPy's import.\n")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        print_table(["Call", "Library, ms", "Python, ms", "Ratio"], call_times())
        small = dendrix.Study("small", grid=(24, 24), progress=False, **STUDY)
        small.run(steps=80)
        calls: dict[str, Callable[[], object]] = {
            "simulate": lambda: dendrix.simulate(steps=10),
            "predict": lambda: small.predict(tau=4e-4),
            "design": lambda: dendrix.design(20, design="random"),
            "refused input": refused,
        }
        print()
        print_table(
            ["1,000 calls of", "Growth of resident memory, MB"],
            ([name, growth(call)] for name, call in calls.items()),
        )


if __name__ == "__main__":
    main()
