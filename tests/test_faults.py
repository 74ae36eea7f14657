"""Quick versions of what validation/faults.py tries at length. test_run.py has the kills."""

import json
import os
import shutil
import subprocess

import pytest
from test_external import QUICK, SOLVER, shell, wait_until, write_study
from test_run import numbers, stamps


def change_a_digit(path, after):
    """One flipped bit, which leaves a number a number."""
    data = bytearray(path.read_bytes())
    start = data.index(after) + len(after)
    data[next(at for at in range(start, len(data)) if chr(data[at]) in "234567")] ^= 1
    path.write_bytes(data)


def in_own_mounts(cli, script):
    """Runs a script, in which "$@" is the command, where it may mount what it likes."""
    unshare = ["unshare", "--map-root-user", "--mount"]
    if subprocess.run([*unshare, "true"], check=False).returncode != 0:
        pytest.skip("this system allows no mounts of one's own")
    words = [*unshare, "sh", "-ec", script, "sh", cli.program]
    done = subprocess.run(words, cwd=cli.folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done


def test_a_changed_score_in_the_model_is_never_reported(study, cli):
    change_a_digit(study / "model.h5", b'"assessments"')
    done = cli("info", "study", "--json")
    assert "model.h5" in done.stderr
    assert "r2" not in json.loads(done.stdout)


def test_a_run_in_another_runs_place_is_simulated_again(original, study, cli):
    shutil.copy(study / "runs/test-00002.h5", study / "runs/test-00001.h5")
    assert "test-00001 is damaged" in cli("evaluate", "study", status=1).stderr
    done = cli("run", "-o", "study", "--json")
    assert "test-00001 is damaged" in done.stderr
    assert numbers(json.loads(done.stdout)) == numbers(original[1])


@pytest.mark.parametrize("cut", [False, True])
def test_a_damaged_manifest_is_mended_from_its_copy(original, study, cli, cut):
    before = stamps(study)
    if cut:
        os.truncate(study / "study.json", 900)
    else:
        change_a_digit(study / "study.json", b'"point"')
    for words in [("info", "study"), ("run", "-o", "study")]:
        done = cli(*words, "--json")
        assert "study.json is damaged" in done.stderr
        assert numbers(json.loads(done.stdout)) == numbers(original[1])
    assert stamps(study) == before
    assert "damaged" not in cli("info", "study").stderr

    for name in ["study.json", "study.json.bak"]:
        change_a_digit(study / name, b'"point"')
    assert "no sound copy" in cli("run", "-o", "study", status=1).stderr


def test_a_changed_cost_is_never_reported(study, cli):
    change_a_digit(study / "ledger.json", b'"cpu_seconds"')
    assert "ledger.json is damaged" in cli("info", "study", status=1).stderr


def test_a_killed_writers_partial_file_goes_with_the_next_output(cli):
    words = cli.words("simulate", "-o", "long.h5", set={"simulation.steps": 10**9})
    with subprocess.Popen(words, cwd=cli.folder) as process:
        try:
            wait_until(lambda: any(cli.folder.iterdir()))
            cli("design", "-n", 2, "-o", "beside.csv")
            assert len([*cli.folder.iterdir()]) == 2  # its writer lives
        finally:
            process.kill()
    cli("design", "-n", 2, "-o", "after.csv")
    assert sorted(path.name for path in cli.folder.iterdir()) == ["after.csv", "beside.csv"]


def test_a_study_on_a_read_only_disk_is_read_but_not_run(original, study, cli):
    done = in_own_mounts(
        cli,
        """mount --bind -o ro study study
        "$@" info study >&2
        "$@" predict study -o predicted.h5 >&2
        "$@" evaluate study --json
        "$@" run -o study || test $? = 2""",
    )
    assert numbers(json.loads(done.stdout)) == numbers(original[1])
    assert "cannot write in study: Read-only" in done.stderr


def test_a_solver_that_fills_the_disk_has_not_failed(cli):
    # It leaves room for the few bytes that would mark its run as failed.
    filler = (
        "if test -e ../../../../fill; then cat /dev/zero >big; truncate -s -64K big; exit 1; fi"
    )
    write_study(cli, shell(f'case $PWD in */train-00003) {filler};; esac; "$@"'))
    keys = " ".join(f"--set={key}={value}" for key, value in QUICK.items())
    done = in_own_mounts(
        cli,
        f"""mkdir disk; touch fill
        mount -t tmpfs -o size=4m tmpfs disk
        "$@" run study.toml -o disk/out --threads=1 {keys} || test $? = 1
        rm disk/out/work/*/big
        "$@" run -o disk/out --json""",
    )
    assert "is full" in done.stderr
    assert json.loads(done.stdout)["failed"] == 0


def test_a_copied_project_runs_its_own_solver_and_a_copied_study_the_old_one(cli):
    write_study(cli, ["sh", "{study}/solve.sh", *SOLVER])
    (cli.folder / "solve.sh").write_text('echo "$0"; "$@"')
    (cli.folder / "old").mkdir()
    for name in ["study.toml", "solve.sh"]:
        shutil.move(cli.folder / name, cli.folder / "old")
    cli("run", "old/study.toml", "-o", "old/out", set={**QUICK, "sampling.budget": 2})
    shutil.copytree(cli.folder / "old", cli.folder / "copy")
    shutil.copytree(cli.folder / "old", cli.folder / "other")
    (cli.folder / "other/study.toml").write_text("# of another project")
    for project, solver in [("copy", "copy"), ("other", "old")]:
        cli("run", "-o", f"{project}/out", set={"sampling.budget": 3})
        said = (cli.folder / project / "out/work/train-00003/stdout.txt").read_text()
        assert said.strip() == str(cli.folder / solver / "solve.sh")
