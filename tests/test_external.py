import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import ellipse
import h5py
import numpy as np
import pytest

SOLVER = [sys.executable, "-S", ellipse.__file__, "{a}", "{b}", "{steps}"]
QUICK = {"surrogate.model": "persistence", "sampling.budget": 8, "sampling.test": 0}


def write_study(cli, command, more=""):
    (cli.folder / "study.toml").write_text(f"""
        [simulation]
        command = {json.dumps(command)}
        outputs = {{ phi = "phi_{{step}}.csv" }}
        steps = 80
        {more}
        [parameters]
        a = {{ min = 8, max = 18 }}
        b = {{ min = 5, max = 12 }}
        [sampling]
        design = "random"
    """)


def shell(script):
    """A command that runs `script`, in which "$@" is the solver and $4 is a."""
    return ["sh", "-c", script, "sh", *SOLVER]


def is_alive(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and stat.read_text().split()[2] != "Z"


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def test_the_default_surrogate_learns_a_growing_ellipse(cli):
    write_study(cli, SOLVER)
    summary = cli.json(
        "run", "study.toml", "-o", "out", set={"sampling.budget": 30, "sampling.test": 8}
    )
    assert summary["r2"] > 0.98 > summary["r2_persistence"]
    cli("predict", "out", "-o", "p.h5", set={"a": 15, "b": 7})
    with h5py.File(cli.folder / "p.h5") as file:
        assert np.mean((file["phi"][:] - ellipse.field(15, 7, 80)) ** 2) < 0.003
    assert "b has no default" in cli.refused("predict", "out", "-o", "q.h5", set={"a": 15})


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("echo out of range >&2; exit 3", "status 3\nThe solver said:\nout of range"),
        ("kill -SEGV $$", "signal 11"),
        ("rm phi_40.csv", "phi_40.csv"),
        ("sed -i 1d phi_*.csv", "48×29"),
        ("sed -i '1s/^[^,]*/nan/' phi_80.csv", "nan"),
    ],
)
def test_a_bad_run_fails_with_its_reason_and_the_study_goes_on(cli, fault, reason):
    write_study(cli, shell(f'"$@"; case $PWD in */train-00003) {fault};; esac'))
    summary = cli.json("run", "study.toml", "-o", "out", set=QUICK)
    assert (summary["runs"], summary["failed"]) == (7, 1)
    assert reason in summary["failures"][0]["reason"]
    assert cli.json("run", "-o", "out")["failed"] == 1
    assert cli.json("run", "-o", "out", "--retry-failed")["failed"] == 0  # in a fresh folder


def test_if_the_first_runs_all_fail_it_stops_and_the_study_can_be_mended(cli):
    write_study(cli, shell("echo no licence >&2; exit 1"))
    assert "no licence" in cli("run", "study.toml", "-o", "out", "--threads=1", status=1).stderr
    assert cli.json("info", "out")["failed"] == 8
    write_study(cli, SOLVER)
    assert cli.json("run", "study.toml", "-o", "out", set=QUICK)["runs"] == 8


def test_a_time_out_ends_the_whole_process_group(cli):
    write_study(cli, ["sh", "-c", "sleep 60 & echo $! > child; wait"], "timeout = 1")
    done = cli("run", "study.toml", "-o", "out", set={"sampling.budget": 2}, status=1)
    assert "timed out" in done.stderr
    children = [int(path.read_text()) for path in cli.folder.glob("out/work/*/child")]
    assert children
    wait_until(lambda: not any(map(is_alive, children)))


def test_an_interrupt_ends_the_whole_process_group_and_fails_nothing(cli):
    write_study(cli, ["sh", "-c", "sleep 60 & echo $! > new; mv new child; wait"])
    child = cli.folder / "out/work/train-00001/child"
    with subprocess.Popen(cli.words("run", "study.toml", "-o", "out"), cwd=cli.folder) as process:
        wait_until(child.exists)
        process.send_signal(signal.SIGINT)
    wait_until(lambda: not is_alive(int(child.read_text())))
    assert cli.json("info", "out")["failed"] == 0


def test_templates_are_filled_and_words_reach_the_solver_as_they_are(cli):
    (cli.folder / "input.in").write_text("block { a = {a:.1f} }")
    command = ["sh", "-c", 'printf %s "$0"; "$@"', "a b; $(touch x) *", *SOLVER]
    write_study(cli, command, 'templates = { "input.txt" = "input.in" }')
    cli("run", "study.toml", "-o", "out", set={**QUICK, "a": 9})
    work = cli.folder / "out/work/train-00001"
    assert (work / "input.txt").read_text() == "block { a = 9.0 }"
    assert (work / "stdout.txt").read_text() == "a b; $(touch x) *"


def test_a_misspelt_placeholder_is_refused(cli):
    write_study(cli, ["solver", "{stpes}"])
    assert 'Did you mean "steps"' in cli.refused("run", "study.toml", "-o", "out")


def test_a_job_array_is_collected_by_import(cli):
    write_study(
        cli, shell('case $PWD in */train-00002.slurm) echo "it\'s bad"; exit 4;; esac; "$@"')
    )
    cli("suggest", "o'ut $x", "--study=study.toml", "-n", 4, "-o", "next.csv", "--slurm")
    assert not list(cli.folder.rglob("stdout.txt"))
    for task in "123":
        environment = {**os.environ, "SLURM_ARRAY_TASK_ID": task}
        subprocess.run(["bash", cli.folder / "next.sbatch"], env=environment, check=False)
    summary = cli.json("import", "-o", "o'ut $x")
    assert (summary["runs"], summary["failed"], summary["pending"]) == (2, 1, 1)
    assert "it's bad" in summary["failures"][0]["reason"]


def test_asking_for_a_step_that_the_solver_lacks_loses_no_run(cli):
    write_study(cli, SOLVER)
    cli("run", "study.toml", "-o", "out", set=QUICK)
    assert (
        "phi_25.csv"
        in cli("run", "-o", "out", set={"surrogate.snapshots": "[25]"}, status=1).stderr
    )
    summary = cli.json("run", "-o", "out", set={"surrogate.snapshots": "[20]"})
    assert (summary["runs"], summary["failed"], summary["ledger"]["simulate"]["runs"]) == (8, 0, 8)


def test_a_moved_project_goes_on_but_a_changed_template_is_refused(cli):
    write_study(cli, ["sh", "{study}/solve.sh", *SOLVER], 'templates = { "in.txt" = "in.tpl" }')
    (cli.folder / "solve.sh").write_text('"$@"')
    (cli.folder / "in.tpl").write_text("k = 1")
    (cli.folder / "old").mkdir()
    for name in ["study.toml", "solve.sh", "in.tpl"]:
        (cli.folder / name).rename(cli.folder / "old" / name)
    cli("run", "old/study.toml", "-o", "old/out", set=QUICK)
    (cli.folder / "old").rename(cli.folder / "new")
    summary = cli.json("run", "-o", "new/out", set={"sampling.budget": 9})
    assert (summary["runs"], summary["settings"]["sampling"]["initial"]) == (9, 8)
    assert cli.json("run", "new/out/settings.toml", "-o", "again")["r2"] == summary["r2"]
    (cli.folder / "new/in.tpl").write_text("k = 2")
    assert "in.tpl has changed" in cli.refused("run", "-o", "new/out")
