"""The CUDA stepper beside the same scheme in JAX, in single precision. Skips without a GPU."""

import argparse
import json
import random
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from _common import PEER_PYTHON, ROOT, print_table

NO_GPU = 77  # cuda_speed's exit status
JAX = "jax[cuda13]==0.7.1"  # gigabytes, so installed only where there is a GPU
BYTES_AN_UPDATE = 16  # two fields, each read and written once
DEFAULT_POINT = (3e-4, 0.01, 1.8, 0.02, 4, 0.9, 0.2)


@dataclass(frozen=True)
class Case:
    name: str
    grid: tuple[int, int, int]
    steps: int
    runs: int = 1  # more than one are drawn from the papers' box
    symmetric: bool = False
    ripples: bool = False  # leaves no bulk phase, whose arithmetic dendrix would skip

    def text(self) -> str:
        source = random.Random(1)
        between = source.uniform
        points = [
            (
                *(between(1.72e-4, 6e-4), between(0.005, 0.0195), between(1, 3.6)),
                *(between(0.001, 0.04), source.choice([4, 6]), between(0.4, 0.9)),
                between(0.1, 0.4),
            )
            for _ in range(self.runs)
        ]
        head = (*self.grid, self.steps, int(self.symmetric), int(self.ripples))
        lines = [head, *(points if self.runs > 1 else [DEFAULT_POINT])]
        return "".join(" ".join(map(str, line)) + "\n" for line in lines)


CASES = [
    Case("The papers' problem", (100, 100, 1), 4000, runs=1024, symmetric=True),
    Case("The same, symmetry off", (100, 100, 1), 4000, runs=1024),
    Case("4096², from a seed", (4096, 4096, 1), 1000),
    Case("4096², all interface", (4096, 4096, 1), 200, ripples=True),
    Case("512³, from a seed", (512, 512, 512), 200),
    Case("512³, all interface", (512, 512, 512), 100, ripples=True),
]


def timed(case: Case, *command: Path) -> Any:
    return json.loads(subprocess.check_output(command, input=case.text(), text=True))


def rows(program: Path, python: Path) -> Iterator[list[object]]:
    for case in CASES:
        ours = timed(case, program)
        peer = timed(case, python, ROOT / "bench" / "_jax_solver.py")
        if peer["platform"] != "gpu":
            sys.exit(f"JAX does not see the GPU: install {JAX} for {python}")
        if not abs(ours["centre_temperature"] - peer["centre_temperature"]) < 2e-3:
            sys.exit(f"{case.name}: dendrix and JAX disagree: {ours} and {peer}")
        rate = ours["updates"] / ours["seconds"]
        share = f"{rate * BYTES_AN_UPDATE / ours['bandwidth']:.0%}" if case.runs == 1 else ""
        runs_a_second = round(case.runs / ours["whole_seconds"]) if case.runs > 1 else ""
        yield [case.name, runs_a_second, rate / 1e9, share, peer["seconds"] / ours["seconds"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build" / "bin" / "cuda_speed")
    parser.add_argument("--python", type=Path, help=f"one that has {JAX}; default: the peers'")
    arguments = parser.parse_args()
    if not arguments.program.exists():
        print("Skipped: this build has no CUDA part, as it found no nvcc.")
        return
    try:
        print(timed(Case("", (8, 8, 1), 2), arguments.program)["gpu"], end="\n\n")
    except subprocess.CalledProcessError as error:
        if error.returncode != NO_GPU:
            raise
        print("Skipped: there is no GPU that CUDA can use.")
        return
    if arguments.python is None:
        subprocess.run([PEER_PYTHON, "-m", "pip", "install", "--quiet", JAX], check=True)
    header = ["Case", "Runs a second", "G updates a second", "Of peak bandwidth", "Faster than JAX"]
    print_table(header, rows(arguments.program, arguments.python or PEER_PYTHON))


if __name__ == "__main__":
    main()
