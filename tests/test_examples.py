"""Each example runs by the commands in its own heading; the long ones at a smaller size."""

import re
import shlex
import subprocess

import pytest
from conftest import ROOT

EXAMPLES = ROOT / "examples"
BRIEF_CIRCUIT = {
    "simulation.grid": "[16, 16]",
    "surrogate.layers": 1,
    "surrogate.iterations": 10,
}
SMALLER = {
    "cubic_3d.toml": {"simulation.steps": 60},
    "pfhub3a.toml": {"simulation.grid": "[9, 9]"},
    "quantum.toml": BRIEF_CIRCUIT,
    "quantum-paper.toml": BRIEF_CIRCUIT,
    "quantum-paper-xgboost.toml": {"simulation.grid": "[16, 16]", "surrogate.search": "false"},
    "study.toml": {"sampling.initial": 3, "sampling.budget": 3, "sampling.test": 1},
}


@pytest.mark.parametrize("file", sorted(EXAMPLES.rglob("*.toml")), ids=lambda file: file.name)
def test_a_study_file_runs(cli, file):
    if file.parent.name == "outside-solver":
        pytest.importorskip("fipy")
    (cli.folder / "examples").symlink_to(EXAMPLES)
    first, *later = map(shlex.split, re.findall(r"^#   dendrix (.*)", file.read_text(), re.M))
    summary = cli.json(*first, set=SMALLER.get(file.name))
    assert (cli.folder / first[first.index("-o") + 1]).exists()
    assert summary.get("failed", 0) == 0
    for words in later:
        cli(*words)


def test_the_cpp_example_builds_against_an_installation(tmp_path):
    def run(*words):
        return subprocess.check_output(words, cwd=tmp_path, text=True)

    run("cmake", "--install", ROOT / "build", "--prefix", "prefix")
    prefix = f"-DCMAKE_PREFIX_PATH={tmp_path / 'prefix'}"
    run("cmake", "-S", EXAMPLES / "cpp", "-B", "example", "-GNinja", prefix)
    run("cmake", "--build", "example")
    scores = re.search(r"R² (\S+), persistence (\S+)", run("example/small_study"))
    assert float(scores[1]) > float(scores[2])
