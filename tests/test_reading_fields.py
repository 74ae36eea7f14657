"""Each format, written by the library that defines it and read by the command."""

import h5py
import numpy as np
import pytest
import scipy.io
from vtkmodules import (
    vtkFiltersCore,
    vtkFiltersGeneral,
    vtkIOExodus,
    vtkIOLegacy,
    vtkIOParallelXML,
    vtkIOXML,
)
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonDataModel import vtkImageData, vtkRectilinearGrid

# Linear, so that any mesh interpolates it exactly.
RAMP = np.add.outer(np.arange(9) / 16, np.arange(13) / 64)


@pytest.mark.parametrize("dtype", ["<f2", ">f4", ">f8", np.longdouble])
@pytest.mark.parametrize("order", ["C", "F"])
def test_reads_numpy_arrays(reader, tmp_path, dtype, order):
    np.save(tmp_path / "a.npy", np.array([1 - RAMP, RAMP], dtype, order=order))
    assert np.array_equal(reader.read("a.npy", RAMP.shape, "[1]"), RAMP)


@pytest.mark.parametrize("options", [{}, {"do_compression": True}, {"format": "4"}])
def test_reads_matlab_files(reader, tmp_path, options):
    scipy.io.savemat(tmp_path / "a.mat", {"t": 0.5, "note": "text", "u": 2 * RAMP - 1}, **options)
    assert np.array_equal(reader.read("a.mat", RAMP.shape, range=(-1, 1)), RAMP)
    assert "[-1, 1]" in reader.refused("a.mat", RAMP.shape)
    reader.check_truncation("a.mat", RAMP.shape, "u", range=(-1, 1))


def test_reads_matlab_files_that_are_hdf5(reader, tmp_path):
    with h5py.File(tmp_path / "a.mat", "w", userblock_size=512) as file:
        file["u"] = RAMP.T
        file["u"].attrs["MATLAB_class"] = np.bytes_("double")
    with (tmp_path / "a.mat").open("r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")
    assert np.array_equal(reader.read("a.mat", RAMP.shape), RAMP)


def test_reads_hdf5_groups_even_with_a_loop(reader, tmp_path):
    with h5py.File(tmp_path / "a.hdf5", "w") as file:
        file.create_dataset("run/order", data=RAMP.astype(">f4"), compression="gzip")
        file["run/other"] = 1 - RAMP
        file["run/loop"] = file["run"]
    assert np.array_equal(reader.read("a.hdf5", RAMP.shape, "/run/order"), RAMP)
    assert "run/order [9, 13], run/other" in reader.refused("a.hdf5", RAMP.shape)


def test_reads_3d_arrays_in_fortran_order(reader, tmp_path):
    values = np.random.default_rng(1).integers(0, 256, (2, 9, 21, 10)) / 256
    np.save(tmp_path / "a.npy", np.asfortranarray(values, "f"))
    scipy.io.savemat(tmp_path / "a.mat", {"u": values})
    for name in ("a.npy", "a.mat"):
        assert np.array_equal(reader.read(name, values.shape[1:], "[1]"), values[1])


def ramp_image(on_cells=False):
    size = (13 + on_cells, 9 + on_cells, 1)
    image = vtkImageData(dimensions=size, spacing=(0.1, 0.1, 0.1), origin=(-0.7, 0.3, 0))
    array = numpy_to_vtk(RAMP.ravel(), deep=True)
    array.SetName("u")
    (image.GetCellData() if on_cells else image.GetPointData()).AddArray(array)
    return image


def rectilinear(image):
    grid = vtkRectilinearGrid(dimensions=image.GetDimensions())
    x, y, z = (numpy_to_vtk(0.1 * np.arange(size), deep=True) for size in image.GetDimensions())
    grid.x_coordinates, grid.y_coordinates, grid.z_coordinates = x, y, z
    grid.GetPointData().ShallowCopy(image.GetPointData())
    return grid


def write_vtk(path, writer, data):
    writer.SetInputData(data)
    writer.SetFileName(str(path))
    writer.Write()


structured = vtkFiltersGeneral.vtkImageDataToPointSet()
unstructured = vtkFiltersCore.vtkAppendFilter()
triangles = vtkFiltersGeneral.vtkDataSetTriangleFilter()


@pytest.mark.parametrize(
    ("name", "writer", "mesh"),
    [
        ("a.vti", vtkIOXML.vtkXMLImageDataWriter(), None),
        ("a.vtr", vtkIOXML.vtkXMLRectilinearGridWriter(), rectilinear),
        ("a.vts", vtkIOXML.vtkXMLStructuredGridWriter(), structured),
        ("a.vtu", vtkIOXML.vtkXMLUnstructuredGridWriter(), triangles),
        ("a.vtk", vtkIOLegacy.vtkDataSetWriter(), None),
        ("a.vtk", vtkIOLegacy.vtkDataSetWriter(), structured),
        ("a.vtk", vtkIOLegacy.vtkDataSetWriter(file_type=2), unstructured),
        ("a.pvti", vtkIOParallelXML.vtkXMLPImageDataWriter(), None),
        ("a.pvtr", vtkIOParallelXML.vtkXMLPRectilinearGridWriter(), rectilinear),
        ("a.pvts", vtkIOParallelXML.vtkXMLPStructuredGridWriter(), structured),
        ("a.pvtu", vtkIOParallelXML.vtkXMLPUnstructuredGridWriter(), unstructured),
    ],
)
def test_reads_and_resamples_vtk_files(reader, tmp_path, name, writer, mesh):
    write_vtk(tmp_path / name, writer, ramp_image() if mesh is None else mesh(ramp_image()))
    odd = (tmp_path / name).rename(tmp_path / f"é {name.upper()}")
    np.testing.assert_allclose(reader.read(odd, RAMP.shape), RAMP, atol=1e-6)
    finer = np.add.outer(np.linspace(0, 8 / 16, 20), np.linspace(0, 12 / 64, 31))
    np.testing.assert_allclose(reader.read(odd, finer.shape), finer, atol=1e-6)
    reader.check_truncation(odd.name, RAMP.shape, "u")
    if name.startswith("a.p"):
        (piece,) = tmp_path.glob("a_0.*")
        piece.write_bytes(piece.read_bytes()[:-150])
        assert odd.name in reader.refused(odd, RAMP.shape)
        piece.unlink()
        assert odd.name in reader.refused(odd, RAMP.shape)


def test_a_raw_image_that_stops_short_is_refused(cli, reader):
    cli("simulate", "--save=0", "--field=phi", "-o", "a.vti", set={"simulation.grid": [90, 80]})
    reader.check_truncation("a.vti", (80, 90))


def test_a_legacy_file_that_stops_in_its_time_is_refused(reader, tmp_path):
    (tmp_path / "a.vtk").write_text(
        "# vtk DataFile Version 3.0\nphi\nASCII\nDATASET RECTILINEAR_GRID\n"
        "FIELD f 1\nTIME 1 1 double"
    )
    assert "not a whole" in reader.refused("a.vtk", RAMP.shape)


def test_cell_data_are_taken_at_the_centres(reader, tmp_path):
    writer = vtkIOXML.vtkXMLUnstructuredGridWriter()
    write_vtk(tmp_path / "a.vtu", writer, unstructured(ramp_image(on_cells=True)))
    assert np.array_equal(reader.read("a.vtu", RAMP.shape), RAMP)
    assert np.array_equal(reader.read("a.vtu", (18, 26)), np.kron(RAMP, np.ones((2, 2))))


def test_reads_exodus_files(reader, tmp_path):
    writer = vtkIOExodus.vtkExodusIIWriter(file_name=str(tmp_path / "a.e"))
    writer.SetInputData(triangles(ramp_image()))
    writer.Write()
    del writer  # which closes the file
    assert np.array_equal(reader.read("a.e", RAMP.shape, "u"), RAMP)
    reader.check_truncation("a.e", RAMP.shape, "u")
