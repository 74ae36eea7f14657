import csv
import re

import numpy as np
import pytest
from conftest import ROOT, Command

import dendrix

TINY = {
    "simulation.grid": "[24, 24]",
    "simulation.steps": 200,
    "surrogate.snapshots": "[60, 120]",
    "surrogate.qubits": 3,
    "surrogate.layers": 2,
    "surrogate.iterations": 150,
    "surrogate.observable": "Y",
}
PERSISTENCE = {"surrogate.model": "persistence"}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """The seven experiments in small, and what `run` said of them."""
    folder = tmp_path_factory.mktemp("circuit")
    summary = Command(folder).json("run", ROOT / "examples/quantum.toml", "-o", "study", set=TINY)
    return folder / "study", summary


def test_the_circuit_is_scored_beside_its_twin(cli, study):
    folder, summary = study
    assert min(summary["r2"], summary["r2_classical"]) > summary["r2_persistence"]
    assert summary["details"]["weights"] == 2 * 3 * 5 + 2
    assert f"{summary['r2_classical']:.4f}" in cli("evaluate", folder).stdout
    assert "Classical twin" in cli("evaluate", folder, "--cv", 2).stdout


@pytest.mark.parametrize(
    ("words", "splits", "training"),
    [(["runs"], 7, {6}), ([3], 3, {4, 5}), ([], 5, {5, 6}), (["pairs"], 20, {2})],
)
def test_no_split_tests_on_a_training_run(cli, study, words, splits, training):
    result = cli.json("evaluate", study[0], "--cv", *words, set=PERSISTENCE)
    assert len(result["splits"]) == splits
    for split in result["splits"]:
        assert len(split["train"]["runs"]) in training
        assert not {*split["train"]["runs"]} & {*split["test"]["runs"]}
    scores = [split["test"]["r2"] for split in result["splits"]]
    assert result["r2_mean"] == pytest.approx(np.mean(scores))
    assert result["r2_deviation"] == pytest.approx(np.std(scores, ddof=1))
    assert result["train"]["mse_by_zone"].keys() == {"liquid", "interface", "solid"}
    if training != {2}:  # each run is tested once
        assert result["r2"] == pytest.approx(study[1]["r2_persistence"])


def test_seven_runs_have_105_choices_of_a_pair_and_a_test(cli, study):
    result = cli.json("evaluate", study[0], "--cv", "pairs", "--picks", 200, set=PERSISTENCE)
    picks = [(*split["train"]["runs"], *split["test"]["runs"]) for split in result["splits"]]
    assert len(picks) == len({*picks}) == 105


def test_cross_validation_does_not_depend_on_threads(cli, study):
    one, two = (cli.json("evaluate", study[0], "--cv", 2, "--threads", n) for n in (1, 2))
    assert one == two


def test_python_gives_what_the_command_gives(cli, study):
    opened = dendrix.Study(study[0])
    result = opened.cross_validate("pairs", picks=2, surrogate={"layers": 1})
    words = "evaluate", study[0], "--cv", "pairs", "--picks", 2
    assert result == cli.json(*words, set={"surrogate.layers": 1})
    opened.export(cli.folder / "python.qasm", angles=True)
    cli("export", study[0], "-o", "command.qasm", "--angles")
    assert (cli.folder / "python.qasm").read_text() == (cli.folder / "command.qasm").read_text()


def test_one_qubit_follows_its_closed_form():
    """RY(atan x + π/2 + b) on |0⟩ has ⟨Z⟩ = −sin(atan x + b)."""
    weights, x, targets = [[[0, 0.3, 0]]], np.array([[-2.0], [0.5]]), np.array([0.1, 0.2])
    angles = np.arctan(x[:, 0]) + 0.3
    values = dendrix.quantum.expectations(weights, x, observable="Z")
    np.testing.assert_allclose(values, -np.sin(angles))
    gradient = dendrix.quantum.gradient(weights, x, targets, observable="Z")
    np.testing.assert_allclose(
        gradient, [[[0, (targets - values) @ np.cos(angles), 0]]], atol=1e-12
    )
    with pytest.raises(ValueError, match="1 to 20 qubits"):
        dendrix.quantum.expectations(np.zeros((1, 40, 3)), np.zeros((1, 40)))


def run_qasm(program, inputs):
    """⟨Z₀⟩ before the measurement, by the matrices that OpenQASM 3's stdgates.inc defines."""
    gates = {
        "ry": lambda t: [[np.cos(t / 2), -np.sin(t / 2)], [np.sin(t / 2), np.cos(t / 2)]],
        "rz": lambda t: np.diag([np.exp(-0.5j * t), np.exp(0.5j * t)]),
        "h": lambda: np.array([[1, 1], [1, -1]]) / np.sqrt(2),
        "sdg": lambda: np.diag([1, -1j]),
        "cx": lambda: np.eye(4)[[0, 1, 3, 2]],
    }
    state = np.zeros([2] * program.count("\nqubit "), complex)
    state.flat[0] = 1
    for name, angle, operands in re.findall(
        r"^(?!qubit)(\w+)(\(.*\))? (q\d.*);$", program, re.MULTILINE
    ):
        angles = [eval(angle, {"arctan": np.arctan, "pi": np.pi, **inputs})] if angle else []
        wires = [int(wire) for wire in re.findall(r"\d+", operands)]
        moved = np.moveaxis(state, wires, range(len(wires)))
        moved = (gates[name](*angles) @ moved.reshape(2 ** len(wires), -1)).reshape(moved.shape)
        state = np.moveaxis(moved, range(len(wires)), wires)
    return np.sum(np.abs(state[0]) ** 2 - np.abs(state[1]) ** 2)


def test_the_exported_circuit_makes_the_same_predictions(cli, study):
    cli("export", study[0], "-o", "circuit.qasm", "--table", "cells.csv")
    program = (cli.folder / "circuit.qasm").read_text()
    gain, offset = map(float, re.search(r"prediction = (\S+) \* .* \+ (\S+)", program).groups())
    with (cli.folder / "cells.csv").open() as file:
        cells = [{key: float(text) for key, text in row.items()} for row in csv.DictReader(file)]
    expected = [cell["prediction"] for cell in cells[::5]]
    assert np.ptp(expected) > 0.5
    loaded = [gain * run_qasm(program, cell) + offset for cell in cells[::5]]
    np.testing.assert_allclose(loaded, expected, atol=1e-5)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["evaluate", "--cv", 8], "from 2 to 7"),
        (["evaluate", "--cv", "pair"], '"pairs"'),
        (["evaluate", "--cv", "runs", "--picks", 3], "--picks"),
        (["evaluate", "--set", "seed=2"], "need --cv"),
        (["evaluate", "--cv", 2, "--set", "surrogate.snapshots=[70]"], "step 70"),
        (["evaluate", "--cv", 2, "--set", "surrogate.qubits=21"], "surrogate.qubits"),
        (["export", "-o", "circuit.txt"], ".qasm"),
        (["export", "-o", "c.qasm", "--table", "c.csv", "--run", "none"], "--run"),
    ],
)
def test_bad_input_is_refused(cli, study, words, message):
    assert message in cli.refused(words[0], study[0], *words[1:])


def test_features_are_checked_before_anything_is_simulated(cli):
    vqc = {"surrogate.model": "vqc", "surrogate.features": '["phi", "skech"]'}
    assert "sketch" in cli.refused("run", "-o", "study", set=vqc)
    vqc |= {"surrogate.features": '["phi"]', "surrogate.qubits": 2}
    assert "number of features" in cli.refused("run", "-o", "study", set=vqc)
