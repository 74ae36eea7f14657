"""Every feature on inputs that nothing was tuned to, through the command and through Python.

Both run on one thread. The command's time is the whole process's, and Python's is the call's.
"""

import argparse
import os
import shutil
import sys
import tempfile

from _common import Measurement, measure, print_table
from _sweep_cases import GROUPS, Case, command_line

HEADER = ["Case", "Command, s", "MB", "Python, s", "MB", "Cost"]
BRIEF = 1.0  # seconds: a quicker case is repeated, and its best time kept
TIMED_CALL = """
import time, warnings
import dendrix
from dendrix import Study
warnings.simplefilter("ignore", dendrix.Note)
keys = {settings!r}
start = time.perf_counter()
{call}
print(time.perf_counter() - start)
"""


def attempt(case: Case, command: list[object]) -> Measurement:
    shutil.rmtree("work", ignore_errors=True)
    if case.copy_of is not None:
        shutil.copytree(case.copy_of, "work")
    os.sync()  # or the case would wait for the disk to take the files of the one before
    return measure("env", "OMP_NUM_THREADS=1", *command)


def attempts(case: Case, command: list[object]) -> list[Measurement]:
    first = attempt(case, command)
    return [first, *(attempt(case, command) for _ in range(2 if first.seconds < BRIEF else 0))]


def cost(case: Case, seconds: float) -> str:
    each = seconds / case.count
    scales = ((1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns"))
    scale, name = next((pair for pair in scales if each >= pair[0]), scales[-1])
    return f"{each / scale:.3g} {name} a {case.unit}" if case.unit else ""


def row(case: Case) -> list[object]:
    commands = attempts(case, command_line(case.command, case.settings))
    script = TIMED_CALL.format(settings=case.settings, call=case.call)
    calls = attempts(case, [sys.executable, "-c", script])
    seconds = min(each.seconds for each in commands)
    return [
        case.name,
        seconds,
        round(commands[0].peak_megabytes),
        min(float(each.output) for each in calls),
        round(calls[0].peak_megabytes),
        cost(case, seconds),
    ]


if __name__ == "__main__":
    groups = {group.__name__: group for group in GROUPS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", choices=list(groups), help="default: all")
    chosen = parser.parse_args().groups or list(groups)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        print_table(HEADER, (row(case) for name in chosen for case in groups[name]()))
