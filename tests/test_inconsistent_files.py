"""Stored files that are sound as files, but whose contents do not agree."""

import json
import shutil

import h5py
import numpy as np
import pytest
from conftest import SMALL


def edit(path, name, change):
    """Changes one dataset, and drops the checksum as in the first release's files."""
    with h5py.File(path, "r+") as file:
        value = file[name][()]
        del file[name]
        if isinstance(value, bytes):
            file[name] = json.dumps(change(json.loads(value)))
        else:
            file[name] = change(value)
    with path.open("r+b") as file:
        file.write(bytes(512))


def with_covered(scores, count):
    scores["assessments"][0]["covered"] = [True] * count
    return scores


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("test/scores", lambda scores: scores | {"assessments": scores["assessments"][:1]}),
        ("test/scores", lambda scores: scores | {"examples": scores["examples"][:2]}),
        ("test/scores", lambda scores: scores | {"examples": ["test-99999"] * 4}),
        ("test/scores", lambda scores: with_covered(scores, 99)),
        ("held_out/scores", lambda scores: scores | {"runs": ["other"] * len(scores["runs"])}),
        ("held_out/scores", lambda _: {"runs": [], "assessments": [], "examples": []}),
        ("calibration", lambda table: table | {"variance_weights": []}),
        ("problem", lambda problem: problem | {"nx": 2**31 - 1}),
        ("problem", lambda problem: problem | {"fields": []}),
    ],
)
def test_a_model_that_contradicts_itself_is_damaged(study, cli, name, change):
    edit(study / "model.h5", name, change)
    assert "model is damaged" in cli("predict", "study", "-o", "p.h5", status=1).stderr


def test_another_studys_model_is_not_used(study, cli):
    other = {"simulation.grid": "[16, 12]", "surrogate.model": "persistence"}
    cli("run", "-o", "other", set=SMALL | other)
    shutil.copy(cli.folder / "other" / "model.h5", study)
    assert "not the study's" in cli("predict", "study", "-o", "p.h5", status=1).stderr
    assert "r2" not in cli.json("info", "study")


def test_an_example_on_another_grid_is_not_drawn(study, cli):
    edit(study / "model.h5", "test/example-0/mean", lambda field: field.repeat(2, axis=0))
    assert "another grid" in cli("report", "study", status=1).stderr


@pytest.mark.parametrize("part", [np.s_[:, 0], np.s_[:, None, None], np.s_[:, :5]])
def test_a_run_with_a_field_of_another_shape_is_damaged(study, cli, part):
    edit(study / "runs" / "test-00001.h5", "fields/temperature", lambda field: field[part])
    assert "test-00001 is damaged" in cli("evaluate", "study", status=1).stderr


@pytest.mark.parametrize("name", ["train-", "train-x", "train-99999999999", ""])
def test_a_run_without_a_number_is_damage(study, cli, name):
    manifest = json.loads((study / "study.json").read_text())
    del manifest["checksum"]
    manifest["entries"][-1]["name"] = name
    (study / "study.json").write_text(json.dumps(manifest))
    assert "not a run's name" in cli("info", "study", status=1).stderr
