"""Runs `dendrix simulate` and reads back what it wrote."""

import tempfile
from pathlib import Path

import h5py
import numpy as np
from _command import dendrix
from numpy.typing import NDArray

Array = NDArray[np.float64]


def simulate(*arguments: object, **keys: object) -> tuple[Array, Array]:
    """Returns φ and the temperature. `keys` are those of [simulation]."""
    settings = {f"simulation.{key}": value for key, value in keys.items()}
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "fields.h5"
        dendrix("simulate", *arguments, "-o", output, settings=settings)
        with h5py.File(output) as fields:
            return fields["phi"][...].astype(float), fields["temperature"][...].astype(float)
