"""Latin hypercubes beside the published records, and beside SMT's ESE optimiser."""

import os
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from _common import PEER_PYTHON, PROGRAMS, measure, print_table

SEEDS = (1, 2, 3)

# φ₅₀ of the best maximin designs of Husslage et al. (2011), spacefillingdesigns.nl.
RECORDS = {
    2: {20: 4.6503, 50: 7.3729, 100: 10.4421},
    3: {20: 2.4798, 50: 3.6492, 100: 4.6629},
    5: {20: 1.3941, 50: 1.8268, 100: 2.2417},
    7: {10: 0.8954, 20: 1.0612, 30: 1.1616, 50: 1.2916, 70: 1.4179, 100: 1.5153},
    10: {20: 0.8190, 50: 0.9856, 100: 1.0888},
}


def run(*command: object) -> tuple[float, float]:
    quality, seconds = map(float, measure(*command).output.split())
    return quality, seconds


def ours(method: str, axes: int, points: int, effort: float = 1) -> list[tuple[float, float]]:
    return [run(PROGRAMS / "designs", method, axes, points, seed, effort) for seed in SEEDS]


def medians(results: list[tuple[float, float]]) -> tuple[float, float]:
    return median(quality for quality, _ in results), median(seconds for _, seconds in results)


def beside_records() -> Iterator[list[object]]:
    for axes, records in RECORDS.items():
        for points, record in records.items():
            results = ours("anneal", axes, points)
            quality, seconds = medians(results)
            worst = max(results)[0] / record - 1
            yield [axes, points, f"{record:.4f}", f"{quality:.4f}", f"{worst:+.2%}", seconds]


def beside_peers() -> Iterator[list[object]]:
    script = Path(__file__).with_name("_smt_design.py")
    for axes, points in ((3, 50), (7, 70), (10, 100), (7, 500)):
        ese = medians([run(PEER_PYTHON, script, axes, points, seed) for seed in SEEDS])
        # The least effort, of a few, at which every seed does as well as ESE.
        for effort in (1e-4, 1e-3, 1e-2, 1e-1, 1):
            brief = ours("anneal", axes, points, effort)
            if max(brief)[0] <= ese[0]:
                break
        results = ese, medians(ours("pso", axes, points)), medians(brief)
        cells = [f"{quality:.3f} in {seconds:.2g} s" for quality, seconds in results]
        yield [axes, points, *cells, f"{ese[1] / medians(brief)[1]:.0f}×"]


def large() -> Iterator[list[object]]:
    for points in (500, 5000):
        yield [7, points, *run(PROGRAMS / "designs", "anneal", 7, points, SEEDS[0])]


if __name__ == "__main__":
    os.environ["OMP_NUM_THREADS"] = "1"  # the peer's idle threads must not count as its time
    size = ["Axes", "Points"]
    print_table([*size, "Record φ₅₀", "`anneal`", "Worst seed", "Seconds"], beside_records())
    print()
    print_table([*size, "SMT's ESE", "`pso`", "`anneal`, cut short", "Speed-up"], beside_peers())
    print()
    print_table([*size, "`anneal` φ₅₀", "Seconds"], large())
