"""Writes runs of a made-up solver, as `dendrix import` reads them: lobed discs that grow.

Arguments: the folder, the number of runs, and the number of parameters. Each parameter matters,
the later ones less.
"""

import sys
from pathlib import Path

import numpy as np

STEPS = (40, 60, 100)
SIDE = 64


def main(folder: Path, runs: int, parameters: int) -> None:
    random = np.random.default_rng(1)
    points = random.random((runs, parameters))
    mix = random.uniform(0.5, 1, (2, parameters)) / np.arange(1, parameters + 1)
    mix[1] = np.roll(mix[1], 1)
    y, x = np.mgrid[:SIDE, :SIDE] - SIDE / 2
    radii, lobes = np.hypot(x, y), np.cos(5 * np.arctan2(y, x))
    folder.mkdir()
    for row, (speed, depth) in enumerate(points @ mix.T / mix.sum(axis=1), 1):
        for step in STEPS:
            front = 2 + (0.06 + 0.14 * speed) * step * (1 + 0.004 * depth * step * lobes)
            np.save(folder / f"{row}_{step}.npy", np.float32(0.5 - 0.5 * np.tanh(radii - front)))
    names = ",".join(f"p{index}" for index in range(parameters))
    np.savetxt(folder / "points.csv", points, delimiter=",", header=names, comments="")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
