"""The solver against an independent one in NumPy, and against the output of a published program."""

import functools
import runpy

import h5py
import numpy as np
import pytest


@pytest.fixture(scope="module")
def reference(shared):
    oracle = runpy.run_path(shared / "reference" / "kobayashi.py")

    @functools.cache
    def fields(scheme, grid, j, theta0):
        return oracle["simulate"](oracle["Parameters"](j=j, theta0=theta0), 500, scheme, grid)

    return fields


def simulated(cli, *arguments, **keys):
    settings = {key if key in ("j", "theta0") else f"simulation.{key}": keys[key] for key in keys}
    cli("simulate", "-o", "fields.h5", *arguments, set=settings)
    with h5py.File(cli.folder / "fields.h5") as fields:
        return fields["phi"][...], fields["temperature"][...]


@pytest.mark.parametrize(("precision", "tolerance"), [("double", 1e-4), ("single", 2e-3)])
@pytest.mark.parametrize("scheme", ["conservative", "biner"])
@pytest.mark.parametrize(
    ("grid", "j", "theta0"),
    [((40, 40), 4, 0.2), ((37, 53), 6, -0.3), ((45, 30), 5, 0.0), ((8, 19), 3, -0.3)],
)
def test_matches_the_oracle(cli, reference, precision, tolerance, scheme, grid, j, theta0):
    phi, temperature = simulated(
        cli, steps=500, precision=precision, scheme=scheme, grid=list(grid), j=j, theta0=theta0
    )
    expected = reference(scheme, grid, j, theta0)
    np.testing.assert_allclose([phi[0], temperature[0]], expected, rtol=0, atol=tolerance)


@pytest.mark.parametrize("symmetry", ["auto", "off"])
@pytest.mark.parametrize("j", [4, 6])
def test_biner_scheme_matches_the_published_program(cli, shared, j, symmetry):
    fields = simulated(
        cli, "--save=1000,4000", scheme="biner", precision="double", symmetry=symmetry, j=j
    )
    for name, values in zip(("phi", "temperature"), fields, strict=True):
        expected = [
            np.load(shared / "data" / "biner" / f"j{j}_{name}_{n}.npy") for n in (1000, 4000)
        ]
        np.testing.assert_allclose(values, expected, rtol=0, atol=1e-3)
