# %% [markdown]
# # A tour of dendrix in Python
#
# Run it with `./dev exec python examples/tutorial.py`, or cell by cell in Jupyter (with Jupytext)
# or an editor. It takes some seconds, and writes to `results/tutorial`.

# %%
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import dendrix

folder = Path("results/tutorial")
folder.mkdir(parents=True, exist_ok=True)

# %% [markdown]
# ## Grow one crystal
# Keyword arguments are the model's parameters and the solver's settings.

# %%
crystal = dendrix.simulate(tau=3e-4, j=6, steps=2000, save=[500, 2000], shapes=True)
print(crystal)
print(crystal.to_xarray().phi.sel(step=2000).mean().item(), "of the box is solid")
print(crystal.shapes.to_dataframe()[["step", "solid_fraction", "tip_position"]])
crystal.plot()
plt.savefig(folder / "crystal.png")

# %% [markdown]
# ## Train a surrogate
# A pair is a range. This study is small, to be quick. Running it again resumes it.

# %%
study = dendrix.Study(
    folder / "study",
    parameters={"tau": (2e-4, 5e-4), "kappa": (1.2, 2.4)},
    grid=(48, 48),
    steps=800,
    initial=6,
    budget=7,
    test=4,
)
print(study.run())

# %% [markdown]
# ## Predict, with uncertainty

# %%
prediction = study.predict({"tau": [2.5e-4, 4e-4], "kappa": 1.8})
print(prediction.to_dataframe().filter(regex="tau|solid_fraction"))
_, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
prediction.plot(ax=left)
prediction.plot("spread", ax=right)
plt.savefig(folder / "prediction.png")

# %% [markdown]
# ## Bring your own solver
# Any function from a point and steps to fields `[step, y, x]` will do.


# %%
def grow_disc(point: dict[str, float], steps: list[int]) -> NDArray[np.float64]:
    y, x = np.mgrid[-16:16, -16:16]
    radii = 2 + point["speed"] * np.sqrt(steps)
    return np.array([0.5 - 0.5 * np.tanh(np.hypot(x, y) - radius) for radius in radii])


own = dendrix.Study(folder / "discs", simulator=grow_disc, speed=(0.4, 1.2), steps=100)
print("R² of the discs:", own.run(initial=6, budget=6, test=3).r2)
