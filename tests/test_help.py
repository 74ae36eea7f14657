"""Each command's help has examples, and they work."""

import re
import shlex

import ellipse
import pytest
from conftest import ROOT

COMMANDS = sorted(
    path.stem
    for path in (ROOT / "src/cli").glob("*.cc")
    if path.stem not in ("main", "command_line")
)
CIRCUIT = {"surrogate.model": "vqc", "surrogate.qubits": 2, "surrogate.iterations": 2}
BASELINE = {"surrogate.model": "persistence"}
GRID = {"simulation.grid": [16, 16]}
# Added to the examples that would otherwise take long.
SMALLER = {
    "simulate": GRID,
    "run": BASELINE,
    "reproduce": GRID | BASELINE | {"simulation.steps": 16, "sampling.test": 0},
}


@pytest.mark.parametrize("name", COMMANDS)
def test_the_examples_in_the_help_work(request, cli, name):
    assert re.search(rf"^  {name} ", cli("--help").stdout, re.MULTILINE)
    examples = cli(name, "--help").stdout.split("Example:\n")[1].strip().splitlines()
    if name == "import":
        (cli.folder / "points.csv").write_text("a,b\n9,6\n")
        ellipse.write(cli.folder / "runs/1", 9, 6)
    else:
        request.getfixturevalue("study")
    if name == "match":
        cli("simulate", "study/settings.toml", "-o", "crystal.h5")
    if name == "export":
        cli("run", "-o", "study", set=CIRCUIT)
    for example in examples:
        program, *words = shlex.split(example)
        assert (program, words[0]) == ("dendrix", name)
        cli(*words, set=CIRCUIT if "--cv" in words else SMALLER.get(name))
