import h5py
import numpy as np
import pytest
from conftest import SMALL


def test_sensitivity_gives_nothing_to_a_parameter_with_no_effect(cli):
    # Without anisotropy, its direction cannot matter.
    (cli.folder / "box.toml").write_text("""
        [parameters]
        delta = 0
        theta0 = { min = 0, max = 1 }
        kappa = { min = 1.2, max = 2.4 }
    """)
    cli(
        "run",
        "box.toml",
        "-o",
        "study",
        set={**SMALL, "sampling.budget": 6, "surrogate.snapshots": "[]"},
    )
    solver = cli.json("sensitivity", "study", "--source=solver", "-n", 64, "-o", "indices.csv")
    indices = solver["indices"]["solid_fraction"]
    assert indices["theta0"]["total"][1] == pytest.approx(0, abs=1e-6)
    assert indices["kappa"]["first_order"][1] == pytest.approx(1, abs=0.1)
    assert len((cli.folder / "indices.csv").read_text().splitlines()) == 1 + 6 * 2
    surrogate = cli.json("sensitivity", "study", "-n", 64)
    assert surrogate["source"] == "surrogate"
    assert surrogate["indices"]["solid_fraction"]["kappa"]["total"][1] > 0.8
    next((cli.folder / "study" / "runs").glob("train*")).unlink()
    assert "changed since" in cli("sensitivity", "study", "-n", 8).stderr


def test_match_regrows_a_hidden_crystal(study, cli):
    cli("simulate", "study/settings.toml", "-o", "target.h5", set={"kappa": 1.5, "tau": 2.5e-4})
    found = cli.json("match", "study", "--target=target.h5", "-o", "candidates.csv")
    cli("simulate", "study/settings.toml", "--points=candidates.csv", "-o", "regrown.h5")
    with (
        h5py.File(cli.folder / "target.h5") as target,
        h5py.File(cli.folder / "regrown.h5") as regrown,
    ):
        wanted, solids = target["phi"][0] > 0.5, regrown["phi"][:, 0] > 0.5
    overlaps = [np.sum(wanted & solid) / np.sum(wanted | solid) for solid in solids]
    assert [candidate["overlap"] for candidate in found["candidates"]] == pytest.approx(overlaps)
    assert len(overlaps) > 1
    assert overlaps[0] >= 0.9


def test_match_meets_a_shape_measure(study, cli):
    found = cli.json("match", "study", "--measure=solid_fraction=0.2")
    assert found["candidates"][0]["solid_fraction"] == pytest.approx(0.2, rel=0.02)


def test_bad_targets_are_refused(study, cli):
    np.save(cli.folder / "small.npy", np.zeros((5, 9)))
    assert "32×24" in cli.refused("match", "study", "--target=small.npy")
    assert '"arm_count"' in cli.refused("match", "study", "--measure=arm_cont=4")
    assert "one target" in cli.refused("match", "study")
    assert "parameters alone" in cli.refused("sensitivity", "study", "--source=surrogate")
