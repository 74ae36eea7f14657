"""Sobol indices with their bootstrap intervals, beside SALib on the same samples, on one thread."""

import tempfile
from pathlib import Path

import numpy as np
from _common import PEER_PYTHON, PROGRAMS, ROOT, measure, print_table

RESAMPLES = 1000


def compare(inputs: int, base: int) -> list[object]:
    with tempfile.TemporaryDirectory() as scratch:
        arguments = [Path(scratch) / "outputs", inputs, RESAMPLES]
        peer = measure(PEER_PYTHON, ROOT / "bench" / "_salib_sobol.py", *arguments, base).output
        ours = measure(PROGRAMS / "sobol", *arguments).output
    theirs, mine = (np.array(output.split(), float) for output in (peer, ours))
    return [inputs, base, mine[0], theirs[0], theirs[0] / mine[0], np.abs(mine - theirs)[1:].max()]


if __name__ == "__main__":
    header = ["Parameters", "Base samples", "dendrix, s", "SALib, s", "Ratio", "Largest difference"]
    print_table(header, (compare(*size) for size in [(7, 128), (7, 1024), (30, 2048)]))
