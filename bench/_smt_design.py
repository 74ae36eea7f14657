"""_smt_design.py AXES POINTS SEED: prints φ₅₀ of SMT's ESE design, and its CPU seconds."""

import sys
import time

import numpy as np
from scipy.spatial.distance import pdist
from smt.sampling_methods import LHS

axes, points, seed = map(int, sys.argv[1:])
sampler = LHS(xlimits=np.array([[0.0, 1.0]] * axes), criterion="ese", seed=seed)
start = time.process_time()
design = sampler(points)
seconds = time.process_time() - start

# SMT scatters points within their cells. It is scored as it is or on our levels, if that is better.
levels = design.argsort(axis=0).argsort(axis=0) / (points - 1)
print(min((pdist(version) ** -50).sum() ** (1 / 50) for version in (design, levels)), seconds)
