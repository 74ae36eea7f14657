import gc
import pickle
import re
from fractions import Fraction

import h5py
import matplotlib.figure
import numpy as np
import pandas as pd
import pytest

import dendrix

TINY = {"grid": (24, 16), "steps": 40}
ROWS = [{"tau": 3e-4, "j": 4}, {"tau": 4e-4, "j": 6}]


@pytest.mark.parametrize("precision", ["single", "double"])
def test_gives_the_commands_bits(cli, precision):
    keys = {"tau": 3e-4, "j": 6, "simulation.steps": 1000, "simulation.precision": precision}
    cli("simulate", "-o", "a.h5", set=keys)
    result = dendrix.simulate(tau=3e-4, j=6, steps=1000, precision=precision)
    assert result.phi.shape == (1, 100, 100)
    with h5py.File(cli.folder / "a.h5") as file:
        for name in ("phi", "temperature", "step", "substeps", "refine"):
            assert result[name].dtype == file[name].dtype
            assert result[name].tobytes() == file[name][()].tobytes()


def test_arrays_are_the_librarys_memory_and_outlive_the_result():
    result = dendrix.simulate(**TINY)
    phi, expected = result.phi, result.phi.copy()
    assert not phi.flags.owndata and phi.flags.writeable
    assert np.shares_memory(result.to_xarray().phi.values, phi)
    del result
    gc.collect()
    dendrix.simulate(**TINY, tau=5e-4)
    np.testing.assert_array_equal(phi, expected)


def test_every_form_of_points_gives_the_same_runs(tmp_path):
    frame = pd.DataFrame(ROWS, index=[7, 3])
    frame.to_csv(tmp_path / "points.csv")
    expected = np.stack([dendrix.simulate(row, **TINY).phi for row in ROWS])
    assert (expected[0] != expected[1]).any()
    for points in (
        ROWS,
        iter(ROWS),
        frame,
        frame.to_records(index=False),
        [row for _, row in frame.iterrows()],
        {"tau": np.array([3e-4, 4e-4]), "j": (4, 6)},
        tmp_path / "points.csv",
    ):
        np.testing.assert_array_equal(dendrix.simulate(points, **TINY).phi, expected)


def test_settings_take_any_kind_of_number():
    expected = dendrix.simulate(kappa=1.5, j=6, save=[0, 20, 40], **TINY).phi
    for kappa in (np.float16(1.5), np.longdouble(1.5), np.array(1.5), Fraction(3, 2)):
        settings = {"grid": np.array([24, 16]), "steps": np.uint8(40), "save": range(0, 41, 20)}
        np.testing.assert_array_equal(
            dendrix.simulate(kappa=kappa, j=6.0, **settings).phi, expected
        )


@pytest.mark.filterwarnings("ignore::dendrix.Note")
def test_an_initial_array_may_have_any_layout_and_type(tmp_path):
    start = np.zeros((16, 24))
    start[3:7, 10:19] = 1
    np.save(tmp_path / "start.npy", start)
    expected = dendrix.simulate(initial=tmp_path / "start.npy", **TINY).phi
    strided = np.repeat(start, 2, axis=1)[:, ::2]
    for array in (
        np.asfortranarray(start),
        strided,
        start.astype(">f4"),
        start > 0,
        start.tolist(),
    ):
        np.testing.assert_array_equal(dendrix.simulate(initial=array, **TINY).phi, expected)
    mapped = dendrix.simulate(initial=2 * start - 1, initial_range=(-1, 1), **TINY)
    np.testing.assert_array_equal(mapped.phi, expected)


def test_a_checkpoint_goes_on_exactly(tmp_path):
    dendrix.simulate(grid=(24, 16), steps=20, checkpoint=tmp_path / "half.h5")
    resumed = dendrix.simulate(restart=tmp_path / "half.h5", steps=40)
    np.testing.assert_array_equal(resumed.phi, dendrix.simulate(**TINY).phi)


def test_an_output_file_takes_the_place_of_memory(tmp_path):
    result = dendrix.simulate(output=tmp_path / "a.npy", **TINY)
    assert np.load(tmp_path / "a.npy").tobytes() == dendrix.simulate(**TINY).phi.tobytes()
    with pytest.raises(AttributeError, match=r"a\.npy"):
        _ = result.phi


@pytest.mark.filterwarnings("ignore:a seed.s default radius")
def test_labels_follow_the_axes():
    result = dendrix.simulate(ROWS, save=[10, 40], shapes=True, dx=0.02, dt=5e-5, **TINY)
    data = result.to_xarray()
    assert data.phi.dims == ("point", "step", "y", "x")
    assert data.tau.values.tolist() == [3e-4, 4e-4]
    assert (data.x[-1], data.time[-1]) == pytest.approx((23 * 0.02, 40 * 5e-5))
    assert result.to_dataframe().phi[1, 40, 7 * 0.02, 11 * 0.02] == result.phi[1, 1, 7, 11]
    shapes = result.shapes.to_dataframe().set_index(["point", "step"])
    assert shapes.solid_fraction[1, 40] == pytest.approx(result.phi[1, 1].mean(), rel=0.2)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(result)).phi, result.phi)


def test_a_plot_shows_the_middle_slice_with_y_up():
    result = dendrix.simulate(grid=(12, 10, 9), steps=5)
    (image,) = result.plot("temperature", ax=matplotlib.figure.Figure().subplots()).images
    np.testing.assert_array_equal(image.get_array(), result.temperature[-1, 4])
    assert image.origin == "lower"
    assert "data:image/png;base64,iVBOR" in result._repr_html_()


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("tau", "-1.0", -1.0),
        ("tau", "nan", np.nan),
        ("j", "4.5", 4.5),
        ("tua", "1", 1),
        ("simulation.scheme", "binner", "binner"),
        ("simulation.grid", "[4, 4]", (4, 4)),
    ],
)
def test_bad_input_is_refused_in_the_commands_words(cli, key, text, value):
    with pytest.raises(ValueError) as error:
        dendrix.simulate(**{key.removeprefix("simulation."): value})
    assert cli.refused("simulate", "-o", "a.h5", set={key: text}) == f"dendrix: {error.value}\n"


def endless_list():
    items = []
    items.append(items)
    return items


@pytest.mark.parametrize(
    ("arguments", "kind", "words"),
    [
        ({"tau": object()}, TypeError, "tau"),
        ({"tau": 1j}, TypeError, "tau"),
        ({"tau": None}, ValueError, "tau"),
        ({"steps": 10**400}, ValueError, "steps"),
        ({"steps": True}, ValueError, "steps"),
        ({"grid": (10**6, 10**6)}, ValueError, "grid"),
        ({"grid": endless_list()}, ValueError, "nested"),
        ({"threads": 0}, ValueError, "threads"),
        ({"save": [1.5]}, ValueError, "save"),
        ({"output": "a\0.h5"}, ValueError, "output"),
        ({"points": []}, ValueError, "points"),
        ({"points": 3}, TypeError, "points"),
        ({"points": np.zeros((2, 2))}, TypeError, "points"),
        ({"points": [{1: 2}]}, TypeError, "must be a str"),
        ({"points": {"tau": [3e-4], "j": [4, 6]}}, ValueError, "one length"),
        ({"points": {"tau": 3e-4}, "tau": 4e-4}, ValueError, "both"),
        ({"initial": np.zeros(5)}, ValueError, "[y, x]"),
        ({"initial": np.zeros((24, 16))}, ValueError, "24×16"),
        ({"initial": np.full((16, 24), np.nan)}, ValueError, "array given for phi"),
        ({"initial": np.zeros((16, 24), complex)}, TypeError, "real numbers"),
    ],
)
def test_what_only_python_can_get_wrong(arguments, kind, words):
    with pytest.raises(kind, match=re.escape(words)):
        dendrix.simulate(**TINY | arguments)


def test_a_note_is_a_warning_at_the_callers_line():
    with pytest.warns(dendrix.Note, match="corners") as notes:
        dendrix.simulate(delta=0.04, j=6, **TINY)
    assert notes[0].filename == __file__


def test_shapes_go_to_a_file_too(tmp_path):
    result = dendrix.simulate(steps=20, save=[10, 20], shapes=tmp_path / "shapes.csv")
    written = np.genfromtxt(tmp_path / "shapes.csv", delimiter=",", names=True)
    assert written["tip_position"].tolist() == [row["tip_position"] for row in result.shapes]
