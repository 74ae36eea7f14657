"""PFHub benchmark 3a on three grids, extrapolated to dx = 0. Under a minute on one core.

Three other spacings may be given, coarsest first; the time goes as 1/dx⁴.
Fails unless the tip at t = 1500 lies between 270 and 286 and the finest two grids alone
extrapolate to within 1% of it.
"""

import resource
import sys

import numpy as np
from _command import ROOT
from _simulate import Array, simulate

SPACINGS = tuple(map(float, sys.argv[1:])) or (1.0, 0.8, 0.6)
TIMES = (500, 1000, 1500)
SIDE, BENCHMARK_SIDE = 420, 960
DELTA, UNDERCOOLING, COUPLING = 0.05, 0.3, 10 / 0.6267

# Tip, solid fraction and free energy at TIMES, as uploaded to NIST's PFHub by LLNL and INL.
UPLOADS = {
    "AMPE": [[122.37, 0.004898, 2085001], [207.77, 0.011278, 2035073], [285.18, 0.018740, 1976640]],
    "MOOSE": [
        [124.96, 0.004991, 2084120],
        [207.69, 0.011433, 2033649],
        [280.94, 0.018780, 1976212],
    ],
}


def bulk_energy(psi: Array, u: Array) -> Array:
    return -(psi**2) / 2 + psi**4 / 4 + COUPLING * u * psi * (1 - 2 * psi**2 / 3 + psi**4 / 5)


def measures(phi: Array, u: Array, dx: float) -> list[float]:
    """Over the benchmark's whole box, whose outer part is undisturbed melt."""
    melt = int(np.argmax(phi[0] < 0.5))
    tip = dx * (melt - (0.5 - phi[0, melt]) / (phi[0, melt - 1] - phi[0, melt]))

    def integral(values: Array) -> float:
        return float(np.trapezoid(np.trapezoid(values, dx=dx), dx=dx))

    psi = 2 * phi - 1
    gy, gx = np.array(np.gradient(np.pad(psi, 1, mode="reflect"), dx))[:, 1:-1, 1:-1]
    width = 1 + DELTA * np.cos(4 * np.arctan2(gy, gx))
    inner = integral(width**2 * (gx**2 + gy**2) / 2 + bulk_energy(psi, u))
    outer = (BENCHMARK_SIDE**2 - SIDE**2) * bulk_energy(np.array(-1.0), np.array(-UNDERCOOLING))
    return [tip, integral(phi) / BENCHMARK_SIDE**2, inner + float(outer)]


def solve(dx: float) -> tuple[Array, float]:
    """The measures at each of TIMES, and the seconds of processor time that the run took."""
    nodes = round(SIDE / dx) + 1
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    phi, u = simulate(
        ROOT / "examples" / "pfhub3a.toml",
        f"--save={','.join(map(str, TIMES))}",
        "--threads=1",
        grid=[nodes, nodes],
        dx=dx,
        refine=1,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return np.array([measures(*fields, dx) for fields in zip(phi, u, strict=True)]), seconds


def extrapolated(results: dict[float, Array], spacings: tuple[float, ...]) -> Array:
    """Richardson's: the value at 0 of the polynomial in dx² through the results."""
    values = np.array([results[dx].ravel() for dx in spacings])
    fit = np.polynomial.polynomial.polyfit(np.square(spacings), values, len(spacings) - 1)
    return np.asarray(fit[0]).reshape(len(TIMES), -1)


def print_row(name: str, table: Array, seconds: str = "") -> None:
    tips = " | ".join(f"{tip:.1f}" for tip in table[:, 0])
    print(f"| {name} | {tips} | {table[-1, 1]:.5f} | {table[-1, 2]:,.0f} | {seconds} |", flush=True)


def main() -> int:
    print("| Solution | Tip at 500 | At 1000 | At 1500 | Solid fraction | Free energy | Seconds |")
    print("|---|---|---|---|---|---|---|")
    results = {}
    for dx in SPACINGS:
        results[dx], seconds = solve(dx)
        print_row(f"dx = {dx}", results[dx], f"{seconds:.0f}")
    limits = [extrapolated(results, grids) for grids in (SPACINGS[:2], SPACINGS[1:], SPACINGS)]
    for name, limit in zip(("the coarser two", "the finer two", "all three"), limits, strict=True):
        print_row(f"Extrapolated from {name}", limit)
    for name, upload in UPLOADS.items():
        print_row(name, np.array(upload))
    tips = [limit[-1, 0] for limit in limits]
    return 0 if 270 <= tips[-1] <= 286 and np.ptp(tips[1:]) < 0.01 * tips[-1] else 1


if __name__ == "__main__":
    sys.exit(main())
