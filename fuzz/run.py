"""Runs the fuzzers one after another: `./dev fuzz`. See docs/testing.md."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

from seeds import SEEDS, prepare

LIMITS = ["-timeout=20", "-malloc_limit_mb=1000", "-rss_limit_mb=4000"]


def fuzz(name: str, seconds: int) -> bool:
    """Starts with the inputs that failed before, then goes on from the corpus so far."""
    folder = Path(os.environ["DENDRIX_BUILD"]) / "fuzzing" / name
    if not (folder / "corpus").exists():
        prepare(name, folder)
    (folder / "failed").mkdir(exist_ok=True)
    options = [f"-max_total_time={seconds}", "-artifact_prefix=failed/", "-print_funcs=0"]
    with (folder / "log").open("w") as output:
        done = subprocess.run(
            ["dendrix_fuzz", *LIMITS, *options, "-print_final_stats=1", "corpus", "failed"],
            cwd=folder,
            env=os.environ | {"DENDRIX_FUZZ": name, "OMP_NUM_THREADS": "1"},
            stderr=output,
            check=False,
        )
    log = (folder / "log").read_text(errors="replace")
    inputs = "".join(re.findall(r"number_of_executed_units: (\d+)", log))
    outcome = "no finding" if done.returncode == 0 else f"FAILED, see {folder / 'log'}"
    print(f"{name}: {inputs} inputs, {outcome}", flush=True)
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", nargs="?", type=int, default=120)
    parser.add_argument("names", nargs="*", choices=SEEDS)
    arguments = parser.parse_args()
    results = [fuzz(name, arguments.seconds) for name in arguments.names or SEEDS]
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
