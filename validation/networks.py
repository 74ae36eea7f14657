"""Scores the networks on the papers' problem, through the command, on runs they never saw.

    ./dev exec python validation/networks.py [cnn] [unet] [pretraining]

The studies stay in results/networks, so a second call goes on from where the first stopped.
"""

import resource
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from _command import ROOT, dendrix, fixed_study, run_checks
from _simulate import simulate

RESULTS = ROOT / "results" / "networks"
UNSEEN_STEP = 2750  # no study keeps it


def study(folder: str, runs: int, test: int, seed: int = 1, **surrogate: object) -> Any:
    """The folds only calibrate the spread: the model and its R² do not depend on them."""
    keys = {"folds": 2, "fold_epochs": 1, **surrogate}
    settings = {f"surrogate.{key}": value for key, value in keys.items()}
    papers = {"simulation.refine": 1, "simulation.save": [750]}
    return fixed_study(RESULTS / folder, seed, runs, test, {**papers, **settings})


def show(label: str, summary: Any) -> None:
    print(
        f"{label}: {summary['runs']} runs, snapshots {summary['snapshots']}: "
        f"R² {summary['r2']:.4f}, persistence {summary['r2_persistence']:.4f}",
        summary["details"],
        flush=True,
    )


def r2_at_unseen_step(folder: Path) -> float:
    points, predicted = folder.with_suffix(".csv"), folder.with_suffix(".h5")
    dendrix("design", "-n", 50, "-o", points, settings={"seed": 99, "sampling.design": "random"})
    phi = simulate("--points", points, refine=1, steps=UNSEEN_STEP)[0][:, -1]
    dendrix("predict", folder, "--points", points, "--step", UNSEEN_STEP, "-o", predicted)
    with h5py.File(predicted) as file:
        return float(1 - np.mean((file["phi"][:] - phi) ** 2) / np.var(phi))


def cnn() -> None:
    show("cnn", study("cnn", runs=140, test=100, model="cnn"))


def unet() -> None:
    for snapshots in ([], [500, 750, 1000]):
        show("unet", study("unet", runs=700, test=200, model="unet", snapshots=snapshots))
        print(f"  R² at step {UNSEEN_STEP}: {r2_at_unseen_step(RESULTS / 'unet'):.4f}", flush=True)


def pretraining() -> None:
    for seed in (1, 2, 3):
        for model in ("cnn", "cnn-pretrained"):
            summary = study(f"seed{seed}", 70, 100, seed, model=model, epochs=20, passes=10)
            show(f"{model}, seed {seed}", summary)


if __name__ == "__main__":
    run_checks(__doc__, cnn, unet, pretraining)
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB")
