"""Imports the named libraries in that order, and checks that dendrix disturbs none of them."""

import ctypes
import importlib
import random
import sys

import numpy as np

modules = {name: importlib.import_module(name) for name in sys.argv[1:]}
dendrix, h5py, torch, xgboost = (modules[name] for name in sorted(modules))
torch.set_num_threads(3)
xgboost.set_config(verbosity=0, nthread=3)
rows = np.random.default_rng(1).random((50, 3))


def state():
    denormals = torch.full((1 << 17,), 1e-37) / 1000  # long enough for every thread to take part
    trees = xgboost.train({"subsample": 0.5, "seed": 1}, xgboost.DMatrix(rows, rows[:, 0]), 2)
    return {
        "threads": (torch.get_num_threads(), torch.__config__.parallel_info()),
        "xgboost": (xgboost.get_config(), trees.save_raw()),
        "random": (random.getstate(), torch.get_rng_state().tolist()),
        "modes": (torch.is_grad_enabled(), torch.get_default_dtype()),
        "denormals": (int(denormals.count_nonzero()), sys.float_info.min / len(rows)),
        "rounding": ctypes.CDLL("libm.so.6").fegetround(),
    }


with torch.no_grad():
    before = state()
    study = dendrix.Study(
        "study", grid=(16, 16), steps=40, design="random", initial=3, budget=3, test=0, threads=2
    )
    study.progress = False
    study.run(surrogate="xgboost", parameters={"tau": (2e-4, 5e-4)})
    if dendrix.info().parts["neural"]:
        study.run(surrogate={"model": "unet", "epochs": 1})
    after = state()
assert not [name for name in before if before[name] != after[name]], (before, after)
with h5py.File("study/runs/train-00001.h5") as file:
    assert "phi" in file["fields"]
