"""The 128 corners of the papers' box, and a step three times too long, all to step 4000.

Fails if φ leaves [−0.02, 1.02], or if a temperature goes up, down and up again from step to step.
"""

import itertools
import sys
import tempfile
from pathlib import Path

import numpy as np
from _simulate import Array, simulate

BOX = {
    "tau": (1.72e-4, 6e-4),
    "epsilon": (0.005, 0.0195),
    "kappa": (1.0, 3.6),
    "delta": (0.001, 0.04),
    "j": (4, 6),
    "alpha": (0.4, 0.9),
    "theta0": (0.1, 0.4),
}
SAVE = "--save=" + ",".join(str(end - back) for end in (500, 2000, 4000) for back in (3, 2, 1, 0))


def is_stable(name: str, phi: Array, temperature: Array) -> bool:
    rises = np.diff(temperature.reshape(-1, 4, *temperature.shape[-2:]), axis=1)
    zigzag = rises * np.array([1, -1, 1])[:, None, None]
    flicker = max(zigzag.min(axis=1).max(), -zigzag.max(axis=1).min())
    print(f"| {name} | {phi.min():.4f} | {phi.max():.4f} | {flicker:.1e} |")
    return bool(phi.min() >= -0.02 and phi.max() <= 1.02 and flicker < 1e-3)


def main() -> int:
    print("| Case | Least φ | Greatest φ | Largest flicker of T |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        corners = Path(folder) / "corners.csv"
        rows = [BOX, *itertools.product(*BOX.values())]
        corners.write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
        stable = [
            is_stable("Corners, refine = 1", *simulate("--points", corners, SAVE, refine=1)),
            is_stable("Corners, refine = auto", *simulate("--points", corners, SAVE)),
            is_stable("dt = 3e-4", *simulate(SAVE, dt=3e-4)),
        ]
    return 0 if all(stable) else 1


if __name__ == "__main__":
    sys.exit(main())
