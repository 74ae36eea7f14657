import csv
import fcntl
import json
import os
import pty
import random
import resource
import signal
import subprocess
import time

import h5py
import numpy as np
import pytest
from conftest import SMALL


def numbers(summary):
    """What must not depend on how a study came to its end."""
    return {
        key: summary[key]
        for key in summary.keys() - {"folder", "picture", "report", "ledger", "cost"}
    }


def rows(folder):
    with (folder / "runs.csv").open() as file:
        return list(csv.DictReader(file))


def stamps(folder):
    return {path.name: path.stat().st_mtime_ns for path in (folder / "runs").glob("t*.h5")}


def test_six_runs_grow_to_ten_distinct_points(original):
    folder, summary = original
    assert (summary["runs"], summary["failed"], summary["test_runs"]) == (10, 0, 4)
    table = rows(folder)
    assert [row["kind"] for row in table].count("adaptive") == 4
    assert len({(row["tau"], row["epsilon"], row["kappa"]) for row in table}) == 14
    assert {"design", "simulate", "train", "test", "score"} <= summary["ledger"].keys()
    assert (folder / "prediction.png").read_bytes().startswith(b"\x89PNG")


def test_scores_are_those_of_the_predictions_for_the_test_runs(original, study, cli):
    tests = [row for row in rows(study) if row["kind"] == "test"]
    names = ["tau", "epsilon", "kappa", "delta", "j", "alpha", "theta0"]
    lines = [names, *([row[name] for name in names] for row in tests)]
    (cli.folder / "points.csv").write_text("\n".join(map(",".join, lines)))
    cli("predict", "study", "--points=points.csv", "-o", "predicted.h5")
    cli("simulate", "study/settings.toml", "--points=points.csv", "--save=150,240", "-o", "true.h5")
    with h5py.File(cli.folder / "predicted.h5") as file, h5py.File(cli.folder / "true.h5") as true:
        predicted, (last_snapshot, truth) = file["phi"][:], true["phi"][:].swapaxes(0, 1)
        assert file["spread"].shape == (4, 24, 32)
        assert np.all(np.diff(file["solid_fraction"][:], axis=1) >= 0)
    for key, field in [("r2", predicted), ("r2_persistence", last_snapshot)]:
        r2 = 1 - np.mean((field - truth) ** 2, dtype=float) / np.var(truth, dtype=float)
        assert original[1][key] == pytest.approx(r2, abs=1e-5)
    for command in ["evaluate", "info"]:
        assert numbers(cli.json(command, "study")) == numbers(original[1])


def test_killed_at_random_moments_it_ends_with_the_same_numbers(original, cli):
    moments = random.Random(1)
    kept = {}
    for attempt in range(8):
        words = cli.words("run", "-o", "study", f"--threads={1 + attempt % 3}", set=SMALL)
        with subprocess.Popen(words, cwd=cli.folder, stderr=subprocess.DEVNULL) as process:
            time.sleep(moments.uniform(0.02, 0.4))
            process.kill()
        assert kept.items() <= stamps(cli.folder / "study").items()
        kept = stamps(cli.folder / "study")
    assert numbers(cli.json("run", "-o", "study", set=SMALL)) == numbers(original[1])


def test_two_ranks_give_the_study_of_one_process(original, cli):
    words = cli.words("run", "-o", "study", "--json", set=SMALL)
    printed = subprocess.check_output(["mpirun", "-n", "2", *words], cwd=cli.folder, timeout=300)
    assert numbers(json.loads(printed)) == numbers(original[1])


def test_a_larger_budget_and_another_surrogate_keep_the_runs(study, cli):
    before = stamps(study)
    summary = cli.json(
        "run", "-o", "study", set={"sampling.budget": 12, "surrogate.model": "persistence"}
    )
    assert (summary["runs"], summary["model"]) == (12, "persistence")
    assert summary["r2"] == summary["r2_persistence"]
    assert before.items() <= stamps(study).items()


def test_a_new_snapshot_is_simulated_and_the_old_ones_stay(study, cli):
    cli("run", "-o", "study", set={"surrogate.snapshots": "[30]", "surrogate.model": "persistence"})
    with h5py.File(study / "runs" / "train-00001.h5") as run:
        assert list(run["step"]) == [30, 60, 90, 120, 150, 240]


def test_a_reached_target_ends_the_sampling(cli):
    settings = {**SMALL, "surrogate.model": "persistence", "sampling.target_r2": 0.01}
    assert cli.json("run", "-o", "study", set=settings)["runs"] == 6


def test_a_box_of_choices_is_used_up_and_scored_on_held_out_runs(cli):
    (cli.folder / "box.toml").write_text("[parameters]\nkappa = [1.2, 1.6, 2.0]")
    summary = cli.json("run", "box.toml", "-o", "study", set=SMALL)
    assert (summary["runs"], summary["scored_on"]) == (3, "held-out")


def test_damaged_files_are_named_and_made_again(original, study, cli):
    for name in ["runs/train-00003.h5", "runs/test-00001.h5", "model.h5"]:
        os.truncate(study / name, 3000)
    assert "damaged" in cli("predict", "study", "-o", "p.h5", status=1).stderr
    done = cli("run", "-o", "study", "--json")
    assert all(name in done.stderr for name in ["train-00003", "test-00001", "model.h5"])
    assert numbers(json.loads(done.stdout)) == numbers(original[1])


def test_a_full_disk_loses_nothing(original, cli):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    assert "cannot write" in cli("run", "-o", "study", set=SMALL, status=1, preexec_fn=limit).stderr
    assert numbers(cli.json("run", "-o", "study")) == numbers(original[1])


def test_changed_physics_and_a_second_process_are_refused(study, cli):
    assert "simulation.dx is 0.03 there" in cli.refused(
        "run", "-o", "study", "--set=simulation.dx=0.02"
    )
    with (study / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "in use" in cli.refused("run", "-o", "study")
        assert cli.json("info", "study")["runs"] == 10


def test_a_later_format_is_refused(study, cli):
    manifest = json.loads((study / "study.json").read_text())
    del manifest["checksum"]
    (study / "study.json").write_text(json.dumps({**manifest, "format": 99}))
    assert "format 99" in cli.refused("info", "study")


def test_a_new_study_never_overwrites_the_users_files(cli):
    (cli.folder / "runs.csv").write_text("mine")
    assert "runs.csv" in cli.refused("run", "-o", ".")


@pytest.mark.parametrize(
    ("key", "value", "named"),
    [
        ("tau", "nan", "tau"),
        ("simulation.dt", "inf", "simulation.dt"),
        ("simulation.steps", -5, "simulation.steps"),
        ("surrogate.model", "xgbost", "xgboost"),
        ("sampling.budgit", 5, "budget"),
        ("kappa", "{min=3,max=2}", "kappa"),
        ("surrogate.snapshots", "[9000]", "surrogate.snapshots"),
        ("simulation.grid", "[60000,60000]", "grid"),
        ("tau", "{min=1e-30,max=1}", "substeps"),
        ("sampling.initial", 100_001, "sampling.design"),
    ],
)
def test_bad_settings_write_nothing(cli, key, value, named):
    assert named in cli.refused("run", "-o", "study", set={key: value})


@pytest.mark.parametrize(
    ("kappa", "tolerance", "outside", "solved"),
    [(2, 0, [], True), (2, 1, [], False), (0.8, 1, ["kappa"], True)],
)
def test_the_solver_finishes_doubtful_points_and_those_outside(
    study, cli, kappa, tolerance, outside, solved
):
    before = (study / "study.json").read_bytes()
    words = ["predict", "study", "-o", "p.h5", f"--tolerance={tolerance}"]
    (row,) = cli.json(*words, set={"kappa": kappa})["predictions"]
    assert (row["outside"], row["solved"]) == (outside, solved)
    cli("simulate", "study/settings.toml", "-o", "true.h5", set={"kappa": kappa})
    with h5py.File(cli.folder / "p.h5") as file, h5py.File(cli.folder / "true.h5") as true:
        assert np.array_equal(file["phi"], true["phi"][0]) == solved
        assert np.allclose(file["solid_fraction"], np.mean(true["phi"])) == solved
    assert (study / "study.json").read_bytes() == before


def test_an_output_is_what_its_name_says_and_spares_the_study(study, cli):
    for words in ["design", "suggest study -n 2", "sensitivity study", "match study"]:
        assert ".csv" in cli.refused(*words.split(), "-o", "table.h5")
    assert ".csv" in cli.refused("simulate", "--shapes", "table.h5")
    for name in ["model.h5", "runs/test-00001.h5"]:
        assert name in cli.refused("predict", "study", "-o", f"study/{name}")


def test_an_interrupt_on_a_terminal_keeps_the_finished_runs(cli):
    reader, terminal = pty.openpty()
    words = cli.words("run", "-o", "study", set={"sampling.design": "random"})
    with subprocess.Popen(words, cwd=cli.folder, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"Simulating [" not in shown:
            shown += os.read(reader, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait() == -signal.SIGINT
    os.close(reader)
    summary = cli.json("info", "study")
    assert summary["runs"] >= 1
    assert summary["runs"] + summary["pending"] == 70


def test_design_writes_a_latin_hypercube_of_the_papers_box(cli):
    cli("design", "-n", 5, "-o", "design.csv", set={"surrogate.model": "ignored"})
    table = np.genfromtxt(cli.folder / "design.csv", delimiter=",", names=True)
    assert table.dtype.names == ("tau", "epsilon", "kappa", "delta", "j", "alpha", "theta0")
    assert np.sort(table["kappa"]) == pytest.approx(np.linspace(1, 3.6, 5))
    assert "n = 0" in cli.refused("design", "-n", 0, "-o", "none.csv")
