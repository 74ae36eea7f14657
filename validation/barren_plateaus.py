"""How the circuit's gradients shrink with its size, from a random and a near-identity start.

    ./dev exec python validation/barren_plateaus.py [PICTURE]

The variance is that of a derivative of ⟨X₀⟩ over starts and standard normal features, averaged
over the circuit's angles. Fails if the near-identity start meets a plateau too.
"""

import sys
from typing import Literal

import matplotlib.pyplot as plt
import numpy as np

from dendrix import quantum

Start = Literal["random", "identity"]
STARTS: tuple[Start, ...] = ("random", "identity")
QUBITS = (2, 4, 6, 8, 10, 12, 14, 16)
LAYERS = (2, 4, 7, 14, 28)
DRAWS = 24


def variance(qubits: int, layers: int, start: Start) -> float:
    features = np.random.default_rng(1).normal(size=(DRAWS, 1, qubits))
    slopes = [
        quantum.gradient(
            quantum.start_weights(qubits, layers, start=start, seed=seed), row, precision="single"
        )[..., :3]
        for seed, row in enumerate(features)
    ]
    return float(np.var(slopes, axis=0, ddof=1).mean())


def main() -> None:
    tables = {
        start: np.array([[variance(n, layers, start) for n in QUBITS] for layers in LAYERS])
        for start in STARTS
    }
    figure, axes = plt.subplots(1, 2, sharey=True, figsize=(8, 3.4), layout="constrained")
    for panel, (start, table) in zip(axes, tables.items(), strict=True):
        print(f'\nstart = "{start}"; qubits: {QUBITS}')
        for layers, row in zip(LAYERS, table, strict=True):
            print(f"{layers:3} layers:", *(f"{value:.1e}" for value in row))
            panel.semilogy(QUBITS, row, "o-", label=f"{layers} layers")
        panel.set(title=f'start = "{start}"', xlabel="qubits")
    axes[0].set_ylabel("variance of a derivative")
    axes[0].legend()
    figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "barren_plateaus.png", dpi=90)

    # From 8 qubits to 16, a plateau costs 2⁸, and a power of the size much less.
    fall = tables["identity"][:, QUBITS.index(8)] / tables["identity"][:, QUBITS.index(16)]
    if not fall.max() < 10:
        sys.exit(f"The near-identity start's variance falls {fall.max():.0f} times")


if __name__ == "__main__":
    main()
