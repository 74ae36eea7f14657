"""The manual's examples run, and its links lead somewhere."""

import re
import subprocess
import sys

import numpy as np
import pytest
from conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    """The blocks marked `sh` that start with the command; others are marked `text` or `console`."""
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL)
    return [block for block in blocks if block.startswith("dendrix ")]


def write_runs_made_elsewhere(folder):
    """The files that other-solvers.md takes its reader to have: discs that grow."""
    radii = np.hypot(*np.mgrid[-8:8, -8:8])
    runs = {f"runs/{row}": (row * 1e-4, 1 + row % 3) for row in range(1, 5)}
    (folder / "points.csv").write_text(
        "tau,kappa\n" + "".join(f"{t},{k}\n" for t, k in runs.values())
    )
    for name, (_, kappa) in {**runs, "new": (3e-4, 2)}.items():
        (folder / name).mkdir(parents=True)
        for step in (1, 2, 3):
            phi = 0.5 - 0.5 * np.tanh(radii - 2 - step / kappa)
            np.savetxt(folder / name / f"phi_{step}.csv", phi, delimiter=",")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page)], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    if page.name == "other-solvers.md":
        write_runs_made_elsewhere(tmp_path)
    subprocess.run(["bash", "-ec", "\n".join(examples(page))], cwd=tmp_path, check=True)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```python" in page.read_text()], ids=lambda page: page.name
)
def test_the_python_examples_run(page, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], cwd=tmp_path, check=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
        assert (page.parent / target).exists(), target
