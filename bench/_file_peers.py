"""How a Python user writes and reads a field in each format."""

import importlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pandas
import scipy.io
from matplotlib import colormaps
from numpy.typing import NDArray
from PIL import Image
from vtkmodules import vtkFiltersCore, vtkIOXML
from vtkmodules.vtkCommonDataModel import vtkImageData

numpy_support: Any = importlib.import_module("vtkmodules.util.numpy_support")  # has no types

type Array = NDArray[Any]


def write_h5(path: Path, phi: Array) -> None:
    with h5py.File(path, "w") as file:
        file["phi"] = phi


def write_csv(path: Path, phi: Array) -> None:
    exact = "%.9g" if phi.dtype == np.float32 else "%.17g"
    np.savetxt(path, phi.reshape(-1, phi.shape[-1]), exact, ",")


def write_nodes(path: Path, phi: Array) -> None:
    axes = zip("zyx"[-phi.ndim :], 0.03 * np.indices(phi.shape), strict=True)
    columns = {name: values.ravel() for name, values in axes} | {"phi": phi.ravel()}
    pandas.DataFrame(columns).to_csv(path, index=False, float_format="%.6g")


def write_vtk(path: Path, phi: Array) -> None:
    image = vtkImageData(dimensions=(*phi.shape[::-1], 1)[:3])
    values = numpy_support.numpy_to_vtk(phi.ravel())
    values.SetName("phi")
    image.GetPointData().AddArray(values)
    to_mesh: Any = vtkFiltersCore.vtkAppendFilter()
    writer = vtkIOXML.vtkXMLDataSetWriter(file_name=str(path), encode_appended_data=False)
    writer.SetCompressorTypeToNone()
    writer.SetInputData(to_mesh(image) if path.suffix == ".vtu" else image)
    writer.Write()


def write_picture(path: Path, phi: Array) -> None:
    """With a palette, which is quicker than `imsave`, and at the size that dendrix draws."""
    plane = phi[len(phi) // 2] if phi.ndim == 3 else phi
    image = Image.fromarray((255 * plane[::-1].clip(0, 1)).astype(np.uint8))
    image.putpalette(colormaps["viridis"](np.arange(256), bytes=True)[:, :3].tobytes())
    scale = 400 / max(image.size)
    if scale > 1 or path.suffix == ".gif":
        scale = int(scale) or scale
        image = image.resize((round(scale * image.width), round(scale * image.height)))
    image.save(path)


def read_h5(path: Path) -> Any:
    with h5py.File(path) as file:
        return file["phi"][()]


def read_vtk(path: Path) -> Any:
    reader = vtkIOXML.vtkXMLGenericDataObjectReader(file_name=str(path))
    reader.Update()
    return numpy_support.vtk_to_numpy(reader.GetOutput().GetPointData().GetArray("phi"))


def durably(write: Callable[[Path, Array], None], path: Path, phi: Array) -> None:
    """Waits for the disk, as dendrix does."""
    write(path, phi)
    with path.open() as file:
        os.fdatasync(file.fileno())


WRITERS: dict[str, Callable[[Path, Array], None]] = {
    "a.npy": np.save,
    "a.h5": write_h5,
    "a.csv": write_csv,
    "nodes.csv": write_nodes,
    "a.mat": lambda path, phi: scipy.io.savemat(path, {"phi": phi}),
    "a.vti": write_vtk,
    "a.vtu": write_vtk,
    "a.png": write_picture,
    "a.gif": write_picture,
}
READERS: dict[str, Callable[[Path], Any]] = {
    "a.npy": np.load,
    "a.h5": read_h5,
    "a.csv": lambda path: np.loadtxt(path, np.float32, delimiter=","),
    "nodes.csv": pandas.read_csv,
    "a.mat": lambda path: np.ascontiguousarray(scipy.io.loadmat(path)["phi"]),
    "a.vti": read_vtk,
    "a.vtu": read_vtk,
}
