"""Kobayashi's model with j = 4 in pystencils, avoiding trigonometry as dendrix does.

Tries each way of generating the kernels on the grid given as arguments, and prints as JSON the best
rate of the kernels alone (no compiling, no ghost cells), and the sum of φ after CHECK_STEPS.
"""

import itertools
import json
import math
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pystencils as ps
import sympy as sp

CHECK_STEPS = 20
DX, DT = 0.03, 5e-5
TAU, EPSILON, KAPPA, DELTA, ALPHA, THETA0, GAMMA = 3e-4, 0.01, 1.8, 0.02, 0.9, 0.2, 10
ARCTAN = (0.00666252022, -0.0331594513, 0.079118786, -0.132061508, 0.198008006, -0.333166071)
GHOSTS = 2  # so that the kernel of fluxes covers the faces of the first layer

SHAPE = tuple(int(word) for word in reversed(sys.argv[1:]))
RANK = len(SHAPE)
AXES = np.eye(RANK, dtype=int)[::-1]  # offsets towards +x, +y, +z in arrays [z, y, x]
HERE = np.zeros(RANK, dtype=int)
INSIDE = (slice(GHOSTS, -GHOSTS),) * RANK


def at(field: Any, offset: Any) -> Any:
    return field[tuple(int(step) for step in offset)]


class Body:
    """Assignments with named intermediate values, which keep SymPy from expanding them."""

    def __init__(self) -> None:
        self.assignments: list[Any] = []

    def let(self, value: Any) -> Any:
        name = sp.Symbol(f"v{len(self.assignments)}")
        self.assignments.append(ps.Assignment(name, value))
        return name

    def flux(self, phi: Any, cell: Any, axis: int) -> Any:
        beyond = cell + AXES[axis]
        g = [
            self.let(
                at(phi, beyond) - at(phi, cell)
                if other == axis
                else 0.25
                * self.let(sum(at(phi, p + step) - at(phi, p - step) for p in (cell, beyond)))
            )
            for other, step in enumerate(AXES)
        ]
        squares = [self.let(component * component) for component in g]
        scale = self.let(1 / (sum(squares) + 1e-30))
        if RANK == 3:
            n = [self.let(square * scale) for square in squares]
            fourth = self.let(sum(square * square for square in n))
            a = self.let(1 - 3 * DELTA + 4 * DELTA * fourth)
            return self.let(a * g[axis] * (a + 16 * DELTA * self.let(n[axis] - fourth)))
        c, s = self.let((squares[0] - squares[1]) * scale), self.let(g[0] * g[1] * scale)
        cosine, sine = self.let(1 - 8 * s * s), self.let(c * s)
        c0, s0 = DELTA * math.cos(4 * THETA0), DELTA * math.sin(4 * THETA0)
        a = self.let(1 + c0 * cosine + 4 * s0 * sine)
        slope = self.let(4 * s0 * cosine - 16 * c0 * sine)
        return self.let(a * (a * g[axis] + (2 * axis - 1) * slope * g[1 - axis]))

    def update(self, fields: dict[str, Any], divergence: Any) -> None:
        phi, t = fields["phi"].center, fields["t"].center
        x = self.let(GAMMA * (1 - t))
        size = self.let(sp.Max(x, -x))
        z = self.let((size - 1) / (size + 1))
        square, series = self.let(z * z), ARCTAN[0]
        for term in (*ARCTAN[1:], 0.999995882):
            series = self.let(series * square + term)
        sign = self.let(sp.Max(-1.0, self.let(sp.Min(1.0, x * 1e12))))
        m = self.let(ALPHA / math.pi * sign * self.let(math.pi / 4 + z * series))
        reaction = self.let(phi * (1 - phi) * (phi - 0.5 + m))
        change = self.let(DT / TAU * ((EPSILON / DX) ** 2 * self.let(divergence) + reaction))
        around = self.let(sum(at(fields["t"], step) + at(fields["t"], -step) for step in AXES))
        heat = (1 - 2 * RANK * DT / DX**2) * t + DT / DX**2 * around + KAPPA * change
        self.assignments.append(ps.Assignment(fields["next_phi"].center, phi + change))
        self.assignments.append(ps.Assignment(fields["next_t"].center, heat))


def make_step(arrays: dict[str, Any], fused: bool, intrinsics: bool) -> Callable[[], None]:
    fields = {name: ps.Field.create_from_numpy_array(name, array) for name, array in arrays.items()}
    phi, fluxes, update = fields["phi"], Body(), Body()
    divergence = 0
    for axis, step in enumerate(AXES):
        if fused:
            divergence += update.flux(phi, HERE, axis) - update.flux(phi, -step, axis)
        else:
            flux = fields[f"flux{axis}"]
            fluxes.assignments.append(ps.Assignment(flux.center, fluxes.flux(phi, HERE, axis)))
            divergence += flux.center - at(flux, -step)
    update.update(fields, divergence)

    def compiled(body: Body, ghosts: Any) -> Any:
        config = ps.CreateKernelConfig(
            target=ps.Target.auto_cpu(), default_dtype="float32", ghost_layers=ghosts
        )
        config.cpu.vectorize.enable = intrinsics
        config.cpu.vectorize.assume_inner_stride_one = True
        return ps.create_kernel(body.assignments, config).compile()

    kernels = [] if fused else [compiled(fluxes, [(GHOSTS - 1, GHOSTS)] * RANK)]
    kernels.append(compiled(update, GHOSTS))

    def step_once() -> None:
        for kernel in kernels:
            kernel(**arrays)
        for name in ("phi", "t"):
            arrays[name], arrays[f"next_{name}"] = arrays[f"next_{name}"], arrays[name]

    return step_once


def try_variant(fused: bool, intrinsics: bool) -> dict[str, Any]:
    names = ["phi", "t", "next_phi", "next_t", *(f"flux{axis}" for axis in range(RANK))]
    arrays = {name: np.zeros([n + 2 * GHOSTS for n in SHAPE], np.float32) for name in names}
    step = make_step(arrays, fused, intrinsics)

    # Nothing reaches the edge in so few steps, so the ghost cells can stay 0.
    offsets = np.ix_(*(np.arange(n) - (n - 1) // 2 for n in SHAPE))
    arrays["phi"][INSIDE] = sum(offset**2 for offset in offsets) < 5
    for _ in range(CHECK_STEPS):
        step()
    solid = float(arrays["phi"][INSIDE].sum(dtype=float))

    # Its speed does not depend on the field, but for denormal numbers, which this one lacks.
    for name in ("phi", "t", "next_phi", "next_t"):
        arrays[name][...] = np.random.default_rng(1).uniform(0.4, 0.6, arrays[name].shape)
    times = []
    for _ in range(CHECK_STEPS):
        start = time.perf_counter()
        step()
        times.append(time.perf_counter() - start)
    variant = f"{'fused' if fused else 'two kernels'}, {'intrinsics' if intrinsics else '-Ofast'}"
    return {"rate": math.prod(SHAPE) / float(np.median(times)), "solid": solid, "variant": variant}


if __name__ == "__main__":
    results = [try_variant(*choice) for choice in itertools.product((True, False), repeat=2)]
    print(json.dumps(max(results, key=lambda result: result["rate"])))
