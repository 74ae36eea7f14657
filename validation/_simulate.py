"""Runs `dendrix simulate` and reads back what it wrote."""

import subprocess
import tempfile
from pathlib import Path

import h5py
import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent

Array = NDArray[np.float64]


def simulate(*arguments: object, **keys: object) -> tuple[Array, Array]:
    """Returns φ and the temperature. `keys` are those of [simulation]."""
    overrides = [f"--set=simulation.{key}={value}" for key, value in keys.items()]
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "fields.h5"
        command = [ROOT / "build" / "bin" / "dendrix", "simulate", *arguments, *overrides]
        subprocess.run([*map(str, command), "-o", output], check=True)
        with h5py.File(output) as fields:
            return fields["phi"][...].astype(float), fields["temperature"][...].astype(float)
