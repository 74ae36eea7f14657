import h5py
import numpy as np
import pytest

TINY = {
    "simulation.grid": "[24,24]",
    "simulation.steps": 200,
    "simulation.refine": 1,
    "sampling.design": "random",
    "sampling.initial": 2,
    "sampling.budget": 2,
    "sampling.test": 2,
}


def predict(cli, **point):
    cli("predict", "out", "-o", "p.h5", set=point)
    with h5py.File(cli.folder / "p.h5") as file:
        return {name: file[name][...] for name in ("phi", "spread", "solid_fraction")}


def test_two_runs_give_a_prediction_with_the_crystals_symmetry(cli):
    cli("run", "-o", "out", set={**TINY, "simulation.grid": "[25,25]"})
    for folds, turns in ((4, 1), (6, 2)):
        predicted = predict(cli, j=folds)
        for name in ("phi", "spread"):
            assert np.array_equal(predicted[name], np.rot90(predicted[name], turns))
            assert 0 <= predicted[name].min() < predicted[name].max() <= 1
        low, best, high = predicted["solid_fraction"]
        assert 0 <= low < best < high <= 1
        assert best == pytest.approx(predicted["phi"].mean(), rel=1e-5)


@pytest.mark.parametrize("model", ["front", "xgboost"])
@pytest.mark.parametrize("snapshots", ["[]", "[150]"])
def test_a_box_where_every_seed_melts_is_predicted_exactly(cli, model, snapshots):
    melting = {"epsilon": 0.03, "alpha": 0.1, "tau": 2e-4}
    surrogate = {"surrogate.model": model, "surrogate.snapshots": snapshots}
    assert cli.json("run", "-o", "out", set={**TINY, **melting, **surrogate})["r2"] == 1
    predicted = predict(cli)
    assert predicted["phi"].max() < 1e-5
    assert predicted["spread"].max() < 1e-5


def test_the_papers_sector_turns_one_quadrant(cli):
    surrogate = {"surrogate.model": "xgboost", "surrogate.sector": "paper"}
    cli("run", "-o", "out", set={**TINY, **surrogate, "simulation.grid": "[25,25]"})
    phi = predict(cli, j=4)["phi"]
    assert phi[12, 12] > 0.8 > 0.2 > phi[0, 0]
    assert np.allclose(phi, np.rot90(phi), atol=1e-6)
