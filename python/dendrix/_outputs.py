"""The fields that `simulate` and `Study.predict` return."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from dendrix._fields import Fields
from dendrix._results import Table, with_interval

if TYPE_CHECKING:
    import pandas


class Simulation(Fields):
    """What `simulate` returns.

    Attributes:
        phi, temperature: `[snapshot, y, x]`. φ is 0 in the liquid and 1 in the solid.
        step: The step of each snapshot.
        substeps, refine: What the solver used for each point.
        shapes: With `shapes=True`, the crystal's measures: a row for each point and step.
    """

    temperature: NDArray[np.floating[Any]]
    step: NDArray[np.int32]
    substeps: NDArray[np.int32]
    refine: NDArray[np.int32]

    def __init__(
        self,
        arrays: dict[str, NDArray[Any]],
        summary: dict[str, Any],
        shapes: dict[str, NDArray[Any]],
    ) -> None:
        super().__init__(arrays, summary)
        rows = zip(*(column.tolist() for column in shapes.values()), strict=True)
        self.shapes = Table(dict(zip(shapes, row, strict=True)) for row in rows)


class Prediction(Fields):
    """What `Study.predict` returns.

    Attributes:
        phi, spread: `[y, x]`: the predicted field, and its standard deviation.
        solid_fraction: Low, best and high of a 90% interval. The other shape measures are alike.
        expected_error: Of φ, root mean square.
        outside: Whether the point is outside the box that the model was trained on.
        solved: Whether the solver finished the run, because of `tolerance`.
    """

    spread: NDArray[np.float32]
    solid_fraction: NDArray[np.float64]
    expected_error: NDArray[np.float64]
    outside: NDArray[np.int32]
    solved: NDArray[np.int32]

    def to_dataframe(self) -> "pandas.DataFrame":
        """A row for each point: its parameters, and each measure with its interval."""
        return self._rows().to_dataframe()

    def _rows(self) -> Table:
        rows = Table()
        for prediction in self.summary["predictions"]:
            row: dict[str, Any] = {}
            for name, value in prediction.items():
                if name == "parameters":
                    row |= value
                elif name == "outside":
                    row[name] = bool(value)
                elif isinstance(value, list):
                    row |= with_interval(name, value)
                else:
                    row[name] = value
            rows.append(row)
        return rows
