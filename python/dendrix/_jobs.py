"""The other commands that need no study."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dendrix._call import call, core
from dendrix._results import Summary, Table
from dendrix._settings import PathLike, overrides_of


def design(
    n: int | None = None,
    *,
    file: PathLike | None = None,
    output: PathLike | None = None,
    threads: int | None = None,
    progress: bool = True,
    **settings: Any,
) -> Table:
    """Points that fill a box evenly: `design(20, parameters={"tau": (2e-4, 5e-4), "j": [4, 6]})`.

    Args:
        n: How many; by default, `sampling.initial`.
        file: A study file to take the settings from. The default box is the papers'.
        output: Also write them to this CSV file.
        **settings: As for `Study`. `design="random"` picks the method.
    """
    arguments = {"n": n, "file": file, "overrides": overrides_of(settings), "output": output}
    return Table(call(core.design, progress, threads=threads, **arguments))


def reproduce(
    paper: str,
    folder: PathLike,
    *,
    quick: bool = False,
    models: str | Sequence[str] | None = None,
    threads: int | None = None,
    progress: bool = True,
    **settings: Any,
) -> Summary:
    """Reruns a paper's experiments, and sets the results beside its own. Called again, it resumes.

    Args:
        paper: "adaptive" or "quantum".
        folder: Where the studies, results.csv and report.html go.
        quick: Every kind of experiment, at a small size.
        models: Only these of the paper's models.
        **settings: As for `Study`, for every study.
    """
    arguments = {"paper": paper, "folder": Path(folder), "quick": quick, "models": models}
    overrides = overrides_of(settings)
    return Summary(
        call(core.reproduce, progress, overrides=overrides, threads=threads, **arguments)
    )


def info() -> Summary:
    """The version, the instruction set, the threads, and which optional parts this build has."""
    return Summary(core.build_info())
