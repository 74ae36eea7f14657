"""Runs the built command, and the checks of a script that are asked for."""

import argparse
import json
import subprocess
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
Settings = Mapping[str, object]


def dendrix(*words: object, settings: Settings | None = None) -> Any:
    """Returns what `--json` prints."""
    keys = [f"--set={key}={value}" for key, value in (settings or {}).items()]
    command = [ROOT / "build" / "bin" / "dendrix", *words, *keys, "--json"]
    return json.loads(subprocess.check_output([str(word) for word in command]))


def fixed_study(folder: Path, seed: int, runs: int, test: int, settings: Settings) -> Any:
    """Trains on a plain design, and keeps the runs for the next call."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    sizes = {"seed": seed, "sampling.initial": runs, "sampling.budget": runs, "sampling.test": test}
    return dendrix("run", "-o", folder, settings={**sizes, **settings})


def run_checks(description: str | None, *checks: Callable[[], None]) -> None:
    """Runs those that the command line names, or all."""
    named = {check.__name__: check for check in checks}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("names", nargs="*", choices=list(named))
    for name in parser.parse_args().names or named:
        named[name]()
