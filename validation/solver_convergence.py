"""How Kobayashi's default crystal changes as its grid is refined. Half a minute on one core.

Fails unless each refinement comes closer to the finest, and the last ones at second order.
"""

import sys

import numpy as np
from _simulate import simulate

REFINEMENTS, FINEST = (1, 2, 3, 4, 6), 12
STEPS = 1000  # the arms are still far from their periodic images


def main() -> int:
    finest = simulate(refine=FINEST, steps=STEPS)[0]
    print("| `refine` | Solid fraction | Mean difference in φ | R² |\n|---|---|---|---|")
    errors = []
    for refine in REFINEMENTS:
        phi = simulate(refine=refine, steps=STEPS)[0]
        errors.append(np.abs(phi - finest).mean())
        r2 = 1 - np.square(phi - finest).mean() / finest.var()
        print(f"| {refine} | {phi.mean():.4f} | {errors[-1]:.5f} | {r2:.4f} |")
    print(f"| {FINEST} | {finest.mean():.4f} | | |")

    # At second order, the difference from the finest goes as 1/refine² − 1/FINEST².
    expected = np.power(REFINEMENTS, -2.0) - FINEST**-2
    order = 2 * np.polyfit(np.log(expected[1:]), np.log(errors[1:]), 1)[0]
    print(f"\nOrder of convergence: {order:.2f}")
    return 0 if errors == sorted(errors, reverse=True) and order > 1.7 else 1


if __name__ == "__main__":
    sys.exit(main())
