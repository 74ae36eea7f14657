"""What a prediction of `front` costs, beside the solver."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from _common import DENDRIX, Measurement, measure, print_table

POINTS = 100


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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print_table(["Command", "ms a point", "Ratio"], speed(Path(scratch)))
