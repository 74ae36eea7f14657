"""Tries each way to install dendrix, from the last commit, by running the main job elsewhere.

    ./dev build && ./dev exec python validation/install.py [cmake] [wheel] [git]

Everything goes into a temporary folder. The wheel's trial downloads NumPy, h5py and XGBoost.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
STUDY = """
simulation = { grid = [32, 32], steps = 300 }
parameters = { tau = { min = 2e-4, max = 5e-4 } }
sampling = { initial = 6, budget = 8, test = 3 }
"""
# The folder and flags of `./dev build`, so that ccache has compiled it all before.
AS_IN_A_CHECKOUT = [
    "-Cbuild-dir=build",
    "-Ccmake.define.CMAKE_CXX_COMPILER_LAUNCHER=ccache",
    "-Ccmake.define.CMAKE_COMPILE_WARNING_AS_ERROR=ON",
]
# The other libraries come first, so that their runtimes are loaded before ours.
IN_PYTHON = """
import sys, h5py, xgboost, dendrix
study = dendrix.Study("from-python", "study.toml")
r2 = study.run().r2
for model in sys.argv[1:]:
    study.run(surrogate={"model": model, "epochs": 1, "iterations": 20})
assert dendrix.__file__.startswith(sys.prefix), dendrix.__file__
assert xgboost.train({}, xgboost.DMatrix([[0.0], [1.0]], [0, 1]), 1).num_boosted_rounds() == 1
assert "phi" in h5py.File("from-python/runs/train-00001.h5")["fields"]
print(r2)
"""


def run(folder: Path, *command: object, as_user: bool = False, status: int = 0) -> str:
    """A user has nothing activated. A build has the environment, but not this build's package."""
    environment = {"PATH": os.defpath} if as_user else {**os.environ, "PYTHONPATH": ""}
    environment |= {"TMPDIR": str(folder), "CCACHE_BASEDIR": str(folder)}
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode != status:
        sys.exit(f"{' '.join(words)}: exit status {done.returncode}\n{done.stdout}{done.stderr}")
    return done.stdout if status == 0 else done.stderr


def require(holds: bool, claim: str) -> None:
    print(f"  {'ok' if holds else 'FAILED'}: {claim}", flush=True)
    if not holds:
        sys.exit(1)


def try_command(folder: Path, program: Path) -> float:
    arguments = ["run", "study.toml", "-o", "from-command", "--json"]
    scores = json.loads(run(folder, program, *arguments, as_user=True))
    require(
        scores["r2"] > scores["r2_persistence"], f"the command trains, to R² {scores['r2']:.4f}"
    )
    return float(scores["r2"])


def try_package(folder: Path, *models: str) -> None:
    r2 = try_command(folder, folder / "venv/bin/dendrix")
    again = run(folder, "venv/bin/python", "-c", IN_PYTHON, *models, as_user=True)
    require(float(again) == r2, f"Python gives the same score, and trains {' and '.join(models)}")


def parts_of(folder: Path, program: object) -> dict[str, bool]:
    return dict(json.loads(run(folder, program, "info", "--json", as_user=True))["parts"])


def require_every_part(folder: Path, program: object) -> None:
    parts = parts_of(folder, program)
    require(parts == parts_of(folder, ROOT / "build/bin/dendrix"), f"it has every part: {parts}")


def try_cmake(folder: Path) -> None:
    run(folder, "cmake", "--install", ROOT / "build", "--prefix", "prefix")
    try_command(folder, folder / "prefix/bin/dendrix")
    require_every_part(folder, "prefix/bin/dendrix")
    libraries = run(folder, "ldd", "prefix/bin/dendrix", as_user=True)
    require(str(ROOT / "build") not in libraries, "it needs nothing of the build tree")
    prefix = f"-DCMAKE_PREFIX_PATH={folder / 'prefix'}"
    run(folder, "cmake", "-S", ROOT / "examples/cpp", "-B", "example", "-GNinja", prefix)
    run(folder, "cmake", "--build", "example")
    output = run(folder, "example/small_study", as_user=True)
    require("Solid fraction" in output, f"the C++ example runs: {output.splitlines()[0]}")


def try_wheel(folder: Path) -> None:
    run(folder, "git", "clone", ROOT, "source")
    run(folder, sys.executable, "source/tools/build_wheel.py", *AS_IN_A_CHECKOUT)
    (wheel,) = (folder / "source/dist").iterdir()
    print(f"  {wheel.name}, {wheel.stat().st_size / 1e6:.0f} MB")
    run(folder, sys.executable, "-m", "venv", "venv")
    run(folder, "venv/bin/pip", "install", wheel, "h5py", "xgboost-cpu")
    files = sorted((folder / "venv").glob("lib/python3.*/site-packages/dendrix/**/*.so"))
    libraries = run(folder, "ldd", *files, files[0].parent / "bin/dendrix", as_user=True)
    leaks = [line for line in libraries.splitlines() if sys.prefix in line or "not found" in line]
    require(not leaks, f"it needs nothing of the conda environment {leaks or ''}")
    try_package(folder, "xgboost", "vqc")
    cnn = ["run", "study.toml", "-o", "cnn", "--set", "surrogate.model=cnn"]
    message = run(folder, "venv/bin/dendrix", *cnn, as_user=True, status=2)
    require("pip install" in message, "it says how to get a part that it lacks")


def try_git(folder: Path) -> None:
    run(folder, sys.executable, "-m", "venv", "--system-site-packages", "venv")
    run(folder, "venv/bin/pip", "install", *AS_IN_A_CHECKOUT, f"git+{ROOT.as_uri()}")
    require_every_part(folder, "venv/bin/dendrix")
    try_package(folder, "unet")


def main() -> None:
    trials = {"cmake": try_cmake, "wheel": try_wheel, "git": try_git}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="*", choices=list(trials), help="default: all")
    for way in parser.parse_args().ways or trials:
        print(way, flush=True)
        with tempfile.TemporaryDirectory() as name:
            (Path(name) / "study.toml").write_text(STUDY)
            trials[way](Path(name))


if __name__ == "__main__":
    main()
