"""The solver beside the baseline in ../shared and beside pystencils, on two threads, and in memory.

Every time of dendrix is that of the whole `dendrix simulate` process, with its output file.
"""

import itertools
import json
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from _common import DENDRIX, PEER_PYTHON, ROOT, Measurement, measure, print_table

SHARED = ROOT.parent / "shared"
BASELINE_FLAGS = (
    "-std=c++20 -O3 -march=native -mprefer-vector-width=512 -fno-math-errno -fno-trapping-math"
)
FLOPS_PER_UPDATE = 97  # in the interface, for j = 4; a fused multiply-add counts as two
WHOLE: dict[str, Any] = {"refine": 1, "symmetry": "off"}


def simulate(*arguments: object, threads: int = 1, repeats: int = 2, **keys: object) -> Measurement:
    """`keys` are those of [simulation]. Works in the current folder, and leaves fields.h5 there."""
    seeds = keys.pop("seeds", "[{}]")
    lines = [f"{key} = {json.dumps(value)}" for key, value in keys.items()]
    Path("study.toml").write_text(
        "\n".join(["[simulation]", *lines, f"seeds = {seeds}", "[parameters]"])
    )
    command = [DENDRIX, "simulate", "study.toml", "-o", "fields.h5", "--threads", threads]
    return measure(*command, *arguments, repeats=repeats)


def crowded(grid: list[int]) -> str:
    """So many seeds that every cell is near an interface, and none can be skipped."""
    positions = itertools.product(*(np.arange(8, n, 16) * 0.03 for n in grid))
    return (
        "[" + ",".join(f"{{position = {[round(float(x), 2) for x in p]}}}" for p in positions) + "]"
    )


def beside_baseline() -> Iterator[list[object]]:
    source, points = SHARED / "reference" / "baseline.cpp", SHARED / "data" / "points.csv"
    subprocess.run([os.environ["CXX"], *BASELINE_FLAGS.split(), source, "-o", "base"], check=True)
    theirs = measure("./base", 100, 4000, stdin=points).seconds
    for symmetry in ("off", "auto"):
        ours = simulate("--points", points, refine=1, symmetry=symmetry).seconds
        yield [f"40 points of the papers' box, symmetry {symmetry}", theirs, ours, theirs / ours]

    point = Path("point.csv")
    point.write_text("tau,epsilon,kappa,delta,j,alpha,theta0\n3e-4,0.01,1.8,0.02,4,0.9,0.2\n")
    theirs = measure("./base", 1000, 3000, stdin=point).seconds
    ours = simulate(grid=[1000, 1000], steps=3000, **WHOLE).seconds
    yield ["1000×1000, 3000 steps, symmetry off", theirs, ours, theirs / ours]


def beside_pystencils() -> Iterator[list[object]]:
    script = Path(__file__).with_name("_pystencils_solver.py")
    for grid, steps, crowded_steps in (([1000, 1000], 3000, 600), ([128, 128, 128], 1000, 200)):
        peer = json.loads(measure(PEER_PYTHON, script, *grid).output)
        keys: dict[str, Any] = {"grid": grid, "dt": 5e-5, **WHOLE}
        simulate(steps=20, repeats=1, **keys)
        with h5py.File("fields.h5") as fields:
            solid = fields["phi"][-1].sum(dtype=float)
        if not math.isclose(solid, peer["solid"], rel_tol=1e-4):
            sys.exit(f"the two disagree: {solid} and {peer['solid']} solid cells")
        for name, count, seeds in (
            ("one seed", steps, "[{}]"),
            ("all interface", crowded_steps, crowded(grid)),
        ):
            rate = math.prod(grid) * count / simulate(steps=count, seeds=seeds, **keys).seconds
            case = f"{'×'.join(map(str, grid))}, {count} steps, {name}"
            yield [
                case,
                peer["variant"],
                round(peer["rate"] / 1e6),
                round(rate / 1e6),
                rate / peer["rate"],
            ]


def on_two_threads() -> Iterator[list[object]]:
    subprocess.run(
        [DENDRIX, "design", "-n", "40", "-o", "design.csv", "--set=sampling.design=random"],
        check=True,
    )
    cases: dict[str, tuple[list[str], dict[str, Any]]] = {
        "40 points, 100×100": (["--points", "design.csv"], {}),
        "1000×1000, 3000 steps": ([], {"grid": [1000, 1000], "steps": 3000}),
        "128×128×128, 400 steps": ([], {"grid": [128, 128, 128], "steps": 400}),
    }
    for name, (arguments, keys) in cases.items():
        one, two = (simulate(*arguments, threads=n, **keys, **WHOLE).seconds for n in (1, 2))
        yield [name, one, two, one / two]


def memory() -> Iterator[list[object]]:
    for grid in ([4096, 4096], [256, 256, 256]):
        run = simulate("--save", "10,20", grid=grid, steps=20, repeats=1, **WHOLE)
        per_cell = run.peak_megabytes * 2**20 / math.prod(grid)
        yield ["×".join(map(str, grid)), round(run.peak_megabytes), per_cell]


def share_of_peak() -> Iterator[list[object]]:
    """The peak is what a large product of matrices reaches on one thread."""
    product = (
        "import numpy, timeit; a = numpy.ones((2048, 2048), 'f4');"
        "print(2 * 2048**3 / min(timeit.repeat(lambda: a @ a, number=1, repeat=3)))"
    )
    peak = float(measure("env", "OMP_NUM_THREADS=1", sys.executable, "-c", product).output)
    grid = [1000, 1000]
    run = simulate(grid=grid, steps=600, dt=5e-5, seeds=crowded(grid), **WHOLE)
    flops = FLOPS_PER_UPDATE * math.prod(grid) * 600 / run.seconds
    yield [flops / 1e9, peak / 1e9, f"{flops / peak:.0%}"]


TABLES = {
    beside_baseline: ["Case", "Baseline, s", "dendrix, s", "Ratio"],
    beside_pystencils: [
        "Case",
        "Its best variant",
        "pystencils, M cells/s",
        "dendrix, M cells/s",
        "Ratio",
    ],
    on_two_threads: ["Case", "One thread, s", "Two threads, s", "Ratio"],
    memory: ["Grid", "Peak memory, MB", "Bytes a cell"],
    share_of_peak: ["All interface, GFLOP/s", "Matrix product, GFLOP/s", "Share"],
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for rows, header in TABLES.items():
            if rows is beside_baseline and not SHARED.is_dir():
                print("There is no ../shared with the baseline.\n")
            elif len(sys.argv) == 1 or rows.__name__ in sys.argv:
                print_table(header, rows())
                print()
