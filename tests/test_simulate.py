"""What `dendrix simulate` computes and refuses. test_field_files.py covers the formats."""

import json
import signal
import subprocess
import tomllib

import h5py
import numpy as np
import pandas as pd
import pytest

SMALL = {"simulation.grid": [31, 24], "simulation.steps": 100}
NOISY = SMALL | {"simulation.noise": 0.05, "simulation.refine": 2, "seed": 7, "j": 6}


def load(path, name="phi"):
    with h5py.File(path) as file:
        return file[name][()]


@pytest.fixture
def simulate(cli):
    """Runs the command, and returns the path of its .h5 file."""

    def run(*arguments, set=SMALL, output="out.h5"):
        cli("simulate", *arguments, "-o", output, set=set)
        return cli.folder / output

    return run


def test_one_point_has_the_documented_datasets(cli, simulate):
    with h5py.File(simulate("--save", "100,0,40", set=SMALL | {"kappa": 1.5})) as file:
        phi, temperature = file["phi"][()], file["temperature"][()]
        assert phi.shape == temperature.shape == (3, 24, 31)
        assert phi.dtype == np.float32
        assert list(file["step"]) == [0, 40, 100]
        assert file["refine"].shape == file["substeps"].shape == ()
        assert file["parameters/kappa"][()] == 1.5
        assert file.attrs["version"] in cli("--version").stdout
        assert tomllib.loads(file.attrs["settings"])["simulation"]["grid"] == [31, 24]
    y, x = np.mgrid[:24, :31]
    assert np.array_equal(phi[0], (x - 15) ** 2 + (y - 11) ** 2 < 5)
    np.testing.assert_allclose((temperature - 1.5 * phi).sum((1, 2)), -1.5 * 13, atol=1e-2)


def test_the_recorded_settings_repeat_the_run(simulate, tmp_path):
    first = simulate(set=NOISY, output="first.h5")
    with h5py.File(first) as file:
        (tmp_path / "again.toml").write_text(file.attrs["settings"])
    assert np.array_equal(load(simulate("again.toml", set={})), load(first))


def test_rows_equal_single_points_in_order(simulate, tmp_path):
    rows = [{"j": 6, "epsilon": 0.006}, {"j": 4, "epsilon": 0.01}, {"j": 3, "epsilon": 0.012}]
    pd.DataFrame(rows).to_csv(tmp_path / "points.csv")
    settings = SMALL | {"kappa": 2, "simulation.precision": "double"}
    many = simulate("--points", "points.csv", set=settings, output="many.h5")
    assert load(many).dtype == np.float64
    assert list(load(many, "refine")) == [2, 1, 1]
    assert list(load(many, "step")) == [100]
    for row, phi in zip(rows, load(many), strict=True):
        assert np.array_equal(phi, load(simulate(set=settings | row)))


def test_a_study_gives_its_refinement_and_fixed_values(simulate, tmp_path):
    (tmp_path / "study.toml").write_text(
        "[parameters]\nepsilon = { min = 0.004, max = 0.02 }\ntau = { min = 1e-4, max = 2e-4 }\n"
        'kappa = 2.5\n[surrogate]\nmodel = "ignored"\n'
    )
    out = simulate("study.toml", set=SMALL | {"epsilon": 0.02})
    assert load(out, "refine") == 3
    assert load(out, "parameters/kappa") == 2.5
    assert load(out, "parameters/tau") == 3e-4


@pytest.mark.parametrize("precision", ["single", "double"])
def test_a_restart_continues_the_noise_and_the_clock(simulate, precision):
    settings = NOISY | {"simulation.precision": precision}
    whole = simulate("--save", "70,100", set=settings, output="whole.h5")
    simulate("--checkpoint", "c.h5", "--save", "10", set=settings | {"simulation.steps": 50})
    rest = simulate("--restart", "c.h5", "--save", "70,100", set={"simulation.steps": 100})
    for name in ("phi", "temperature", "step"):
        assert np.array_equal(load(rest, name), load(whole, name))


def test_an_interrupted_run_leaves_only_its_checkpoint(cli, simulate, tmp_path):
    endless = NOISY | {"simulation.steps": 10**7}
    arguments = ["--checkpoint", "c.h5", "--checkpoint-every", "500", "-o", "never.h5"]
    with subprocess.Popen(cli.words("simulate", *arguments, set=endless), cwd=tmp_path) as process:
        while not (tmp_path / "c.h5").exists():
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.01)
        process.send_signal(signal.SIGINT)
    assert [path.name for path in tmp_path.iterdir()] == ["c.h5"]
    step = json.loads(load(tmp_path / "c.h5", "checkpoint").tobytes())["step"]
    later = {"simulation.steps": step + 10}
    whole = simulate(set=NOISY | later, output="whole.h5")
    assert np.array_equal(load(simulate("--restart", "c.h5", set=later)), load(whole))


def test_a_restart_refuses_what_does_not_fit(cli, simulate, tmp_path):
    simulate("--checkpoint", "c.h5")

    def message(file, *arguments, **settings):
        settings = {f"simulation.{key}": value for key, value in settings.items()}
        return cli.refused("simulate", "--restart", file, *arguments, "-o", "x.h5", set=settings)

    assert "grid" in message("c.h5", grid=[24, 31])
    assert "model" in message("c.h5", model="karma-rappel")
    assert "at least 100" in message("c.h5", steps=50)
    assert "from 100" in message("c.h5", "--save", "50", steps=200)
    assert "not a checkpoint" in message("out.h5")
    damaged = bytearray((tmp_path / "c.h5").read_bytes())
    with h5py.File(tmp_path / "c.h5") as file:
        damaged[file["phase"].id.get_offset() + 99] ^= 1
    (tmp_path / "c.h5").write_bytes(damaged)
    assert "c.h5" in message("c.h5")


@pytest.mark.parametrize("name", ["half.h5", "half.vti"])
def test_saved_fields_can_be_the_initial_condition(simulate, name):
    exact = SMALL | {"simulation.precision": "double"}
    half = exact | {"simulation.steps": 50}
    whole = simulate(set=exact, output="whole.h5")
    simulate(set=half, output=name)
    np.testing.assert_allclose(load(simulate("--initial", name, set=half)), load(whole), atol=1e-9)


def test_shapes_of_a_round_seed(cli, tmp_path):
    settings = {
        "simulation.grid": [64, 56],
        "simulation.seeds": "[{radius = 0.3}]",
        "simulation.steps": 80,
        "delta": 0,
    }
    cli("simulate", "--shapes", "shapes.csv", "--save-every", "20", set=settings)
    shapes = pd.read_csv(tmp_path / "shapes.csv")
    assert list(shapes.step) == [0, 20, 40, 60, 80]
    np.testing.assert_allclose(shapes.time, shapes.step * 1e-4)
    radius = np.sqrt(shapes.solid_fraction * 64 * 56 / np.pi) * 0.03
    np.testing.assert_allclose(shapes.tip_position, radius, rtol=0.07)
    np.testing.assert_allclose(shapes.interface_length, 2 * np.pi * radius, rtol=0.08)
    speed = np.gradient(shapes.tip_position, shapes.time)
    np.testing.assert_allclose(shapes.tip_speed[1:-1], speed[1:-1])
    cli("simulate", "--shapes", "shapes.csv", "--save", "20", set=settings)
    assert pd.read_csv(tmp_path / "shapes.csv").tip_speed.isna().all()


@pytest.mark.parametrize("boundary", ["periodic", "no-flux"])
def test_the_tip_radius_is_taken_on_the_fine_grid(cli, tmp_path, boundary):
    def radii(**simulation):
        simulation |= {"steps": 200, "seeds": "[{radius = 0.08}]", "boundary": boundary}
        settings = {f"simulation.{key}": value for key, value in simulation.items()}
        cli("simulate", "--shapes", "a.csv", "--save", "100,200", set=settings | {"j": 6})
        return pd.read_csv(tmp_path / "a.csv").tip_radius

    fine = radii(grid=[121, 121], dx=0.01, refine=1)
    assert min(fine) < 2 * 0.03
    np.testing.assert_allclose(radii(grid=[41, 41], dx=0.03, refine=3), fine, rtol=0.02)


def test_check_grid_compares_with_twice_the_refinement(cli, simulate):
    finer = load(simulate(set=SMALL | {"simulation.refine": 2})).astype(float)
    (check,) = cli.json("simulate", "--check-grid", "-o", "out.h5", set=SMALL)["grid_check"]
    phi = load(cli.folder / "out.h5")
    assert check["refine"] == [1, 2]
    assert check["r2"] == pytest.approx(1 - np.mean((phi - finer) ** 2) / finer.var())
    assert check["solid_fraction"] == pytest.approx([phi.mean(), finer.mean()])
    assert f"{check['r2']:.4f}" in cli("simulate", "--check-grid", set=SMALL).stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--set tau=nan", "tau"),
        ("--set j=4.5", "j = 4.5"),
        ("--set kapa=2", '"kappa"'),
        ("--set simulation.steps=-1", "simulation.steps"),
        ("--set simulation.grid=[1000000,1000000]", "simulation.grid"),
        ("--set simulation.seeds=[{position=[9,9]}]", "position"),
        ("--set simulation.grid=[9,9,9] --set j=6", "3D"),
        ("--save 4001", "simulation.steps"),
        ("--set simulation.steps=1000000000 --save-every 1", "at most 100000"),
        ("--field heat", "temperature"),
        ("--points bad.csv", "line 4"),
        ("--points good.csv --set j=4", "both"),
        ("--points good.csv --checkpoint c.h5", "one point"),
        ("--points good.csv --shapes good.csv", "points table"),
        ("--checkpoint out.h5", "both"),
        ("--checkpoint-every 5", "checkpoint"),
        ("--shapes missing/shapes.csv", "missing"),
        ("--initial missing.npy", "missing.npy"),
        ("--initial good.csv --initial-range 1,1", "initial-range"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(cli, tmp_path, arguments, words):
    (tmp_path / "good.csv").write_text("j\n4\n6\n")
    (tmp_path / "bad.csv").write_text("j\n4\n\n4.5\n")
    assert words in cli.refused("simulate", *arguments.split(), "-o", "out.h5")


def test_a_run_that_diverges_is_an_error_and_saves_nothing(cli, tmp_path):
    np.save(tmp_path / "phi.npy", np.full((24, 31), 0.5))
    np.save(tmp_path / "heat.npy", np.full((24, 31), 1e5))
    settings = SMALL | {"simulation.model": "karma-rappel"}
    start = ["--initial", "phi.npy", "--initial-temperature", "heat.npy"]
    done = cli("simulate", *start, "--save", "0,100", "-o", "out.vti", set=settings, status=1)
    assert "step" in done.stderr
    assert len(list(tmp_path.iterdir())) == 2
