"""The state-vector simulator behind the `vqc` surrogate.

`weights` is `[layer, qubit, 3]`, the angles of RZ, RY and RZ, or `[layer, qubit, 5]` with each
gate's input scale and shift after them. `features` is `[sample, qubit]`, before the arctangent.
"""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dendrix._call import call, core

__all__ = ["expectations", "gradient", "start_weights"]

Observable = Literal["X", "Y", "Z"]
Precision = Literal["single", "double"]


def expectations(
    weights: ArrayLike,
    features: ArrayLike,
    *,
    observable: Observable = "X",
    precision: Precision = "double",
    threads: int | None = None,
) -> NDArray[np.float64]:
    """The exact expectation of the observable on qubit 0, for each sample."""
    inputs = _inputs(weights, features)
    options = {"observable": observable, "precision": precision, "threads": threads}
    return np.asarray(call(core.circuit_expectations, False, **inputs, **options))


def gradient(
    weights: ArrayLike,
    features: ArrayLike,
    targets: ArrayLike | None = None,
    *,
    observable: Observable = "X",
    precision: Precision = "double",
    threads: int | None = None,
) -> NDArray[np.float64]:
    """The derivatives, by the weights, of the sum of the expectations.

    With `targets`, one for each sample, they are those of half the summed squared error.
    """
    inputs = _inputs(weights, features)
    if targets is not None:
        inputs["targets"] = np.ascontiguousarray(targets, np.float64)
        if inputs["targets"].shape != (len(inputs["features"]),):
            raise ValueError(f"targets has shape {np.shape(targets)}: must be [sample]")
        if not np.isfinite(inputs["targets"]).all():
            raise ValueError("targets has NaN or infinity: must be finite")
    options = {"observable": observable, "precision": precision, "threads": threads}
    derivatives = np.asarray(call(core.circuit_gradient, False, **inputs, **options))
    return derivatives.reshape(inputs["weights"].shape)[..., : np.shape(weights)[2]]


def start_weights(
    qubits: int,
    layers: int,
    *,
    start: Literal["random", "identity"] = "identity",
    observable: Observable = "X",
    seed: int = 1,
) -> NDArray[np.float64]:
    """Weights such as training starts from, `[layer, qubit, 5]`."""
    size = {"qubits": qubits, "layers": layers, "observable": observable}
    weights = call(core.circuit_start, False, threads=None, start=start, seed=seed, **size)
    return np.reshape(weights, (layers, qubits, 5))


def _inputs(weights: ArrayLike, features: ArrayLike) -> dict[str, Any]:
    given, rows = np.asarray(weights, np.float64), np.ascontiguousarray(features, np.float64)
    if given.ndim != 3 or given.shape[2] not in (3, 5):
        raise ValueError(f"weights has shape {given.shape}: must be [layer, qubit, 3 or 5]")
    layers, qubits, count = given.shape
    if rows.ndim != 2 or rows.shape[1] != qubits:
        raise ValueError(f"features has shape {rows.shape}: must be [sample, {qubits}]")
    full = np.tile([0.0, 0.0, 0.0, 1.0, 0.0], (layers, qubits, 1))
    full[..., :count] = given
    return {"qubits": qubits, "layers": layers, "weights": full, "features": rows}
