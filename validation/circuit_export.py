"""Loads exported circuits in PennyLane and Qiskit, which must give dendrix's predictions.

    .env-peers/bin/python validation/circuit_export.py STUDY

STUDY is the folder of a trained `vqc` study without shots. `./dev bench` makes that environment.
"""

import csv
import math
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import pennylane as qml
from _command import dendrix
from qiskit import qasm3
from qiskit.quantum_info import Statevector

CELLS = 4


def by_pennylane(program: str, features: dict[str, float]) -> float:
    load = qml.from_qasm3(program)

    def circuit() -> object:
        load(**features)
        return qml.expval(qml.Z("q0"))

    return float(qml.QNode(circuit, qml.device("default.qubit"))())


def by_qiskit(program: str, features: dict[str, float]) -> float:
    """Qiskit has no arctan, so each is worked out here, in either form of the program."""
    formula = r"arctan\((\S+) \* (x\d+) ([+-]) (\S+)\)"
    program = re.sub(
        formula,
        lambda m: str(math.atan(float(m[1]) * features[m[2]] + float(m[3] + m[4]))),
        program,
    )
    angles = {
        name: float(value) + math.pi / 2
        for name, value in re.findall(r"(angle_\w+);  // (\S+)", program)
    }
    circuit = qasm3.loads(program).remove_final_measurements(inplace=False)
    zero, one = Statevector(circuit.assign_parameters(angles)).probabilities([0])
    return float(zero - one)


def worst_error(
    study: str, folder: Path, run: Callable[[str, dict[str, float]], float], angles: bool
) -> float:
    file, table = folder / "circuit.qasm", folder / "cells.csv"
    dendrix("export", study, "-o", file, "--table", table, *["--angles"] * angles)
    program = file.read_text()
    gain, offset = map(float, re.findall(r"prediction = (\S+) \* .* \+ (\S+)", program)[0])
    cells = sorted(csv.DictReader(table.open()), key=lambda cell: float(cell["prediction"]))
    errors = []
    for cell in cells[:: len(cells) // CELLS]:
        features = {name: float(value) for name, value in cell.items() if name.startswith("x")}
        expectation = run(program, features)
        errors.append(abs(gain * expectation + offset - float(cell["prediction"])))
    return max(errors)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for run, angles in ((by_pennylane, False), (by_qiskit, True), (by_qiskit, False)):
            error = worst_error(sys.argv[1], Path(folder), run, angles)
            print(f"{run.__name__}, {angles=}: the largest difference is {error:.1e}")
            if not error < 1e-4:
                sys.exit(1)


if __name__ == "__main__":
    main()
