"""Samples Sobol's g-function with SALib, saves the outputs, and prints as bench/sobol.cc does."""

import sys
import time

import numpy as np
from SALib.analyze import sobol as analysis
from SALib.sample import sobol as sampling

file = sys.argv[1]
inputs, resamples, base = map(int, sys.argv[2:])
problem = {"num_vars": inputs, "names": list(map(str, range(inputs))), "bounds": [[0, 1]] * inputs}
points = sampling.sample(problem, base, calc_second_order=False, seed=1)
weights = np.arange(inputs)
outputs = np.prod((np.abs(4 * points - 2) + weights) / (1 + weights), axis=1)
outputs.tofile(file)

start = time.perf_counter()
found = analysis.analyze(problem, outputs, calc_second_order=False, num_resamples=resamples)
print(time.perf_counter() - start, *np.column_stack([found["S1"], found["ST"]]).ravel())
