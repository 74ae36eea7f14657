"""Calls into the library, and what it tells the user meanwhile."""

import contextlib
import importlib
import signal
import sys
import threading
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import dendrix._core as core

__all__ = ["Error", "Note", "call", "core", "optional"]

Error = core.Error
Error.__module__ = "dendrix"
_PACKAGE = str(Path(__file__).parent)
_DISTRIBUTIONS = {"sklearn": "scikit-learn"}


class Note(UserWarning):
    """Something to know about a result, such as a point outside the trained box."""


class Listener:
    """What bindings/call.cc needs of Python while a job runs."""

    def __init__(self, progress: bool) -> None:
        self.stream = sys.stderr if progress else None
        self.redraws = "ipykernel" in sys.modules or _is_terminal(self.stream)
        self.on_main_thread = threading.current_thread() is threading.main_thread()
        self.takes_interrupts = (
            self.on_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        )

    def write(self, text: str) -> None:
        if self.stream is not None:
            with contextlib.suppress(OSError, ValueError):  # no reason to stop the work
                print(text, end="", file=self.stream, flush=True)

    def note(self, text: str) -> None:
        warnings.warn(text, Note, stacklevel=2, skip_file_prefixes=(_PACKAGE,))


def _is_terminal(stream: Any) -> bool:
    try:
        return bool(stream.isatty())
    except (AttributeError, ValueError):  # none, or closed
        return False


def call(job: Callable[..., Any], progress: bool = False, **arguments: Any) -> Any:
    return job(listener=Listener(progress), **arguments)


def optional(module: str, purpose: str) -> Any:
    """Imports a package that dendrix does not require."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        package = module.partition(".")[0]
        name = _DISTRIBUTIONS.get(package, package)
        raise ModuleNotFoundError(f"{purpose} needs {name}: pip install {name}") from error
