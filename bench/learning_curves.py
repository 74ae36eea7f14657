"""Error on fresh runs against the number of training runs, for each way of choosing them."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean, stdev

from _common import DENDRIX, measure, print_table

SEEDS = (1, 2, 3, 4, 5)
SIZES = (35, 70, 140)  # rounds of 15% from the first size land on the others

# Settings beside the defaults. A seed melts where epsilon/alpha is above about 0.034, which is all
# but a tenth of the second box.
BOXES = {
    "The papers' box": ["sampling.test=200"],
    "Rare survivors": [
        "epsilon={min=0.012,max=0.0195}",
        "alpha={min=0.2,max=0.46}",
        "sampling.test=400",
    ],
}


def error_of(folder: Path, settings: Sequence[str]) -> float:
    """Runs or extends a study, and returns 1 − R²."""
    options = [word for setting in settings for word in ("--set", setting)]
    result = measure(DENDRIX, "run", "-o", folder, "--json", *options)
    return 1 - float(json.loads(result.output)["r2"])


def curve(box: Sequence[str], strategy: str | None, seed: int) -> list[float]:
    """One error for each size: of a new design each time, or of one study that a strategy grows."""
    errors = []
    with tempfile.TemporaryDirectory() as scratch:
        for size in SIZES:
            initial = SIZES[0] if strategy else size
            settings = [*box, f"seed={seed}", "simulation.refine=1"]
            settings += [f"sampling.initial={initial}", f"sampling.budget={size}"]
            settings += [f"sampling.strategy={strategy}"] if strategy else []
            errors.append(error_of(Path(scratch) / str(initial), settings))
    return errors


def rows() -> Iterator[list[object]]:
    for name, box in BOXES.items():
        for strategy in (None, "auto", "hypersphere"):
            by_size = zip(*(curve(box, strategy, seed) for seed in SEEDS), strict=True)
            cells = (f"{mean(e):.4f} ± {stdev(e) / len(e) ** 0.5:.4f}" for e in by_size)
            yield [name, f"`{strategy}`" if strategy else "plain `anneal`", *cells]


if __name__ == "__main__":
    print(f"1 − R², mean ± standard error over {len(SEEDS)} seeds\n")
    print_table(["Box", "Sampling", *(f"{size} runs" for size in SIZES)], rows())
