"""`dendrix simulate`."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import ArrayLike

from dendrix._call import call, core
from dendrix._inputs import Points, choose_points, field_or_path
from dendrix._outputs import Simulation
from dendrix._settings import PathLike, overrides_of, path_of


def simulate(
    points: Points | None = None,
    *,
    file: PathLike | None = None,
    save: int | Sequence[int] | ArrayLike | None = None,
    save_every: int | None = None,
    shapes: bool | PathLike = False,
    check_grid: bool = False,
    initial: ArrayLike | PathLike | None = None,
    initial_temperature: ArrayLike | PathLike | None = None,
    initial_range: tuple[float, float] | None = None,
    initial_variable: str | None = None,
    initial_temperature_variable: str | None = None,
    checkpoint: PathLike | None = None,
    checkpoint_every: int | None = None,
    restart: PathLike | None = None,
    output: PathLike | None = None,
    output_fields: str | Sequence[str] | None = None,
    threads: int | None = None,
    progress: bool = True,
    **settings: Any,
) -> Simulation:
    """Runs the solver: `simulate(tau=3e-4, j=6, steps=1000).phi` is `[snapshot, y, x]`.

    Args:
        points: A dict for one point. For several, which run in parallel and give each array a
            leading axis: a list of dicts, a dict of columns, a DataFrame or a table's path.
        file: A study file to take the settings from.
        save: The steps to keep; by default, the last.
        save_every: Keep the first step, the last, and each multiple of this.
        shapes: Measure the crystal as it grows, into `shapes`. A path also writes them as CSV.
        check_grid: Run again on a grid twice as fine, into `summary["grid_check"]`.
        initial, initial_temperature: Fields to start from in place of the seeds: arrays or files.
        initial_range: The values of `initial` for liquid and solid, such as `(-1, 1)`.
        initial_variable, initial_temperature_variable: Which of a file's variables to read.
        checkpoint: A file for the solver's state at the last step, and each `checkpoint_every`.
        restart: A checkpoint to go on from.
        output: Stream the fields to this file, and keep none in memory.
        output_fields: The fields to write there; by default, what suits the format.
        threads: By default, every core. The result does not depend on it.
        progress: Show on standard error how a long run goes.
        **settings: Parameters such as `tau`, keys of [simulation] such as `grid`, and `seed`.
    """
    overrides = overrides_of(settings)
    rows = choose_points(points, overrides)
    arrays, summary, measures = call(
        core.simulate,
        progress,
        file=path_of("file", file),
        overrides=overrides,
        points=rows,
        save=save,
        save_every=save_every,
        shapes=shapes,
        check_grid=check_grid,
        initial=field_or_path("initial", initial),
        initial_temperature=field_or_path("initial_temperature", initial_temperature),
        initial_range=initial_range,
        initial_variable=initial_variable,
        initial_temperature_variable=initial_temperature_variable,
        checkpoint=checkpoint,
        checkpoint_every=checkpoint_every,
        restart=restart,
        output=output,
        output_fields=output_fields,
        threads=threads,
    )
    return Simulation(arrays, summary, measures)
