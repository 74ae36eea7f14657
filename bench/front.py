"""What `front` costs: its predictions against the solver, and its training on large studies."""

import argparse
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from _common import DENDRIX, Measurement, measure, print_table

POINTS = 100
# Runs to train on, and the settings beside those of the papers' problem.
SIZES = {
    "100², 140 runs": (140, []),
    "100², 1,400 runs": (1400, []),
    "512², 12 runs": (12, ["simulation.grid=[512,512]"]),
    "64³, 12 runs": (12, ["simulation.grid=[64,64,64]", "simulation.steps=800", "j=4", "theta0=0"]),
}


def dendrix(*words: object, settings: list[str]) -> Measurement:
    return measure(DENDRIX, *words, "--json", *(f"--set={setting}" for setting in settings))


def fixed_design(runs: int, test: int) -> list[str]:
    sizes = [f"sampling.initial={runs}", f"sampling.budget={runs}", f"sampling.test={test}"]
    return [*sizes, "sampling.design=random"]


def speed(folder: Path) -> Iterator[list[object]]:
    """Whole commands on one thread, with their start-up and their output file."""
    study, points = folder / "study", folder / "points.csv"
    # A prediction costs the same whatever refinement the training runs had.
    alone = ["surrogate.snapshots=[]", "simulation.refine=1"]
    dendrix("run", "-o", study, settings=[*fixed_design(70, 1), *alone])
    dendrix("design", "-n", POINTS, "-o", points, settings=["seed=2", "sampling.design=random"])
    batch = ("--points", points, "--threads", 1, "-o", folder / "out.h5")
    predicted = dendrix("predict", study, *batch, settings=[]).seconds
    yield ["`predict`, from parameters alone", 1000 * predicted / POINTS, 1]
    for refine, remark in ((2, "as in the default study"), (1, "as in the papers")):
        solved = dendrix("simulate", *batch, settings=[f"simulation.refine={refine}"]).seconds
        yield [f"`simulate`, refine {refine} {remark}", 1000 * solved / POINTS, solved / predicted]


def sizes(folder: Path) -> Iterator[list[object]]:
    for index, (name, (runs, settings)) in enumerate(SIZES.items()):
        study = folder / str(index)
        settings = [*settings, *fixed_design(runs, 8), "simulation.refine=1"]
        trained = dendrix("run", "-o", study, settings=settings)
        predicted = dendrix("predict", study, "-o", folder / "out.h5", settings=[])
        summary = json.loads(trained.output)
        stages = (summary["ledger"][stage]["cpu_seconds"] for stage in ("validate", "train"))
        memory = (round(each.peak_megabytes) for each in (trained, predicted))
        yield [name, *stages, *memory, summary["r2"], summary["r2_persistence"]]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["speed", "sizes"], help="default: both")
    part = parser.parse_args().part
    with tempfile.TemporaryDirectory() as scratch:
        if part != "sizes":
            print_table(["Command", "ms a point", "Ratio"], speed(Path(scratch)))
            print()
        if part != "speed":
            header = [
                "Folds, CPU s",
                "Fit, CPU s",
                "`run`, MB",
                "`predict`, MB",
                "R²",
                "Persistence",
            ]
            print_table(["Study", *header], sizes(Path(scratch)))
