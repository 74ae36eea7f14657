"""Each format, written by the command and read by the library that defines it."""

import json
import resource
import xml.etree.ElementTree as ElementTree

import h5py
import numpy as np
import pytest
from matplotlib import colormaps
from PIL import Image
from vtkmodules import vtkIOXML
from vtkmodules.util.numpy_support import vtk_to_numpy

# Oblong, with the seed off centre, so that no flip or transpose goes unseen.
LOPSIDED = {
    "simulation.grid": [40, 25],
    "simulation.steps": 60,
    "simulation.seeds": "[{position = [0.3, 0.18]}]",
}
SOLID = LOPSIDED | {"simulation.grid": [12, 10, 9], "simulation.seeds": "[{}]"}
DOUBLE = LOPSIDED | {"simulation.precision": "double"}


@pytest.fixture
def write(cli):
    """Writes a file, and returns the same fields as an .h5 file has them."""

    def run(name, *arguments, set=LOPSIDED):
        cli("simulate", *arguments, "-o", name, set=set)
        cli("simulate", *arguments, "-o", "truth.h5", set=set)
        with h5py.File(cli.folder / "truth.h5") as file:
            return {name: file[name][()] for name in ("phi", "temperature") if name in file}

    return run


def read_vti(path):
    reader = vtkIOXML.vtkXMLImageDataReader(file_name=str(path))
    reader.Update()
    return reader.GetOutput()


def vti_array(image, name):
    values = vtk_to_numpy(image.GetPointData().GetArray(name))
    return values.reshape(image.GetDimensions()[::-1]).squeeze()


@pytest.mark.parametrize("settings", [LOPSIDED, DOUBLE, SOLID])
def test_numpy_and_vtk_read_what_is_written(write, tmp_path, settings):
    for name in ("a.npy", "a.csv", "a.vti"):
        truth = write(name, set=settings)
    phi = truth["phi"]
    np.testing.assert_array_equal(np.load(tmp_path / "a.npy"), phi, strict=True)
    matrix = np.loadtxt(tmp_path / "a.csv", delimiter=",", dtype=phi.dtype)
    assert np.array_equal(matrix, phi.reshape(-1, phi.shape[-1]))
    image = read_vti(tmp_path / "a.vti")
    assert image.GetSpacing() == (0.03, 0.03, 0.03)
    for name, values in truth.items():
        np.testing.assert_array_equal(vti_array(image, name), values[0], strict=True)
    record = json.loads(image.GetFieldData().GetAbstractArray("dendrix").GetValue(0))
    assert record["settings"]["simulation"]["steps"] == 60


def test_many_points_and_steps(write, tmp_path):
    (tmp_path / "points.csv").write_text("kappa\n1.2\n1.6\n2\n")
    for name in ("a.npy", "a.csv"):
        truth = write(name, "--points", "points.csv", "--save", "5,60", "--field", "temperature")
    assert np.array_equal(np.load(tmp_path / "a.npy"), truth["temperature"])
    matrix = np.loadtxt(tmp_path / "a_point2_05.csv", delimiter=",", dtype="f")
    assert np.array_equal(matrix, truth["temperature"][2, 0])


def test_a_time_series_lists_its_images(write, tmp_path):
    folder = tmp_path / "é (copy 2)"
    folder.mkdir()
    name = folder / 'a & <b> "ü".PVD'
    truth = write(name, "--save-every", "25")
    entries = ElementTree.parse(name).findall("Collection/DataSet")
    assert [float(entry.get("timestep")) for entry in entries] == [0, 0.0025, 0.005, 0.006]
    for entry, phi in zip(entries, truth["phi"], strict=True):
        assert np.array_equal(vti_array(read_vti(folder / entry.get("file")), "phi"), phi)


def test_a_picture_is_the_field_with_y_up(write, tmp_path):
    (phi,) = write("a.png")["phi"]
    with Image.open(tmp_path / "a.png") as image:
        assert json.loads(image.text["Comment"])["parameters"][0]["tau"] == 3e-4
        pixels = np.asarray(image.convert("RGB"))[::-10, ::10]
    np.testing.assert_allclose(pixels / 255, colormaps["viridis"](phi)[..., :3], atol=0.05)


def test_an_animation_shows_the_crystal_grow(cli, tmp_path):
    cli("simulate", "-o", "a.gif", set=LOPSIDED | {"simulation.steps": 200})
    solid = []
    with Image.open(tmp_path / "a.gif") as animation:
        assert (animation.n_frames, animation.info["loop"]) == (41, 0)
        for frame in (0, 20, 40):
            animation.seek(frame)
            red, _, blue = np.asarray(animation.convert("RGB"), int).transpose(2, 0, 1)
            solid.append(np.sum(red - blue > 100))
    assert solid[0] < solid[1] < solid[2]


def test_frames_and_panels_of_temperature_share_one_scale(cli, tmp_path):
    def brightest(image):
        pixels = np.asarray(image.convert("RGB"), int).reshape(-1, 3)
        return np.sum((pixels[:, 0] > 245) & (pixels[:, 1] > 220) & (pixels[:, 2] < 200))

    arguments = ["simulate", "--field", "temperature", "--save"]
    for name in ("a.gif", "a.png"):
        cli(*arguments, "1,60", "-o", name, set=LOPSIDED)
    cli(*arguments, "1", "-o", "alone.gif", set=LOPSIDED)
    cli(*arguments, "0", "-o", "cold.gif", set=LOPSIDED)
    first, sheet, alone, cold = (
        Image.open(tmp_path / name) for name in ("a.gif", "a.png", "alone.gif", "cold.gif")
    )
    left = sheet.crop((0, 0, *first.size))
    # After one step the seed is barely warm, so only the colour bar is bright, as at step 0.
    assert brightest(first) == brightest(left) == brightest(cold) < brightest(alone)
    assert len([*tmp_path.iterdir()]) == 4


def test_its_own_text_in_3d_reads_back(write, reader):
    (phi,) = write("a.csv", set=SOLID)["phi"]
    np.testing.assert_allclose(reader.read("a.csv", phi.shape), phi, atol=1e-7)


@pytest.mark.parametrize("extension", ["h5", "npy", "csv", "vti", "pvd", "png", "gif"])
@pytest.mark.parametrize("share", [0.02, 0.5, 0.999])
def test_a_failed_write_leaves_the_old_files(cli, tmp_path, extension, share):
    arguments = ["simulate", "--save", "30,60", "-o", f"a.{extension}"]
    cli(*arguments, set=LOPSIDED)
    # Below 1 kB, OpenMP leaves an empty file in /dev/shm that kills the next process with that id.
    limit = max(1024, int(share * max(path.stat().st_size for path in tmp_path.iterdir())))
    for path in tmp_path.iterdir():
        path.write_text("old")
    before = dict.fromkeys(tmp_path.iterdir(), "old")

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    done = cli(*arguments, set=LOPSIDED, status=1, preexec_fn=fill_the_disk)
    assert "cannot write" in done.stderr
    assert "File too large" in done.stderr
    assert {path: path.read_text() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("-o a.hd5", ".h5"),
        ("-o missing/a.h5", "missing"),
        ("-o a.npy --field phi --field temperature", "one field"),
        ("-o a.png --save-every 1", "limit is 400"),
        (
            "-o a.h5 --set simulation.grid=[4000,4000] --set simulation.steps=99999 --save-every 1",
            "GB free",
        ),
    ],
)
def test_an_output_that_cannot_be_written_is_refused(cli, arguments, words):
    assert words in cli.refused("simulate", *arguments.split())
