"""Files from other solvers read as their own libraries read them."""

import h5py
import numpy as np
import pytest
import scipy.io
from vtkmodules import vtkIOLegacy, vtkIOXML
from vtkmodules.util.numpy_support import vtk_to_numpy


@pytest.fixture
def formats(shared):
    return shared / "data" / "formats"


def output_of(vtk_reader, path):
    vtk_reader.SetFileName(str(path))
    vtk_reader.Update()
    return vtk_reader.GetOutput()


def check(reader, path, variable, expected):
    found = reader.read(path, expected.shape, variable, range=(-2, 2))
    np.testing.assert_allclose(4 * found - 2, expected, atol=1e-12, rtol=0)


def test_matlab(reader, formats):
    path = formats / "allen-cahn.mat"
    check(reader, path, "", scipy.io.loadmat(path)["uu"])


def test_hdf5_node_and_cell_fields(reader, formats):
    with h5py.File(formats / "marlin.h5") as file:
        for name in ("c.10", "mu.3"):
            check(reader, file.filename, name, file[name][()])


def test_legacy_vtk(reader, formats):
    path = formats / "microsim-1000.vtk"
    data = output_of(vtkIOLegacy.vtkDataSetReader(read_all_scalars=True), path)
    for name in ("alpha", "beta", "Mu_Al"):
        check(
            reader, path, name, vtk_to_numpy(data.GetPointData().GetArray(name)).reshape(100, 100)
        )
    reader.check_truncation(path, (100, 100), "alpha")


def test_cell_data_in_3d(reader, formats):
    path = formats / "chombo3d.vti"
    data = output_of(vtkIOXML.vtkXMLImageDataReader(), path)
    check(reader, path, "", vtk_to_numpy(data.GetCellData().GetArray("phi")).reshape(8, 8, 8))


@pytest.mark.parametrize("name", ["prisms-020000.vtu", "prisms-040000.vtu"])
def test_an_adaptive_mesh_keeps_its_nodal_values(reader, formats, name):
    mesh = output_of(vtkIOXML.vtkXMLUnstructuredGridReader(), formats / name)
    x, y, _ = np.rint(vtk_to_numpy(mesh.GetPoints().GetData()) * 256 / 100).astype(int).T
    found = reader.read(formats / name, (769, 257), "phi", range=(-1, 1))
    expected = vtk_to_numpy(mesh.GetPointData().GetArray("phi"))
    np.testing.assert_allclose(2 * found[y, x] - 1, expected, atol=1e-12)


def test_exodus_times_nodes_and_cells(reader, formats):
    path = formats / "marlin.e"
    with scipy.io.netcdf_file(path, mmap=False) as file:
        values = {name: variable.data for name, variable in file.variables.items()}
    x, y = (np.rint(values[f"coord{axis}"] / 0.15).astype(int) for axis in "xy")
    corners = values["connect1"] - 1
    nodal, by_cell = np.empty((11, 21, 21)), np.empty((11, 20, 20))
    nodal[:, y, x] = values["vals_nod_var1"]
    by_cell[:, y[corners].min(1), x[corners].min(1)] = values["vals_elem_var1eb1"]
    check(reader, path, "c", nodal[-1])
    check(reader, path, "c[2]", nodal[2])
    check(reader, path, "mu", by_cell[-1])
    reader.check_truncation(path, (21, 21), "c")
