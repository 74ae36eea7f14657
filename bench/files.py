"""Reading field files beside NumPy, and the time that `simulate` takes to start."""

import tempfile
import timeit
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from _common import DENDRIX, PROGRAMS, measure, print_table

FIELDS = [("100×100", (100, 100), 100), ("1500×700", (700, 1500), 3)]


def reading(folder: Path) -> Iterator[tuple[str, str, float, float, float]]:
    path = folder / "field.csv"
    for grid, shape, repeats in FIELDS:
        for digits, style in (("6", "%.6g"), ("19", "%.18e")):
            np.savetxt(path, np.random.default_rng(1).random(shape), style, ",")
            ours = float(measure(PROGRAMS / "files", path, repeats).output)
            load = partial(np.loadtxt, path, np.float32, delimiter=",")
            theirs = min(timeit.repeat(load, number=1, repeat=repeats))
            yield grid, digits, 1e3 * ours, 1e3 * theirs, theirs / ours


def writing(folder: Path) -> Iterator[tuple[str, float, float, float]]:
    for extension in ("h5", "npy", "csv", "vti", "png", "gif"):
        command = [DENDRIX, "simulate", "--save", 1, "-o", folder / f"out.{extension}"]
        small = measure(*command, repeats=5)
        large = measure(*command, "--set", "simulation.grid=[1500,700]", repeats=2)
        yield extension, 1e3 * small.seconds, 1e3 * large.seconds, large.peak_megabytes


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        header = ["CSV field", "Digits", "dendrix, ms", "numpy.loadtxt, ms", "Ratio"]
        print_table(header, reading(Path(name)))
        print()
        header = ["One step, written as", "100×100, ms", "1500×700, ms", "1500×700, MB"]
        print_table(header, writing(Path(name)))


if __name__ == "__main__":
    main()
