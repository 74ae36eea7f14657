"""How the package shares a process: signals, threads, and other libraries."""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import h5py
import numpy as np
import pytest

import dendrix

ENDLESS = {"steps": 10**8, "symmetry": "off"}
HERE = Path(__file__).parent


def python(*arguments, folder=None):
    done = subprocess.run(
        [sys.executable, *arguments], cwd=folder, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stderr
    return done


def send_soon(number):
    """The timer's thread can only run if the call has let go of the GIL."""
    threading.Timer(0.2, os.kill, (os.getpid(), number)).start()


@pytest.mark.parametrize("points", [None, {"tau": [3e-4, 4e-4, 5e-4]}])
def test_ctrl_c_stops_a_call_and_the_next_one_works(points):
    # A shell starts a job in the background with SIGINT ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        send_soon(signal.SIGINT)
        dendrix.simulate(points, **ENDLESS)
    assert dendrix.simulate(steps=10).step.tolist() == [10]
    signal.signal(signal.SIGINT, before)


def test_a_handler_of_the_users_own_can_stop_a_call():
    def give_up(number, frame):
        raise TimeoutError

    before = signal.signal(signal.SIGUSR1, give_up)
    with pytest.raises(TimeoutError):
        send_soon(signal.SIGUSR1)
        dendrix.simulate(**ENDLESS)
    signal.signal(signal.SIGUSR1, before)


def test_a_terminal_is_shown_a_bar(monkeypatch):
    class Terminal:
        def isatty(self):
            return True

        def write(self, text):
            raise LookupError(text)  # which also ends the call

    monkeypatch.setattr(sys, "stderr", Terminal())
    with pytest.raises(LookupError, match=r"\[·+\] 0%, \d+ s left"):
        dendrix.simulate(**ENDLESS)


def test_h5py_can_work_in_another_thread(tmp_path, trained):
    expected = trained.load("train-00001").phi
    loaded = []
    worker = threading.Thread(
        target=lambda: loaded.extend(trained.load("train-00001").phi for _ in range(30))
    )
    worker.start()
    while worker.is_alive():
        with h5py.File(tmp_path / "own.h5", "w") as file:
            file["text"] = "of variable length"
            assert file["text"][()] == b"of variable length"
    np.testing.assert_array_equal(loaded, [expected] * 30)


@pytest.mark.parametrize("order", ["dendrix torch xgboost h5py", "h5py xgboost torch dendrix"])
def test_other_libraries_are_left_as_they_were(tmp_path, order):
    assert python(HERE / "neighbours.py", *order.split(), folder=tmp_path).stderr == ""


def test_optional_packages_load_only_when_used():
    script = """
import sys, dendrix
result = dendrix.simulate(steps=1)
result._repr_html_()
print({"h5py", "matplotlib", "pandas", "sklearn", "torch", "xarray"} & {*sys.modules})
sys.modules["xarray"] = None
try:
    result.to_xarray()
except ImportError as error:
    print(error)
"""
    assert python("-c", script).stdout == "set()\nto_xarray() needs xarray: pip install xarray\n"


def test_the_tutorial_runs(tmp_path):
    assert "persistence" in python(HERE.parents[1] / "examples/tutorial.py", folder=tmp_path).stdout
    assert (tmp_path / "results/tutorial/prediction.png").exists()
