"""Results that are plain lists and dicts, and show well in a notebook."""

import base64
import html
import pprint
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from dendrix._call import core, optional

if TYPE_CHECKING:
    import pandas

_ROWS_SHOWN = 20


def html_table(rows: Iterable[Mapping[str, Any]]) -> str:
    def cell(value: Any) -> str:
        return f"{value:.5g}" if isinstance(value, float) else html.escape(str(value))

    lines: list[str] = []
    for row in rows:
        if not lines:
            lines.append("".join(f"<th>{cell(name)}</th>" for name in row))
        lines.append("".join(f"<td>{cell(value)}</td>" for value in row.values()))
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def html_picture(png: bytes, description: str) -> str:
    source = "data:image/png;base64," + base64.b64encode(png).decode()
    return f'<img alt="{html.escape(description)}" style="max-width:100%" src="{source}">'


def with_interval(name: str, interval: Iterable[float]) -> dict[str, float]:
    low, best, high = interval
    return {name: best, f"{name}_low": low, f"{name}_high": high}


class Table(list[dict[str, Any]]):
    """A list with a dict for each row. A table of points can be given wherever points are."""

    def to_dataframe(self) -> "pandas.DataFrame":
        """The same rows, in pandas."""
        return optional("pandas", "to_dataframe()").DataFrame(list(self))

    def _repr_html_(self) -> str:
        shown = f"The first {_ROWS_SHOWN} of " if len(self) > _ROWS_SHOWN else ""
        return f"{html_table(self[:_ROWS_SHOWN])}<p>{shown}{len(self)} rows</p>"


class Summary(dict[str, Any]):
    """What the command prints with `--json`. Its keys are attributes too: `summary.r2`."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"the summary has no {name!r}, only {', '.join(self)}")
        return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        if "ledger" in self and "failures" in self:  # of a study
            return str(core.describe_study(self)).rstrip()
        return pprint.pformat(dict(self), sort_dicts=False)

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"
