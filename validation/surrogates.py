"""Scores `front` and `xgboost`, and their uncertainty, through the command on runs they never saw.

    ./dev exec python validation/surrogates.py [accuracy] [uncertainty] [others]

The studies stay in results/surrogates, so a second call does not simulate them again.
"""

from collections.abc import Iterable, Sequence
from statistics import mean
from typing import Any

from _command import ROOT, Settings, fixed_study, run_checks

RESULTS = ROOT / "results" / "surrogates"
SEEDS = (11, 12, 13, 14, 15)  # no setting was chosen on these
LATE, EARLY = [1000, 1500, 2000, 2500], [500, 750, 1000]
PAPERS = {"simulation.refine": 1, "simulation.save": EARLY + LATE[1:]}

KARMA_RAPPEL = {
    "simulation.model": "karma-rappel",
    "simulation.grid": [128, 128],
    "simulation.refine": 1,
    "undercooling": "{min=0.4,max=0.7}",
    "delta": "{min=0.01,max=0.06}",
    "theta0": "{min=0,max=0.7}",
    "diffusivity": "{min=2,max=4}",
}
OTHERS: dict[str, Settings] = {
    "One snapshot, step 2500": {**PAPERS, "surrogate.snapshots": [2500]},
    "140×70, no-flux walls": {
        "simulation.refine": 1,
        "simulation.grid": [140, 70],
        "simulation.boundary": "no-flux",
    },
    "Karma–Rappel, 128²": KARMA_RAPPEL,
    "Karma–Rappel, 128², parameters alone": {**KARMA_RAPPEL, "surrogate.snapshots": []},
}


def papers(runs: int, seeds: Sequence[int], model: str, snapshots: list[int]) -> list[Any]:
    settings = {**PAPERS, "surrogate.model": model, "surrogate.snapshots": snapshots}
    return [
        fixed_study(RESULTS / f"papers-{runs}-{seed}", seed, runs, 200, settings) for seed in seeds
    ]


def show(label: str, summaries: Sequence[Any], keys: Iterable[str]) -> None:
    """Prints each score's mean over the studies, and its range."""
    print(label)
    for key in keys:
        values = [{**summary, **summary["coverage"]}[key] for summary in summaries]
        span = f" ({min(values):.4f} to {max(values):.4f})" if len(values) > 1 else ""
        print(f"  {key}: {mean(values):.4f}{span}", flush=True)


def accuracy() -> None:
    scores = ("r2", "r2_persistence", "overlap", "interface_distance")
    for model, snapshots in (("front", LATE), ("front", EARLY), ("front", []), ("xgboost", LATE)):
        show(f"{model}, 70 runs, {snapshots}", papers(70, SEEDS[:3], model, snapshots), scores)


def uncertainty() -> None:
    summaries = papers(140, SEEDS, "front", LATE)
    label = "front, 140 runs; for each shape measure, the share that its 90% interval covers"
    show(label, summaries, ("r2", "spearman", *summaries[0]["coverage"]))


def others() -> None:
    for index, (name, settings) in enumerate(OTHERS.items()):
        summary = fixed_study(RESULTS / f"other-{index}", SEEDS[0], 40, 40, settings)
        show(f"front, 40 runs: {name}", [summary], ("r2", "r2_persistence"))


if __name__ == "__main__":
    run_checks(__doc__, accuracy, uncertainty, others)
