"""Runs that are already in memory."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from dendrix._call import call, core
from dendrix._fields import Fields
from dendrix._inputs import Arrays, Points, rows_of, stack_fields
from dendrix._settings import main_field


def runs_in_memory(
    points: Points | None,
    fields: Arrays | Fields,
    steps: int | Sequence[int],
    settings: Mapping[str, Any],
) -> tuple[Points, dict[str, Any]]:
    """Returns their points, and the `fields` and `steps` arguments of a job.

    A `Simulation` knows its own steps, and its points if none are given.
    """
    if isinstance(fields, Fields):
        points = fields.parameters if points is None else points
        fields, steps = fields.fields, fields["step"].tolist()
    rows, is_lone = rows_of({} if points is None else points)
    if isinstance(rows, str):
        rows = list(call(core.read_points, points=rows, names=list(settings["parameters"])))
    listed = np.ravel(steps).tolist()
    if len(set(listed)) < len(listed):
        raise ValueError(f"steps = {listed}: must be given once each")
    stacked = stack_fields(
        fields,
        main_field(settings),
        None if is_lone else len(rows),
        len(listed) if np.ndim(steps) else None,
    )
    return rows[0] if is_lone else rows, {"fields": stacked, "steps": listed}
