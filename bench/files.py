"""Writing and reading a grown crystal in each format, beside the usual Python library."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from _common import PROGRAMS, least_cpu_seconds, measure, print_table
from _file_peers import READERS, WRITERS, Array, durably

import dendrix

SEEDS = [{"position": list(place)} for place in np.random.default_rng(1).random((40, 2)) * (44, 20)]
CRYSTALS: dict[str, dict[str, Any]] = {
    "37×53": {"grid": (37, 53), "steps": 700},
    "1500×700": {"grid": (1500, 700), "steps": 1500, "seeds": SEEDS},
    "96³, double": {"grid": (96, 96, 96), "steps": 600, "precision": "double"},
}


def beside(job: Callable[[], object], *arguments: Path) -> str:
    ours = float(measure(PROGRAMS / "files", *arguments).output)
    return f"{1e3 * ours:.3g} ({least_cpu_seconds(job, 0.1) / ours:.2g}×)"


def writing(path: Path, phi: Array) -> str:
    np.save(source := path.with_name("source.npy"), phi)
    return beside(partial(durably, WRITERS[path.name], path, phi), path, source)


def reading(path: Path, phi: Array) -> str:
    WRITERS[path.name](path, phi)
    return beside(partial(READERS[path.name], path), path)


def rows(folder: Path, crystals: list[Array]) -> Iterator[list[str]]:
    for name in ("a.npy", "a.h5", "a.csv", "a.vti", "a.png", "a.gif"):
        yield [f"Write {name}", *(writing(folder / name, phi) for phi in crystals)]
    for name in READERS:
        yield [f"Read {name}", *(reading(folder / name, phi) for phi in crystals)]


def main() -> None:
    crystals = [
        dendrix.simulate(refine=1, progress=False, **settings).phi[0]
        for settings in CRYSTALS.values()
    ]
    with tempfile.TemporaryDirectory() as name:
        print_table(["CPU ms (times as fast)", *CRYSTALS], rows(Path(name), crystals))


if __name__ == "__main__":
    main()
