"""Grows a seed with FiPy (Kobayashi's model, isotropic), and saves the fields every five steps."""

import argparse

import numpy as np
from fipy import CellVariable, DiffusionTerm, Grid2D, TransientTerm, numerix

NX, NY, DX, DT = 40, 32, 0.02, 3e-4
EPSILON, ALPHA, GAMMA = 0.015, 0.9, 10

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--kappa", type=float, required=True)
parser.add_argument("--tau", type=float, required=True)
parser.add_argument("--steps", type=int, required=True)
options = parser.parse_args()

mesh = Grid2D(nx=NX, ny=NY, dx=DX, dy=DX)
x, y = mesh.cellCenters
phi = CellVariable(mesh=mesh, value=0.0, hasOld=True)
phi.setValue(1.0, where=(x - NX * DX / 2) ** 2 + (y - NY * DX / 2) ** 2 < (3 * DX) ** 2)
temperature = CellVariable(mesh=mesh, value=0.0, hasOld=True)

drive = ALPHA / np.pi * numerix.arctan(GAMMA * (1 - temperature))
growth = TransientTerm(options.tau) == DiffusionTerm(EPSILON**2) + phi * (1 - phi) * (
    phi - 0.5 + drive
)
heat = TransientTerm() == DiffusionTerm(1.0) + options.kappa * (phi - phi.old) / DT

for step in range(1, options.steps + 1):
    phi.updateOld()
    temperature.updateOld()
    growth.solve(phi, dt=DT)
    heat.solve(temperature, dt=DT)
    if step % 5 == 0:
        np.save(f"phi_{step}.npy", phi.value.reshape(NY, NX))
        np.save(f"temperature_{step}.npy", temperature.value.reshape(NY, NX))
