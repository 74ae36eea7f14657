"""Kobayashi's model under jax.jit, in the conservative scheme: the peer of bench/cuda.py.

Reads and prints what cuda_speed does. Runs with the same j and substeps are mapped together, all
their steps are one compiled loop, and compiling is not timed. Like dendrix, it takes cos jθ from
powers of the gradient, not from trigonometric calls.
"""

import json
import math
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp

Array = Any
DX, DT, GAMMA, FLAT = 0.03, 1e-4, 10, 1e-24


class Point(NamedTuple):
    tau: float
    epsilon: float
    kappa: float
    delta: float
    j: float
    alpha: float
    theta0: float


def substeps_of(p: Point, rank: int) -> int:
    checkerboard = 4 * rank / DX**2
    phase = (checkerboard * (p.epsilon * (1 + p.delta)) ** 2 + 0.5) / p.tau
    rate = max(checkerboard, phase) + p.kappa * p.alpha * GAMMA / (4 * math.pi * p.tau)
    return math.floor(DT * rate / 1.7) + 1


def ahead(field: Array, axis: int, count: int = 1) -> Array:
    """Axis 0 is x, the array's last."""
    return jnp.roll(field, -count, -1 - axis)


def face_gradient(phi: Array, axis: int) -> list[Array]:
    def tangent(across: int) -> Array:
        central = ahead(phi, across) - ahead(phi, across, -1)
        return (central + ahead(central, axis)) / 4

    return [ahead(phi, axis) - phi if i == axis else tangent(i) for i in range(phi.ndim)]


def planar_flux(g: list[Array], axis: int, p: Point, j: int) -> Array:
    """For even j."""
    x, y = g
    scale = 1 / (x * x + y * y + FLAT)
    cos2, sin2 = 1 - 2 * y * y * scale, 2 * x * y * scale
    cos, sin = jnp.cos(j * p.theta0), -jnp.sin(j * p.theta0)
    for _ in range(j // 2):
        cos, sin = cos * cos2 - sin * sin2, cos * sin2 + sin * cos2
    a, slope = 1 + p.delta * cos, -j * p.delta * sin
    return a * (a * x - slope * y) if axis == 0 else a * (a * y + slope * x)


def cubic_flux(g: list[Array], axis: int, p: Point, _: int) -> Array:
    scale = 1 / (sum(part * part for part in g) + FLAT)
    fourth = sum((part * part * scale) ** 2 for part in g)
    a = 1 - 3 * p.delta + 4 * p.delta * fourth
    return a * g[axis] * (a + 16 * p.delta * (g[axis] ** 2 * scale - fourth))


def solve(p: Point, start: Array, *, j: int, substeps: int, steps: int) -> tuple[Array, Array]:
    h = DT / substeps
    flux = planar_flux if start.ndim == 2 else cubic_flux

    def substep(_: int, fields: tuple[Array, Array]) -> tuple[Array, Array]:
        phi, t = fields
        fluxes = [flux(face_gradient(phi, axis), axis, p, j) for axis in range(phi.ndim)]
        divergence = sum(f - ahead(f, axis, -1) for axis, f in enumerate(fluxes))
        m = p.alpha / math.pi * jnp.arctan(GAMMA * (1 - t))
        change = (
            h / p.tau * ((p.epsilon / DX) ** 2 * divergence + phi * (1 - phi) * (phi - 0.5 + m))
        )
        laplacian = sum(ahead(t, axis) + ahead(t, axis, -1) - 2 * t for axis in range(t.ndim))
        return phi + change, t + h / DX**2 * laplacian + p.kappa * change

    # Two substeps a turn spare the loop a copy of each field.
    fields = (start, jnp.zeros_like(start))
    phi, t = jax.lax.fori_loop(0, steps * substeps, substep, fields, unroll=2)
    return phi, t


def starting_phi(shape: list[int], ripples: bool) -> Array:
    offsets = jnp.meshgrid(
        *(jnp.arange(n) - (n - 1) // 2 for n in shape), indexing="ij", sparse=True
    )
    squared = sum(offset**2 for offset in offsets)
    if ripples:
        return 0.5 + 0.45 * jnp.cos(math.pi / 8 * jnp.sqrt(squared))
    return jnp.float32(squared < 5)


def quickest(action: Callable[[], Array]) -> tuple[float, Array]:
    """The first of the calls compiles."""
    seconds = math.inf
    for _ in range(3):
        begun = time.perf_counter()
        result = jax.block_until_ready(action())
        seconds = min(seconds, time.perf_counter() - begun)
    return seconds, result


def main() -> None:
    nx, ny, nz, steps, _, ripples = map(int, sys.stdin.readline().split())
    shape = [nz, ny, nx] if nz > 1 else [ny, nx]
    groups = defaultdict(list)
    for line in sys.stdin:
        point = Point(*map(float, line.split()))
        groups[int(point.j), substeps_of(point, len(shape))].append(point)

    start = starting_phi(shape, bool(ripples))
    total, centres = 0.0, []
    for (j, substeps), points in groups.items():
        mapped = jax.jit(jax.vmap(partial(solve, j=j, substeps=substeps, steps=steps), (0, None)))
        seconds, (_, t) = quickest(partial(mapped, Point(*jnp.array(points).T), start))
        total += seconds
        centres += t[(..., *((n - 1) // 2 for n in shape))].tolist()
    result = {"seconds": total, "centre_temperature": sum(centres) / len(centres)}
    print(json.dumps({"platform": jax.default_backend(), **result}))


if __name__ == "__main__":
    main()
