"""Checks format, lint, types and the order of the layers: `./dev lint` and `./dev format`."""

import argparse
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CPP_SUFFIXES = {".h", ".cc", ".cu", ".cuh", ".inc"}


def succeeds(*command: str | Path) -> bool:
    """Runs a command, and shows its output only if it fails."""
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout + done.stderr, flush=True)
    return done.returncode == 0


def project_files() -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, cwd=ROOT, text=True).split("\0")
    return [ROOT / name for name in names if (ROOT / name).is_file()]


def includes_go_down(files: Iterable[Path]) -> bool:
    """A layer may include only itself and the layers that CMakeLists.txt lists before it."""
    (listing,) = re.findall(r"set\(DENDRIX_LAYERS([^)]*)\)", (ROOT / "CMakeLists.txt").read_text())
    layers = listing.split()
    library = ROOT / "src" / "dendrix"
    faults = []
    for file in files:
        if file.is_relative_to(library):
            own = file.relative_to(library).parts[0]
            faults += [
                f"{file}: {own}/ may not include {used}/"
                for used in re.findall(r'#include "dendrix/(\w+)/', file.read_text())
                if layers.index(used) > layers.index(own)
            ]
    for fault in faults:
        print(fault)
    return not faults


def files_compiled_as(source: Path) -> set[Path]:
    """The source itself, and the files of the batch if it is one of CMake's unity sources."""
    batch = re.findall(r'#include "(.*\.cc)"', source.read_text())
    return {source, *((ROOT / name).resolve() for name in batch)}


def tidy(files: Iterable[Path]) -> bool:
    commands = json.loads((ROOT / "build" / "compile_commands.json").read_text())
    wanted = {file for file in files if file.suffix == ".cc"}
    compiled = {Path(entry["file"]) for entry in commands}
    sources = [source for source in sorted(compiled) if wanted & files_compiled_as(source)]
    if unbuilt := wanted.difference(*map(files_compiled_as, sources)):
        print("Not in this build, so not checked by clang-tidy:", *sorted(unbuilt), sep="\n  ")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = pool.map(
            lambda file: succeeds("clang-tidy", "--quiet", "-p=build", file), sources
        )
        return all(list(results))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", action="store_true", help="rewrite files instead of checking")
    parser.add_argument("files", nargs="*", type=Path)
    arguments = parser.parse_args()
    files = [file.resolve() for file in arguments.files] or project_files()
    cpp = [file for file in files if file.suffix in CPP_SUFFIXES]
    python = [file for file in files if file.suffix == ".py"]
    if arguments.format:
        return not (succeeds("clang-format", "-i", *cpp) and succeeds("ruff", "format", *python))

    results = {}
    if cpp:
        results["clang-format"] = succeeds("clang-format", "--dry-run", "--Werror", *cpp)
        results["layers"] = includes_go_down(cpp)
        results["clang-tidy"] = tidy(cpp)
    if python:
        results["ruff format"] = succeeds("ruff", "format", "--check", *python)
        results["ruff"] = succeeds("ruff", "check", *python)
    if typed := [file for file in python if not file.is_relative_to(ROOT / "tests")]:
        # Scripts in different folders may share a name.
        folders = groupby(sorted(typed), lambda file: file.relative_to(ROOT).parts[0])
        checks = [succeeds("mypy", *group) for _, group in folders]
        results["mypy"] = all(checks)
    for name, passed in results.items():
        print(f"{name}: {'clean' if passed else 'FAILED'}")
    return not all(results.values())


if __name__ == "__main__":
    sys.exit(main())
