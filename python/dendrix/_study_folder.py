"""A study's folder: the settings that wait to go into it, and what it holds."""

import html
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dendrix._call import call, core, optional
from dendrix._fields import Fields
from dendrix._results import Summary, Table, html_picture
from dendrix._settings import PathLike, overrides_of
from dendrix._simulator import Simulator

if TYPE_CHECKING:
    import pandas
    from matplotlib.axes import Axes

_SETTINGS_FILE = "settings.toml"
_PICTURE = "prediction.png"


class StudyFolder:
    """The part of `Study` that only looks."""

    def __init__(
        self,
        folder: PathLike,
        file: PathLike | None = None,
        *,
        simulator: Simulator | None = None,
        threads: int | None = None,
        progress: bool = True,
        **settings: Any,
    ) -> None:
        self.folder = Path(folder).absolute()
        if self.folder.suffix.lower() == ".toml" or self.folder.is_file():
            raise ValueError(
                f"{folder} is no folder. A study file comes second: Study(folder, file)"
            )
        if simulator is not None and not callable(simulator):
            raise TypeError(f"simulator must be a function, not {type(simulator).__name__}")
        self.simulator = simulator
        self.threads = threads
        self.progress = progress
        # What the folder does not hold yet.
        self._file = None if file is None else Path(file).absolute()
        self._overrides = {} if simulator is None else {"simulation.model": "external"}
        self._overrides |= overrides_of(settings)
        self._settings({})  # refuses bad ones now

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting, as in a study file."""
        return self._settings({})

    @property
    def runs(self) -> Table:
        """A row for each point: its name, state and parameters, and its error if it was scored."""
        return Table(self._call(core.runs))

    def load(self, run: str | Sequence[str]) -> Fields:
        """The stored fields of a finished run, by its name in `runs`.

        Several names give each array a leading axis, and are much quicker than a call for each.
        """
        arrays, settings = self._call(core.load, run=run)
        return Fields(arrays, {"run": run, "settings": settings})

    def info(self) -> Summary:
        """The study's state and scores as they stand."""
        return Summary(self._call(core.info))

    def to_dataframe(self) -> "pandas.DataFrame":
        """`runs`, in pandas."""
        return self.runs.to_dataframe()

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Shows the model's best, median and worst predictions with Matplotlib."""
        if not (self.folder / _PICTURE).exists():
            raise ValueError(f"{self.folder} has no model yet: run() trains one")
        picture = optional("matplotlib.image", "plot()").imread(self.folder / _PICTURE)
        axes: Axes = ax or optional("matplotlib.pyplot", "plot()").subplots(figsize=(12, 9))[1]
        axes.imshow(picture)
        axes.set_axis_off()
        return axes

    def __repr__(self) -> str:
        return f"dendrix.Study({str(self.folder)!r})"

    def _repr_html_(self) -> str:
        if not (self.folder / _SETTINGS_FILE).exists():
            return f"<p><code>{html.escape(repr(self))}</code> has not been run yet.</p>"
        page = self.info()._repr_html_()
        if (picture := self.folder / _PICTURE).exists():
            page += html_picture(picture.read_bytes(), "The best, median and worst predictions")
        return page

    def _call(self, job: Callable[..., Any], **arguments: Any) -> Any:
        return call(job, self.progress, folder=self.folder, threads=self.threads, **arguments)

    def _source(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """The library applies overrides in order, so those of one call come last."""
        return {"file": self._file, "overrides": [self._overrides, overrides_of(changes)]}

    def _settings(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        return dict(self._call(core.settings, **self._source(changes)))

    def _change(self, job: Callable[..., Any], changes: Mapping[str, Any], **arguments: Any) -> Any:
        result = self._call(job, **self._source(changes), **arguments)
        self._file, self._overrides = None, {}
        return result
