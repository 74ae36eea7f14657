"""What `Study.sensitivity` and `Study.match` return."""

from typing import TYPE_CHECKING

from dendrix._results import Summary, Table, with_interval

if TYPE_CHECKING:
    import pandas


class _TabularSummary(Summary):
    def to_dataframe(self) -> "pandas.DataFrame":
        """The results as one table."""
        return self._rows().to_dataframe()

    def _repr_html_(self) -> str:
        return self._rows()._repr_html_()

    def _rows(self) -> Table:
        raise NotImplementedError


class Sensitivity(_TabularSummary):
    """`indices[measure][parameter]` has `first_order` and `total`, each low, best and high."""

    def _rows(self) -> Table:
        return Table(
            {"measure": measure, "parameter": parameter}
            | with_interval("first_order", indices["first_order"])
            | with_interval("total", indices["total"])
            for measure, parameters in self["indices"].items()
            for parameter, indices in parameters.items()
        )


class Match(_TabularSummary):
    """`candidates`, best first; `confirmed` says whether the solver regrew them."""

    def _rows(self) -> Table:
        return Table(
            candidate["parameters"] | {k: v for k, v in candidate.items() if k != "parameters"}
            for candidate in self["candidates"]
        )
