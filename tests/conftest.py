import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("DENDRIX_BUILD", ROOT / "build"))

SMALL = {
    "simulation.grid": "[32, 24]",
    "simulation.steps": 240,
    "simulation.refine": 1,
    "sampling.design": "random",
    "sampling.initial": 6,
    "sampling.budget": 10,
    "sampling.test": 4,
}


class Command:
    """The dendrix command, run in a folder of its own."""

    program = BUILD / "bin" / "dendrix"

    def __init__(self, folder):
        self.folder = folder

    def words(self, *arguments, set=None):
        overrides = [f"--set={key}={value}" for key, value in (set or {}).items()]
        return [str(word) for word in (self.program, *arguments, *overrides)]

    def __call__(self, *arguments, set=None, status=0, **options):
        words = self.words(*arguments, set=set)
        done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True, **options)
        assert done.returncode == status, done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def refused(self, *arguments, **options):
        """Expects exit status 2 with nothing written, and returns the message."""
        before = {*self.folder.rglob("*")}
        message = self(*arguments, status=2, **options).stderr
        assert {*self.folder.rglob("*")} == before
        return message


@pytest.fixture
def cli(tmp_path):
    return Command(tmp_path)


@pytest.fixture(scope="session")
def shared():
    """Outside reference results and files, kept beside the checkout by those who have them."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("there is no ../shared with reference data")
    return folder


class Reader:
    """Reads field files through the command: as the initial condition of a run, at step 0."""

    def __init__(self, cli):
        self.cli = cli

    def arguments(self, file, shape, variable="", range=(0, 1)):
        return [
            *("simulate", "--save", "0", "-o", "read.npy", "--initial", file),
            *("--initial-variable", variable, "--initial-range", str(list(range))),
            *("--set", f"simulation.grid={list(shape[::-1])}"),
            *("--set", "simulation.precision=double"),
        ]

    def read(self, *arguments, **options):
        self.cli(*self.arguments(*arguments, **options))
        return np.load(self.cli.folder / "read.npy")[0]

    def refused(self, *arguments, **options):
        return self.cli.refused(*self.arguments(*arguments, **options))

    def check_truncation(self, file, *arguments, **options):
        whole = (self.cli.folder / file).read_bytes()
        cut = self.cli.folder / f"cut{Path(file).suffix}"
        for share in (0.3, 0.8):
            cut.write_bytes(whole[: int(share * len(whole))])
            (line,) = self.refused(cut, *arguments, **options).splitlines()
            assert cut.name in line


@pytest.fixture
def reader(cli):
    return Reader(cli)


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    """The folder and the summary of a small study that ran undisturbed."""
    folder = tmp_path_factory.mktemp("original")
    return folder / "study", Command(folder).json("run", "-o", "study", "--threads=1", set=SMALL)


@pytest.fixture
def study(original, cli):
    """A finished study, moved to where `cli` runs."""
    return shutil.copytree(original[0], cli.folder / "study")
