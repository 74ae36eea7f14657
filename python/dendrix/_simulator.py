"""A Python function as a study's solver."""

import traceback
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from dendrix._inputs import Arrays, stack_fields

type Simulator = Callable[[dict[str, float], list[int]], Arrays]


def _stacked(result: Arrays, main: str, steps: int) -> dict[str, Any]:
    fields = dict(result) if isinstance(result, Mapping) else {main: result}
    for name, field in fields.items():
        if steps == 1 and np.shape(field)[:1] != (1,):  # a lone step needs no axis
            fields[name] = np.expand_dims(field, 0)
    return stack_fields(fields, main, None, steps)


def guarded(simulator: Simulator, main: str) -> Callable[[dict[str, float], list[int]], Any]:
    """What bindings/function_simulator.cc calls: it returns the fields, or why there are none."""

    def run(point: dict[str, float], steps: list[int]) -> Any:
        count = len(steps)  # the function may change the list
        try:
            return _stacked(simulator(point, steps), main, count)
        except Exception as error:
            reason = f"{type(error).__name__}: {error}. The solver said:\n{traceback.format_exc()}"
            return reason.encode(errors="replace").decode()

    return run
