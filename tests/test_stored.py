"""What an earlier release stored opens whole, and gives the numbers that it gave then."""

import json
import tarfile

import h5py
import numpy as np
import pytest
from conftest import ROOT, Command

SIMULATED = ["front", "front-alone", "front-3d", "xgboost", "vqc", "cnn", "unet", "command"]
COUNTS = ["model", "runs", "failed", "pending", "test_runs", "scored_on"]
SCORES = ["r2", "r2_persistence", "mse", "overlap"]


@pytest.fixture(params=sorted((ROOT / "tests/stored").glob("*.tar.xz")), ids=lambda path: path.name)
def cli(request, tmp_path):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    return Command(tmp_path)


def stamps(study):
    files = [study / "model.h5", *study.glob("runs/*")]
    return {path: path.stat().st_mtime_ns for path in files}


def assert_same_scores(summary, expected):
    assert [summary[key] for key in COUNTS] == [expected[key] for key in COUNTS]
    for key in SCORES:
        assert summary[key] == pytest.approx(expected[key], rel=1e-4), key


def assert_same_arrays(path, expected_path, names):
    with h5py.File(path) as file, h5py.File(expected_path) as expected:
        for name in names:  # another instruction set rounds otherwise
            np.testing.assert_allclose(file[name], expected[name], atol=1e-4, err_msg=name)


@pytest.mark.parametrize("name", [*SIMULATED, "imported"])
def test_a_study_predicts_scores_and_resumes_as_it_did(cli, name):
    expected = json.loads((cli.folder / f"{name}.json").read_text())
    before = stamps(cli.folder / name)
    cli("predict", name, *expected["point"], "-o", "now.h5")
    arrays = ["phi", "spread", "solid_fraction", "expected_error"]
    assert_same_arrays(cli.folder / "now.h5", cli.folder / f"{name}.h5", arrays)
    for words in [("info", name), ("evaluate", name), ("run", "-o", name)]:
        done = cli(*words, "--json")
        assert_same_scores(json.loads(done.stdout), expected["summary"])
        assert "changed since" not in done.stderr
    assert stamps(cli.folder / name) == before  # nothing was simulated or trained again


@pytest.mark.parametrize("name", ["front", "xgboost", "unet", "command"])
def test_a_study_extends_and_keeps_its_runs(cli, name):
    runs = json.loads((cli.folder / f"{name}.json").read_text())["summary"]["runs"]
    before = stamps(cli.folder / name)
    del before[cli.folder / name / "model.h5"]
    summary = cli.json("run", "-o", name, set={"sampling.budget": runs + 1})
    assert (summary["runs"], summary["trained_on"]) == (runs + 1, runs + 1)
    assert before.items() <= stamps(cli.folder / name).items()


def test_a_suggested_point_is_still_awaited(cli):
    words = ["--points=next.csv", "--files=files/6/phi_{step}.csv", "-o", "imported"]
    summary = cli.json("import", *words)
    assert (summary["runs"], summary["pending"]) == (6, 0)


def test_a_solver_checkpoint_goes_on(cli):
    keys = {"simulation.grid": [16, 14], "simulation.steps": 80, "j": 6}
    cli("simulate", "--restart=checkpoint.h5", "-o", "now.h5", set=keys)
    assert_same_arrays(cli.folder / "now.h5", cli.folder / "continued.h5", ["phi", "temperature"])
