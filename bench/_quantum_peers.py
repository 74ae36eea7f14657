"""Times the circuit in one outside simulator. Runs in the peers' environment.

usage: _quantum_peers.py PEER TASK PRECISION CASE.npz
Prints JSON: the seconds that a batch takes, and its result. That is the expectations for the task
"predict", and for "gradient" the derivatives of half their summed squared error by the angles.
"""

import json
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from _common import least_cpu_seconds

Array = np.ndarray[Any, Any]
Job = Callable[[], Any]


def pennylane_circuit(device: Any, **options: str) -> Any:
    import pennylane as qml

    qubits = len(device.wires)

    def circuit(weights: Any, angles: Any) -> Any:
        for layer in weights:
            for qubit in range(qubits):
                qml.RY(angles[..., qubit], wires=qubit)
                qml.Rot(layer[qubit, 0], layer[qubit, 1], layer[qubit, 2], wires=qubit)
            for qubit in range(qubits):
                qml.CNOT([qubit, (qubit + 1) % qubits])
        return qml.expval(qml.X(0))

    return qml.QNode(circuit, device, **options)


def lightning(task: str, single: bool, weights: Array, angles: Array, targets: Array) -> Job:
    import pennylane as qml

    kind = np.complex64 if single else np.complex128
    device = qml.device("lightning.qubit", wires=angles.shape[1], c_dtype=kind)
    circuit = pennylane_circuit(device, diff_method="adjoint")
    if task == "predict":
        return lambda: circuit(weights, angles)
    gradient = qml.grad(lambda trained: ((circuit(trained, angles) - targets) ** 2).sum() / 2)
    return lambda: gradient(qml.numpy.array(weights, requires_grad=True))


def jax_jit(task: str, single: bool, weights: Array, angles: Array, targets: Array) -> Job:
    import jax
    import pennylane as qml

    jax.config.update("jax_enable_x64", not single)
    device = qml.device("default.qubit", wires=angles.shape[1])
    circuit = pennylane_circuit(device, interface="jax", diff_method="backprop")
    gradient = jax.grad(lambda trained, x: ((circuit(trained, x) - targets) ** 2).sum() / 2)
    compiled = jax.jit(circuit if task == "predict" else gradient)
    inputs = jax.numpy.asarray(weights), jax.numpy.asarray(angles)
    return lambda: compiled(*inputs).block_until_ready()


def qulacs_circuit(weights: Array, trained: bool) -> Any:
    """Qulacs turns the other way. Rotations that need no gradient are merged into one gate."""
    from qulacs import ParametricQuantumCircuit, gate

    qubits = weights.shape[1]
    circuit = ParametricQuantumCircuit(qubits)
    for layer in weights:
        for qubit, (a, b, c) in enumerate(-layer):
            circuit.add_parametric_RY_gate(qubit, 0)
            if trained:
                circuit.add_parametric_RZ_gate(qubit, a)
                circuit.add_parametric_RY_gate(qubit, b)
                circuit.add_parametric_RZ_gate(qubit, c)
            else:
                rotations = [gate.RZ(qubit, a), gate.RY(qubit, b), gate.RZ(qubit, c)]
                circuit.add_gate(gate.merge(rotations))
        for qubit in range(qubits):
            circuit.add_CNOT_gate(qubit, (qubit + 1) % qubits)
    return circuit


def qulacs(task: str, single: bool, weights: Array, angles: Array, targets: Array) -> Job:
    from qulacs import Observable, QuantumState

    assert not single, "Qulacs has only double precision"
    layers, qubits, _ = weights.shape
    circuit = qulacs_circuit(weights, trained=task == "gradient")
    stride = circuit.get_parameter_count() // (layers * qubits)
    state, observable = QuantumState(qubits), Observable(qubits)
    observable.add_operator(1, "X 0")
    set_parameter = circuit.set_parameter

    def expectation(row: Array) -> float:
        for index, angle in enumerate((-row).tolist() * layers):
            set_parameter(index * stride, angle)
        state.set_zero_state()
        circuit.update_quantum_state(state)
        return float(observable.get_expectation_value(state).real)

    def gradient() -> Array:
        total = np.zeros(circuit.get_parameter_count())
        for row, target in zip(angles, targets, strict=True):
            total -= (expectation(row) - target) * np.array(circuit.backprop(observable))
        return total.reshape(layers, qubits, stride)[..., 1:]

    return gradient if task == "gradient" else lambda: [expectation(row) for row in angles]


def main() -> None:
    peer, task, precision, path = sys.argv[1:]
    case = np.load(path)
    angles = np.arctan(case["features"]) + np.pi / 2
    prepare = {"lightning": lightning, "jax": jax_jit, "qulacs": qulacs}[peer]
    job = prepare(task, precision == "single", case["weights"], angles, case["targets"])
    result = np.asarray(job()).tolist()  # also compiles, which is not timed
    print(json.dumps({"seconds": least_cpu_seconds(job), "result": result}))


if __name__ == "__main__":
    main()
