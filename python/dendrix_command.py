"""Starts the `dendrix` program of an installed wheel, without waiting for the package to import."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(Path(__file__).parent / "dendrix" / "bin" / "dendrix", sys.argv)
