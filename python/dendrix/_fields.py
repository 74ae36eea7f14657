"""Results that hold fields."""

import html
import json
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from dendrix._call import core, optional
from dendrix._results import Summary, Table, html_picture, html_table

if TYPE_CHECKING:
    import pandas
    import xarray
    from matplotlib.axes import Axes

_PARAMETER = "parameters/"
_BOUNDS = ("low", "best", "high")


class Fields:
    """Fields on a grid, with the names and shapes of the datasets in the command's .h5 files.

    Each array is an attribute, and an item: `result.phi` or `result["phi"]`. A field is
    `[point, snapshot, z, y, x]`, less the axes that it has no use for.

    Attributes:
        arrays: All of them by name, but for the parameters.
        parameters: Each parameter's value, or its array with one for each point.
        settings: What made them, as in a study file.
        summary: What the command prints with `--json`.
    """

    phi: NDArray[np.floating[Any]]

    def __init__(self, arrays: dict[str, NDArray[Any]], summary: dict[str, Any]) -> None:
        self.arrays = {
            name: array for name, array in arrays.items() if not name.startswith(_PARAMETER)
        }
        self.parameters: dict[str, Any] = {
            name.removeprefix(_PARAMETER): array if array.ndim else array.item()
            for name, array in arrays.items()
            if name.startswith(_PARAMETER)
        }
        self.summary = Summary(summary)
        self.settings: dict[str, Any] = summary["settings"]

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._held()[name]

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name.startswith("_") or name in ("arrays", "summary"):  # while it is being unpickled
            raise AttributeError(name)
        if name not in self._held(AttributeError):
            raise AttributeError(f"there is no array {name!r}, only {', '.join(self.arrays)}")
        return self.arrays[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.arrays]

    @property
    def fields(self) -> dict[str, NDArray[Any]]:
        """The arrays that lie on the grid. The first is the phase field."""
        shape = next(iter(self._held().values())).shape
        return {name: array for name, array in self.arrays.items() if array.shape == shape}

    @property
    def points(self) -> Table:
        """The parameters, with a row for each point."""
        columns = [np.ravel(column).tolist() for column in self.parameters.values()]
        rows = zip(*columns, strict=True)
        return Table(dict(zip(self.parameters, row, strict=True)) for row in rows)

    def to_xarray(self) -> "xarray.Dataset":
        """A labelled view of the same memory. Lengths are in the unit of `dx`."""
        axes = self._axes()
        points = tuple(axis for axis in axes if axis == "point")
        fields = self.fields
        variables = {
            name: (axes if name in fields else (*points, "bound")[: array.ndim], array)
            for name, array in self.arrays.items()
            if name != "step"
        }
        coordinates: dict[str, Any] = self._coordinates()
        if any("bound" in names for names, _ in variables.values()):
            coordinates["bound"] = list(_BOUNDS)
        if "step" in axes and "dt" in self.settings["simulation"]:
            coordinates["time"] = ("step", self["step"] * self.settings["simulation"]["dt"])
        for name, values in self.parameters.items():
            taken = name in variables or name in coordinates
            coordinates[f"parameter_{name}" if taken else name] = (points, values)
        dataset: xarray.Dataset = optional("xarray", "to_xarray()").Dataset(
            variables, coordinates, {"settings": json.dumps(self.settings)}
        )
        return dataset

    def to_dataframe(self) -> "pandas.DataFrame":
        """A column for each field, and a row for each point, step and node."""
        pandas = optional("pandas", "to_dataframe()")
        coordinates = self._coordinates()
        index = pandas.MultiIndex.from_product(coordinates.values(), names=list(coordinates))
        return pandas.DataFrame({name: array.ravel() for name, array in self.fields.items()}, index)

    def plot(
        self,
        field: str | None = None,
        *,
        point: int = 0,
        snapshot: int = -1,
        ax: "Axes | None" = None,
        **options: Any,
    ) -> "Axes":
        """Draws one field with Matplotlib: by default the phase field, and in 3D its middle slice.

        `options` go to `imshow`.
        """
        main = next(iter(self.fields))
        name = main if field is None else field
        if name not in self.fields:
            raise ValueError(f"field = {name!r}: must be one of {', '.join(self.fields)}")
        plane = self._plane(name, point, snapshot)
        axes: Axes = ax or optional("matplotlib.pyplot", "plot()").subplots()[1]
        dx = self.settings["simulation"]["dx"]
        extent = [(edge - 0.5) * dx for size in plane.shape[::-1] for edge in (0, size)]
        colours = {"vmin": 0, "vmax": 1} if name == main else {"cmap": "magma"}
        if "norm" in options:
            colours = {}
        defaults: dict[str, Any] = {"origin": "lower", "extent": extent, **colours}
        axes.figure.colorbar(axes.imshow(plane, **defaults | options), ax=axes)
        axes.set(xlabel="x", ylabel="y", title=self._title(name, snapshot))
        return axes

    def __repr__(self) -> str:
        kind = f"dendrix.{type(self).__name__}"
        if not self.arrays:
            return f"<{kind} in {self.summary['files'][0]}>"
        main = next(iter(self.fields.values()))
        shape = ", ".join(map("{}: {}".format, self._axes(), main.shape))
        return f"<{kind} of {', '.join(self.fields)} [{shape}], {main.dtype}>"

    def _repr_html_(self) -> str:
        text = f"<p><code>{html.escape(repr(self))}</code></p>"
        if not self.arrays:
            return text
        planes = {
            self._title(name, -1): np.ascontiguousarray(self._plane(name, 0, -1), np.float32)
            for name in self.fields
        }
        return text + html_table(self._rows()[:1]) + html_picture(core.picture(planes), repr(self))

    def _held(self, error: type[Exception] = ValueError) -> dict[str, NDArray[Any]]:
        if not self.arrays:
            raise error(f"the arrays went to {self.summary['files'][0]}, and are not in memory")
        return self.arrays

    def _rows(self) -> Table:
        return self.points

    def _axes(self) -> tuple[str, ...]:
        has_points = any(np.ndim(values) for values in self.parameters.values())
        leading = ("point",) * has_points + ("step",) * ("step" in self._held())
        rank = next(iter(self.arrays.values())).ndim - len(leading)
        return leading + ("z", "y", "x")[-rank:]

    def _coordinates(self) -> dict[str, NDArray[Any]]:
        sizes = zip(self._axes(), next(iter(self.arrays.values())).shape, strict=True)
        dx = self.settings["simulation"]["dx"]
        return {
            axis: self["step"] if axis == "step" else np.arange(size) * (dx if axis in "zyx" else 1)
            for axis, size in sizes
        }

    def _plane(self, name: str, point: int, snapshot: int) -> NDArray[Any]:
        plane = self[name]
        for axis in self._axes()[:-2]:
            plane = plane[{"point": point, "step": snapshot, "z": (len(plane) - 1) // 2}[axis]]
        return plane

    def _title(self, name: str, snapshot: int) -> str:
        step = self["step"][snapshot] if "step" in self.arrays else self.summary["step"]
        return f"{name}, step {step}"
