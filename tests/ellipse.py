"""A stand-in for a user's solver: an ellipse with half-axes a and b at step 80, on 48×30 nodes."""

import math
import sys
from pathlib import Path

STEPS = (20, 30, 40, 50, 80)


def field(a, b, step):
    def phi(x, y):
        radius = math.hypot((x - 20) / a, (y - 14) / b)
        return (1 - math.tanh((radius - step / 80) * math.sqrt(a * b))) / 2

    return [[phi(x, y) for x in range(48)] for y in range(30)]


def write(folder, a, b, last=80):
    folder.mkdir(parents=True, exist_ok=True)
    for step in (step for step in STEPS if step <= last):
        rows = (",".join(f"{phi:.5f}" for phi in row) for row in field(a, b, step))
        (folder / f"phi_{step}.csv").write_text("\n".join(rows))


if __name__ == "__main__":
    write(Path(), *map(float, sys.argv[1:]))
