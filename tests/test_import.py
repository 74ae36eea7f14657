import shutil

import ellipse
import h5py
import numpy as np
import pytest

FILES = "--files=runs/{row}/phi_{step}.csv"


def make_runs(cli, points):
    np.savetxt(cli.folder / "points.csv", points, "%.6g", ",", header="a,b", comments="")
    for row, point in enumerate(points, 1):
        ellipse.write(cli.folder / f"runs/{row}", *point)


def read_table(path):
    return np.loadtxt(path, delimiter=",", skiprows=1)


@pytest.fixture
def points(cli):
    points = np.random.default_rng(1).uniform([8, 5], [18, 12], (12, 2))
    make_runs(cli, points)
    return points


def test_imported_runs_train_a_model_that_predicts_from_files(cli, points):
    assert cli.json("import", "--points=points.csv", FILES, "-o", "study")["imported"] == 12
    assert cli.json("import", "--points=points.csv", FILES, "-o", "study")["imported"] == 0
    assert "earlier table" in cli.refused("import", "--points=points.csv", "-o", "study")
    summary = cli.json("run", "-o", "study")
    assert (summary["runs"], summary["scored_on"]) == (12, "held-out")
    assert summary["snapshots"] == [20, 30, 40, 50]
    assert summary["r2"] > summary["r2_persistence"]

    point = {"a": 12, "b": 8}
    ellipse.write(cli.folder / "new", 12, 8, last=50)
    assert "--files" in cli.refused("predict", "study", "-o", "p.h5", set=point)
    cli("predict", "study", "--files=new/phi_{step}.csv", "-o", "p.h5", set=point)
    with h5py.File(cli.folder / "p.h5") as file:
        assert np.mean((file["phi"][:] - ellipse.field(12, 8, 80)) ** 2) < 0.005
    assert "has only" in cli.refused("run", "-o", "study", set={"surrogate.snapshots": "[10]"})


def test_a_bad_file_adds_nothing_and_is_named(cli, points):
    (cli.folder / "runs/7/phi_30.csv").write_text("1,0\n0,1")
    assert "runs/7/phi_30.csv" in cli.refused("import", "--points=points.csv", FILES, "-o", "study")
    summary = cli.json("import", "--points=points.csv", FILES, "-o", "study", "--skip-bad")
    assert (summary["runs"], summary["failed"]) == (11, 1)
    ellipse.write(cli.folder / "runs/7", *points[6])
    summary = cli.json("import", "--points=points.csv", FILES, "-o", "study")
    assert (summary["imported"], summary["runs"], summary["failed"]) == (1, 12, 0)


def test_a_pattern_must_tell_rows_apart(cli, points):
    same = "--files=runs/1/phi_{step}.csv"
    assert "both read" in cli.refused("import", "--points=points.csv", same, "-o", "study")


def test_another_phase_range_is_mapped_by_a_setting_and_never_clipped(cli, points):
    for row, point in enumerate(points, 1):
        np.save(cli.folder / f"{row}.npy", 2 * np.array(ellipse.field(*point, 80)) - 1)
    words = ["import", "--points=points.csv", "--files={row}.npy", "-o", "study"]
    assert "simulation.phase_range" in cli.refused(*words)
    cli(*words, set={"simulation.phase_range": "[-1, 1]"})
    with h5py.File(cli.folder / "study/runs/train-00002.h5") as run:
        assert run["fields/phi"][0] == pytest.approx(
            np.array(ellipse.field(*points[1], 80)), abs=1e-6
        )


def test_ask_and_tell(cli):
    (cli.folder / "box.toml").write_text("""
        simulation = { model = "external" }
        parameters = { a = { min = 8, max = 18 }, b = { min = 5, max = 12 } }
        surrogate = { model = "persistence" }
    """)
    cli("suggest", "study", "--study=box.toml", "-n", 7, "-o", "first.csv")
    cli("suggest", "study", "-n", 3, "-o", "second.csv")
    make_runs(cli, read_table(cli.folder / "first.csv"))  # rounded to six digits
    summary = cli.json("import", "--points=points.csv", FILES, "-o", "study")
    assert (summary["runs"], summary["pending"]) == (7, 3)
    cli("suggest", "study", "-n", 3, "-o", "third.csv")
    tables = [read_table(cli.folder / f"{name}.csv") for name in ["first", "second", "third"]]
    assert len(np.unique(np.vstack(tables), axis=0)) == 13


def test_a_study_file_keeps_what_the_import_inferred(cli, points):
    (cli.folder / "box.toml").write_text("parameters = { a = [8, 18], b = [5, 12] }")
    shutil.rmtree(cli.folder / "runs/1")
    words = ["import", "box.toml", "--points=points.csv", FILES, "--skip-bad", "-o", "study"]
    assert [cli.json(*words)["imported"] for _ in range(2)] == [11, 0]
    cli("run", "box.toml", "-o", "study", set={"surrogate.model": "persistence"})
    ellipse.write(cli.folder / "runs/1", *points[0])
    cli(*words)
    assert "changed since its model" in cli("evaluate", "study").stderr


def test_the_files_of_simulate_give_their_own_steps(cli):
    (cli.folder / "points.csv").write_text("kappa\n1.2\n2.0")
    small = {"simulation.grid": "[16, 16]", "simulation.steps": 16}
    for row, kappa in [(1, 1.2), (2, 2.0)]:
        cli("simulate", "--save=4,8,16", "-o", f"{row}.h5", set={**small, "kappa": kappa})
    summary = cli.json("import", "--points=points.csv", "--files={row}.h5", "-o", "study")
    assert summary["settings"]["surrogate"]["snapshots"] == [4, 8]


def test_later_runs_keep_the_steps_that_the_first_ones_have(cli, points):
    make_runs(cli, points[:4])
    keys = {"surrogate.model": "persistence", "surrogate.snapshots": "[20]"}
    cli("import", "--points=points.csv", FILES, "-o", "study", set=keys)
    make_runs(cli, points[4:])
    cli("import", "--points=points.csv", FILES, "-o", "study")
    assert cli.json("run", "-o", "study", set={"surrogate.snapshots": "[50]"})["runs"] == 12


def test_a_parameter_may_be_named_as_a_column_of_the_runs_is(cli, points):
    table = cli.folder / "points.csv"
    table.write_text(table.read_text().replace("a,b", "overlap,b"))
    cli("import", "--points=points.csv", FILES, "-o", "study")
    cli("run", "-o", "study", set={"surrogate.model": "persistence"})
    header = (cli.folder / "study/runs.csv").read_text().split()[0]
    assert header == "run,kind,state,parameters.overlap,b,mse,overlap,failure"
