"""How often each model's 90% intervals hold the truth, on a problem small enough for them all.

    ./dev exec python validation/intervals.py

The studies stay in results/intervals, so a second call does not simulate them again.
"""

import csv
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from _command import ROOT, Settings, dendrix, fixed_study

RESULTS = ROOT / "results" / "intervals"
SEEDS = (11, 12, 13)  # no setting was chosen on these
RUNS, FRESH = 60, 150
PROBLEM = {"simulation.grid": [32, 32], "simulation.steps": 640, "simulation.refine": 1}
UNSEEN_STEP = 520  # after the snapshots; the runs keep 480 and 560
MEASURES = ("solid_fraction", "tip_position", "tip_radius", "interface_length", "arm_count")
MODELS: dict[str, Settings] = {
    "front": {},
    "xgboost": {},
    "vqc": {},
    "cnn": {"surrogate.epochs": 20, "surrogate.passes": 20},
    "unet": {"surrogate.epochs": 20},
}


def coverage_at_unseen_step(study: Path, seed: int) -> dict[str, float]:
    points, shapes, fields = (RESULTS / name for name in ("points.csv", "shapes.csv", "fields.h5"))
    fresh = {"seed": 100 + seed, "sampling.design": "random"}
    dendrix("design", "-n", FRESH, "-o", points, settings=fresh)
    batch = ("--points", points, "-o", fields)
    shortened = {**PROBLEM, "simulation.steps": UNSEEN_STEP}
    dendrix("simulate", *batch, "--shapes", shapes, settings=shortened)
    with shapes.open() as file:
        truths = [row for row in csv.DictReader(file) if int(row["step"]) == UNSEEN_STEP]
    predictions = dendrix("predict", study, *batch, "--step", UNSEEN_STEP)["predictions"]
    pairs = list(zip(truths, predictions, strict=True))
    return {
        name: mean(row[name][0] <= float(truth[name]) <= row[name][2] for truth, row in pairs)
        for name in MEASURES
    }


def show(label: str, shares: Sequence[dict[str, float]]) -> None:
    cells = (f"{mean(share[name] for share in shares):.0%}" for name in MEASURES)
    print(f"| {label} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    print(f"| Model | {' | '.join(MEASURES)} |\n|---|{'---|' * len(MEASURES)}")
    studies = {seed: RESULTS / str(seed) for seed in SEEDS}
    for model, keys in MODELS.items():
        settings = {**PROBLEM, "surrogate.model": model, **keys}
        summaries = [fixed_study(studies[seed], seed, RUNS, FRESH, settings) for seed in SEEDS]
        r2 = mean(summary["r2"] for summary in summaries)
        show(f"{model}, R² {r2:.3f}", [summary["coverage"] for summary in summaries])
    unseen = [coverage_at_unseen_step(studies[seed], seed) for seed in SEEDS]
    show(f"unet, step {UNSEEN_STEP}", unseen)


if __name__ == "__main__":
    main()
