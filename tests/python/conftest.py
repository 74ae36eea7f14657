import numpy as np
import pytest

import dendrix


@pytest.fixture(scope="session")
def small():
    """The settings of a study that takes a moment."""
    return {
        "parameters": {"tau": (2e-4, 5e-4), "j": [4, 6]},
        "grid": (32, 24),
        "steps": 200,
        "design": "random",
        "initial": 6,
        "budget": 6,
        "test": 2,
    }


@pytest.fixture(scope="session")
def trained(tmp_path_factory, small):
    study = dendrix.Study(tmp_path_factory.mktemp("trained") / "étude 1", **small)
    study.run()
    return study


@pytest.fixture(scope="session")
def disc():
    """A solver whose answer is known: a disc of radius 2 + speed × step / 10."""

    def grow(point, steps):
        y, x = np.mgrid[-10:10, -12:12]
        radii = 2 + point["speed"] * np.array(steps) / 10
        return 0.5 - 0.5 * np.tanh(np.hypot(x, y) - radii[:, None, None])

    return grow
