"""Points and fields, from the forms that users hold them in to the one that the library takes."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from dendrix._settings import PathLike

if TYPE_CHECKING:
    import pandas

type Points = Mapping[str, Any] | Iterable[Mapping[str, Any]] | pandas.DataFrame | PathLike
type Arrays = ArrayLike | Mapping[str, ArrayLike]

_FORMS = "a dict, a list of dicts, a DataFrame or the path of a table"


def rows_of(points: Points) -> tuple[list[dict[str, Any]] | str, bool]:
    """The rows or a table's path, and whether it is a lone point, whose arrays have no axis."""
    given: Any = points
    if isinstance(given, str | os.PathLike):
        return os.fspath(given), False
    if names := getattr(getattr(given, "dtype", None), "names", None):  # a structured array
        given = {name: given[name] for name in names}
    if hasattr(given, "items"):
        return _rows_of_columns(list(given.items()))
    if not isinstance(given, Iterable):
        raise TypeError(f"points must be {_FORMS}, not {type(given).__name__}")
    rows = list(given)
    for row in rows:
        if not hasattr(row, "items"):
            raise TypeError(f"points must be {_FORMS}, and one is of type {type(row).__name__}")
    return [dict(row.items()) for row in rows], False


def _rows_of_columns(items: Sequence[tuple[Any, Any]]) -> tuple[list[dict[str, Any]], bool]:
    columns = {name: np.asarray(column).tolist() for name, column in items}
    if len(columns) < len(items):
        raise ValueError(f"the points have a name twice: {[name for name, _ in items]}")
    lengths = {name: len(column) for name, column in columns.items() if isinstance(column, list)}
    if not lengths:
        return [columns], True
    if len(set(lengths.values())) > 1:
        raise ValueError(f"the points' columns must be of one length, not {lengths}")
    rows = [
        {name: column[row] if name in lengths else column for name, column in columns.items()}
        for row in range(max(lengths.values()))
    ]
    return rows, False


def choose_points(points: Points | None, overrides: dict[str, Any]) -> Any:
    """The rows for `simulate` or `predict`. A lone point goes into the overrides instead."""
    if points is None:
        return None
    rows, is_lone = rows_of(points)
    if not is_lone or isinstance(rows, str):
        return rows
    for name, value in rows[0].items():
        if name in overrides:
            raise ValueError(f"{name} is given both by the points and by itself: leave out one")
        overrides[f"parameters.{name}"] = value
    return None


def real_array(name: str, values: ArrayLike, dtype: DTypeLike) -> NDArray[Any]:
    """In C order. It is copied only if it has another layout or type."""
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked values: fill them first")
    array = np.asarray(values)
    if array.dtype.kind not in "fiub":
        raise TypeError(f"{name} must be an array of real numbers, not of {array.dtype}")
    with np.errstate(over="ignore"):  # the library refuses what overflows
        return np.require(array, dtype, ("C_CONTIGUOUS", "ALIGNED"))


def field_or_path(name: str, field: ArrayLike | PathLike | None) -> Any:
    if field is None or isinstance(field, str | os.PathLike):
        return field
    return real_array(name, field, np.float64)


def stack_fields(
    fields: Arrays, main: str, rows: int | None, steps: int | None
) -> dict[str, NDArray[np.float32]]:
    """Each field as [row, step, y, x]. `rows` or `steps` is None if the arrays lack that axis."""
    named = fields if isinstance(fields, Mapping) else {main: fields}
    axes = {name: size for name, size in (("points", rows), ("steps", steps)) if size is not None}
    leading = tuple(axes.values())
    stacked = {}
    for name, values in named.items():
        array = real_array(name, values, np.float32)
        grid = array.shape[len(leading) :]
        if array.shape[: len(leading)] != leading or len(grid) not in (2, 3):
            wanted = "".join(f"{size} {axis}, " for axis, size in axes.items())
            raise ValueError(f"{name} has shape {array.shape}: must be [{wanted}(z,) y, x]")
        stacked[name] = array.reshape(
            1 if rows is None else rows, 1 if steps is None else steps, *grid
        )
    return stacked
