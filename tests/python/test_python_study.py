import h5py
import matplotlib.figure
import numpy as np
import pandas as pd
import pytest

import dendrix

DISCS = {"speed": (0.2, 0.6), "steps": 80, "design": "random", "initial": 6, "budget": 6, "test": 2}
STUDY_FILE = """
simulation = { grid = [32, 24], steps = 200 }
parameters = { tau = { min = 2e-4, max = 5e-4 }, j = [4, 6] }
sampling = { design = "random", initial = 6, budget = 6, test = 2 }
"""


def test_keywords_a_file_and_the_command_make_one_study(cli, trained):
    (cli.folder / "study.toml").write_text(STUDY_FILE)
    assert dendrix.Study(cli.folder / "new", cli.folder / "study.toml").settings == trained.settings
    scores = cli.json("run", "study.toml", "-o", "study")
    assert trained.evaluate().r2 == trained.info().r2 == scores["r2"]
    table = pd.read_csv(cli.folder / "study" / "runs.csv", float_precision="round_trip")
    columns = ["run", "tau", "j", "mse"]
    assert trained.to_dataframe()[columns].values.tolist() == table[columns].values.tolist()


def test_design_is_the_commands(cli):
    cli("design", "-n", 5, "-o", "points.csv", set={"seed": 3})
    points = dendrix.design(5, seed=3, output=cli.folder / "again.csv")
    table = pd.read_csv(cli.folder / "points.csv", float_precision="round_trip")
    assert points == table.to_dict("records")
    assert (cli.folder / "again.csv").read_text() == (cli.folder / "points.csv").read_text()


def test_predict_is_the_commands(cli, trained):
    cli("predict", trained.folder, "-o", "a.h5", set={"tau": 4e-4, "j": 6})
    prediction = trained.predict(tau=4e-4, j=6)
    with h5py.File(cli.folder / "a.h5") as file:
        for name in ("phi", "spread", "solid_fraction"):
            np.testing.assert_array_equal(prediction[name], file[name], strict=True)


def test_a_prediction_converts(trained):
    prediction = trained.predict({"tau": [3e-4, 4e-4]}, j=4)
    assert prediction.phi.shape == (2, 24, 32)
    high = prediction.solid_fraction[:, 2].tolist()
    assert prediction.to_xarray().solid_fraction.sel(bound="high").values.tolist() == high
    assert prediction.to_dataframe().solid_fraction_high.tolist() == high
    (image,) = prediction.plot("spread", point=1, ax=matplotlib.figure.Figure().subplots()).images
    np.testing.assert_array_equal(image.get_array(), prediction.spread[1])


def test_a_study_shows_its_scores_and_picture(trained):
    assert f"{trained.info().r2:.4f}" in trained._repr_html_()
    assert trained.plot(matplotlib.figure.Figure().subplots()).images


def test_a_stored_run_is_the_solvers_and_can_be_predicted_from(trained):
    stored = trained.load("test-00001")
    again = dendrix.simulate(stored.parameters, grid=(32, 24), steps=200, save=stored.step)
    np.testing.assert_array_equal(stored.phi, again.phi)
    from_arrays = trained.predict(snapshots=again)
    np.testing.assert_array_equal(from_arrays.phi, trained.predict(stored.parameters).phi)
    with pytest.raises(ValueError, match="finished run"):
        trained.load("train-99")


def test_several_runs_load_at_once(trained):
    names = ["train-00002", "test-00001"]
    both = trained.load(names)
    np.testing.assert_array_equal(both.phi, [trained.load(name).phi for name in names])
    assert both.points == [trained.load(name).parameters for name in names]
    with pytest.raises(ValueError, match="one or more"):
        trained.load([])


def test_bad_settings_are_refused_before_anything_is_written(tmp_path):
    with pytest.raises(ValueError, match="tau"):
        dendrix.Study(tmp_path / "study", tau=(5e-4, 2e-4))
    with pytest.raises(ValueError, match="comes second"):
        dendrix.Study(tmp_path / "study.toml")
    with pytest.raises(ValueError, match="not a study"):
        dendrix.Study(tmp_path / "study").predict()
    assert not list(tmp_path.iterdir())


def test_a_function_is_the_solver_and_its_exception_fails_one_run(tmp_path, disc):
    calls = []

    def flaky(point, steps):
        calls.append(point)
        if len(calls) == 2:
            raise ZeroDivisionError("<b>no melt</b>")
        return np.asfortranarray(disc(point, steps))

    study = dendrix.Study(tmp_path, simulator=flaky, **DISCS)
    with pytest.warns(dendrix.Note, match="ZeroDivisionError"):
        summary = study.run(surrogate="persistence")
    assert (summary.runs, summary.failed) == (5, 1)
    assert summary.failures[0]["parameters"] == calls[1]
    assert "in flaky" in summary.failures[0]["reason"]
    assert "<b>" not in study._repr_html_() + study.runs._repr_html_()

    summary = study.run(retry_failed=True, surrogate="front")
    assert (summary.runs, len(calls)) == (6, 9)
    assert summary.r2 > summary.r2_persistence
    assert np.abs(study.predict(speed=0.4).phi - disc({"speed": 0.4}, [80])).mean() < 0.02


@pytest.mark.filterwarnings("ignore::dendrix.Note")
@pytest.mark.parametrize(
    ("result", "words"),
    [
        (None, "real numbers"),
        (np.zeros((8, 8)), "5 steps"),
        (np.zeros((5, 0, 8)), "side"),
        (np.full((5, 8, 8), np.nan), "phi at step"),
        ({"psi": np.zeros((5, 8, 8))}, "missing"),
    ],
)
def test_a_function_that_returns_no_fields_is_told_why(tmp_path, result, words):
    with pytest.raises(dendrix.Error, match=words):
        dendrix.Study(tmp_path, simulator=lambda point, steps: result, **DISCS).run()


def test_an_interrupted_study_loses_only_the_run_in_hand(tmp_path, disc):
    calls = []

    def interrupted(point, steps):
        calls.append(point)
        if len(calls) == 4:
            raise KeyboardInterrupt
        return disc(point, steps)

    settings = {**DISCS, "surrogate": "persistence"}
    study = dendrix.Study(tmp_path / "a", simulator=interrupted, **settings)
    with pytest.raises(KeyboardInterrupt):
        study.run()
    assert (study.info().runs, study.info().failed) == (3, 0)
    assert study.run().r2 == dendrix.Study(tmp_path / "b", simulator=disc, **settings).run().r2
    assert len(calls) == 6 + 2 + 1


def test_ask_and_tell_with_arrays(tmp_path, disc):
    study = dendrix.Study(tmp_path, model="external", snapshots=[20, 40], **DISCS)
    points = study.suggest(6)
    fields = np.array([disc(point, [20, 40, 80]) for point in points])
    with pytest.raises(ValueError, match="6 points, 2 steps"):
        study.add(points, fields, steps=[40, 80])
    assert study.add(points.to_dataframe()[1:], fields[1:], steps=[20, 40, 80]).pending == 1
    assert study.add(points[0], fields[0], steps=[20, 40, 80]).runs == 6
    np.testing.assert_array_equal(study.load("train-00003").phi, fields[2].astype(np.float32))

    assert study.run().scored_on == "held-out"
    early, late = np.split(disc({"speed": 0.4}, [20, 40, 80]), [2])
    assert np.abs(study.predict(speed=0.4, snapshots=early).phi - late).mean() < 0.02


def test_a_simulation_starts_a_study(tmp_path):
    runs = dendrix.simulate({"tau": [2e-4, 3e-4, 4e-4]}, grid=(16, 16), steps=40, save=[20, 40])
    study = dendrix.Study(tmp_path)
    assert study.add(runs).imported == 3
    assert study.settings["parameters"]["tau"] == {"min": 2e-4, "max": 4e-4}
    np.testing.assert_array_equal(study.load("train-00002").temperature, runs.temperature[1])
