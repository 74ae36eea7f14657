"""What a study adds to the solver's own time: external runs, ranks, importing and opening."""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from _common import DENDRIX, measure, print_table

Row = tuple[str, str, str]
QUICK = ["--set=surrogate.model=persistence", "--set=sampling.design=random", "--json"]

NUMPY_IMPORT = """
import sys, h5py, numpy as np
folder, count, steps = sys.argv[1], int(sys.argv[2]), range(1, int(sys.argv[3]) + 1)
for row in range(1, count + 1):
    fields = [np.loadtxt(f"{folder}/{row}/phi_{step}.csv", delimiter=",") for step in steps]
    with h5py.File(f"{folder}/numpy-{row}.h5", "w") as file:
        file["phi"] = np.array(fields, np.float32)
"""


def fixed_design(runs: int) -> list[str]:
    return [f"--set=sampling.{key}" for key in (f"initial={runs}", f"budget={runs}", "test=0")]


def simulation_seconds(*command: object) -> float:
    return float(json.loads(measure(*command).output)["ledger"]["simulate"]["wall_seconds"])


def write_runs(folder: Path, runs: int, side: int, steps: int = 2) -> list[object]:
    """One CSV field a step; returns the command that imports them, but for its folder."""
    random = np.random.default_rng(1)
    folder.mkdir()
    np.savetxt(folder / "field.csv", random.random((side, side)), "%.6f", ",")
    np.savetxt(
        folder / "points.csv", random.random((runs, 2)), "%.9f", ",", header="a,b", comments=""
    )
    for row in range(1, runs + 1):
        (folder / str(row)).mkdir()
        for step in range(1, steps + 1):
            (folder / f"{row}/phi_{step}.csv").hardlink_to(folder / "field.csv")
    files = folder / "{row}/phi_{step}.csv"
    return [DENDRIX, "import", "--points", folder / "points.csv", "--files", files]


def external_runs(folder: Path) -> Iterator[Row]:
    runs = 200
    np.save(folder / "phi.npy", np.zeros((100, 100)))
    (folder / "study.toml").write_text(
        'simulation = { command = ["cp", "{study}/phi.npy", "."], outputs.phi = "phi.npy" }\n'
        "parameters.a = { min = 0, max = 1 }"
    )
    command = [DENDRIX, "run", folder / "study.toml", "-o", folder / "external", "--threads=1"]
    seconds = simulation_seconds(*command, *QUICK, *fixed_design(runs))
    yield "An external run whose solver is `cp`, 100×100", f"{1000 * seconds / runs:.1f} ms", ""


def ranks(folder: Path) -> Iterator[Row]:
    study = [DENDRIX, "run", "--threads=1", *QUICK, *fixed_design(40), "-o"]
    one, two = (
        simulation_seconds("mpirun", "-n", count, *study, folder / f"ranks-{count}")
        for count in (1, 2)
    )
    yield "Simulating 40 default runs on two ranks", f"{two:.1f} s", f"{one / two:.2f}× one rank"


def importing(folder: Path) -> Iterator[Row]:
    for steps in (2, 5):
        files = folder / f"steps-{steps}"
        ours = measure(*write_runs(files, 1000, 100, steps), "-o", files / "study")
        peer = measure(sys.executable, "-c", NUMPY_IMPORT, files, 1000, steps)
        ratio = f"{peer.seconds / ours.seconds:.1f}× NumPy and h5py"
        yield f"Importing 1,000 runs of {steps} 100×100 CSV fields", f"{ours.seconds:.2f} s", ratio
    few = measure(*write_runs(folder / "few", 100, 100, 5), "-o", folder / "few" / "study")
    yield (
        "Its peak memory",
        f"{ours.peak_megabytes:.0f} MB",
        f"{few.peak_megabytes:.0f} MB for 100 runs",
    )


def opening(folder: Path) -> Iterator[Row]:
    measure(*write_runs(folder / "tiny", 10_000, 8), "-o", folder / "large")
    measure(DENDRIX, "run", "-o", folder / "large", *QUICK)
    yield "`info` on 10,000 runs", f"{measure(DENDRIX, 'info', folder / 'large').seconds:.2f} s", ""


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        parts = (external_runs, ranks, importing, opening)
        print_table(
            ["Work", "Result", "Beside"], (row for part in parts for row in part(Path(scratch)))
        )
