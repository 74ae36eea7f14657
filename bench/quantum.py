"""The circuit simulator beside PennyLane and Qulacs: 7 layers, one core, the same precision.

    ./dev exec python bench/quantum.py [--qubits 8] [--precisions single] ...

Times are of the CPU, and leave out JAX's compilation, which takes most of this script's 10 minutes.
Every peer must give dendrix's answer.
"""

import argparse
import itertools
import json
import os
import tempfile
from pathlib import Path
from typing import Literal

import numpy as np
from _common import PEER_PYTHON, ROOT, least_cpu_seconds, measure, print_table

from dendrix import quantum

LAYERS = 7
BATCHES = {4: 2048, 8: 256, 12: 16, 16: 2}
MOST_SAMPLES_IN_TURN = 32  # for the peers that take one sample at a time anyway
PEERS = ("jax", "lightning", "qulacs")


def compare(
    qubits: int, task: str, precision: Literal["single", "double"], peers: list[str], case: Path
) -> list[object]:
    random = np.random.default_rng(qubits)
    weights = random.normal(size=(LAYERS, qubits, 3))
    features = random.normal(size=(BATCHES[qubits], qubits))
    targets = random.uniform(-1, 1, len(features))

    def ours(count: int) -> np.ndarray:
        if task == "predict":
            return quantum.expectations(weights, features[:count], precision=precision, threads=1)
        return quantum.gradient(
            weights, features[:count], targets[:count], precision=precision, threads=1
        )

    times = {}
    for peer in peers:
        if (peer, precision) == ("qulacs", "single"):  # it has none
            continue
        count = len(features) if peer == "jax" else min(len(features), MOST_SAMPLES_IN_TURN)
        np.savez(case, weights=weights, features=features[:count], targets=targets[:count])
        script = ROOT / "bench" / "_quantum_peers.py"
        answer = json.loads(measure(PEER_PYTHON, script, peer, task, precision, case).output)
        tolerance = 1e-3 if precision == "single" else 1e-9
        np.testing.assert_allclose(answer["result"], ours(count), atol=tolerance, rtol=0)
        times[peer] = 1e6 * answer["seconds"] / count
    own = 1e6 * least_cpu_seconds(lambda: ours(len(features))) / len(features)
    cells = [f"{times[peer]:,.1f}" if peer in times else "" for peer in PEERS]
    return [qubits, task, precision, f"{own:,.2f}", *cells, f"{min(times.values()) / own:.0f}×"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--qubits", nargs="+", type=int, choices=BATCHES, default=list(BATCHES))
    lists = {"tasks": ("predict", "gradient"), "precisions": ("single", "double"), "peers": PEERS}
    for name, choices in lists.items():
        parser.add_argument(f"--{name}", nargs="+", choices=choices, default=choices)
    asked = parser.parse_args()

    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # XLA takes a thread for each core
    os.environ |= {"OMP_NUM_THREADS": "1", "PYTHONWARNINGS": "ignore"}
    header = ["Qubits", "Task", "Precision", "dendrix, µs a sample"]
    header += ["default.qubit, JAX", "lightning.qubit", "Qulacs", "Lead over the fastest"]
    cases = itertools.product(asked.qubits, asked.tasks, asked.precisions)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "case.npz"
        print_table(header, (compare(q, task, p, asked.peers, file) for q, task, p in cases))


if __name__ == "__main__":
    main()
