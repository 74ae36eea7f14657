"""Error on fresh runs against the number of training runs, for each way of choosing them."""

import json
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, stdev

from _common import DENDRIX, measure, print_table

SEEDS = (1, 2, 3, 4, 5)
STRATEGIES = ("auto", "hypersphere")


@dataclass(frozen=True)
class Box:
    name: str
    settings: Sequence[str]  # beside the defaults
    sizes: Sequence[int]  # of the plain designs; the strategies start from the first
    budgets: Sequence[int]  # at which the strategies are scored; rounds of 15% land on them


BOXES = (
    Box("The papers' box", ["sampling.test=200"], (70, 106, 140), (106, 140)),
    # A seed melts where epsilon/alpha is above about 0.034: all but about a tenth of this box.
    Box(
        "Rare survivors",
        ["epsilon={min=0.012,max=0.0195}", "alpha={min=0.2,max=0.46}", "sampling.test=400"],
        (35, 70, 140),
        (53, 70),
    ),
)


def error_of(folder: Path, settings: Sequence[str]) -> float:
    """Runs or extends a study, and returns 1 − R²."""
    options = [word for setting in settings for word in ("--set", setting)]
    result = measure(DENDRIX, "run", "-o", folder, "--json", *options)
    return 1 - float(json.loads(result.output)["r2"])


def errors_of_seed(box: Box, seed: int, scratch: Path) -> dict[tuple[str, int], float]:
    """By sampling and number of runs. All of them are scored on the same fresh runs."""
    shared = [*box.settings, f"seed={seed}", "simulation.refine=1"]
    errors = {}
    for size in box.sizes:
        settings = [*shared, f"sampling.initial={size}", f"sampling.budget={size}"]
        errors["anneal", size] = error_of(scratch / str(size), settings)
    for strategy in STRATEGIES:
        folder = shutil.copytree(scratch / str(box.sizes[0]), scratch / strategy)
        settings = [*shared, f"sampling.initial={box.sizes[0]}", f"sampling.strategy={strategy}"]
        for budget in box.budgets:
            errors[strategy, budget] = error_of(folder, [*settings, f"sampling.budget={budget}"])
    return errors


def print_curves(box: Box) -> None:
    results: dict[tuple[str, int], list[float]] = {}
    for seed in SEEDS:
        with tempfile.TemporaryDirectory() as scratch:
            for key, error in errors_of_seed(box, seed, Path(scratch)).items():
                results.setdefault(key, []).append(1000 * error)

    def cell(sampling: str, size: int) -> str:
        errors = results.get((sampling, size))
        return f"{mean(errors):.2f} ± {stdev(errors) / len(errors) ** 0.5:.2f}" if errors else ""

    sizes = sorted({*box.sizes, *box.budgets})
    rows = ([f"`{name}`", *(cell(name, n) for n in sizes)] for name in ("anneal", *STRATEGIES))
    print_table([box.name, *(f"{size} runs" for size in sizes)], rows)


if __name__ == "__main__":
    print(f"1000 × (1 − R²), as mean ± standard error over {len(SEEDS)} seeds")
    for each in BOXES:
        print()
        print_curves(each)
