"""The commands that work on a study's folder."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from dendrix._analysis import Match, Sensitivity
from dendrix._call import core
from dendrix._fields import Fields
from dendrix._inputs import Arrays, Points, choose_points, field_or_path, rows_of
from dendrix._outputs import Prediction
from dendrix._results import Summary, Table
from dendrix._runs import runs_in_memory
from dendrix._settings import PathLike, main_field, overrides_of
from dendrix._simulator import guarded
from dendrix._study_folder import StudyFolder


class Study(StudyFolder):
    """A folder of runs and the model trained on them. The command can work on it too.

        study = Study("study", tau=(2e-4, 5e-4), j=[4, 6], budget=40)
        print(study.run().r2)
        study.predict(tau=4e-4).plot()

    Nothing is written before `run`, `suggest` or `add`. A study that exists keeps the settings that
    are not given anew.

    Args:
        folder: Where the study is, or will be.
        file: A study file (TOML). Keyword arguments override it.
        simulator: A function to use as the solver. It takes a point (a dict) and a list of steps,
            and returns the phase field as `[step, y, x]`, or a dict of such arrays with the names
            in `outputs`. If it raises, that run is marked as failed.
        threads: By default, every core. No result depends on it.
        progress: Show on standard error how long calls go.
        **settings: Sections of a study file as dicts, or by their bare names `seed`, `snapshots`
            and the keys of [simulation] and [sampling]. `surrogate="xgboost"` picks the model. Any
            other name is a parameter: a number is fixed, a list is a choice, and a pair
            `(min, max)` is a range. `parameters={...}` replaces the whole box.
    """

    def run(self, *, retry_failed: bool = False, **settings: Any) -> Summary:
        """Designs, simulates, trains, samples adaptively, and scores the model on fresh runs.

        After Ctrl-C, calling it again resumes. `settings` change the study: `run(budget=140)`
        extends it, and `run(surrogate="xgboost")` trains another model on the same runs.
        """
        simulator = self._simulator(settings)
        return Summary(
            self._change(core.run, settings, retry_failed=retry_failed, simulator=simulator)
        )

    def predict(
        self,
        points: Points | None = None,
        *,
        snapshots: Arrays | Fields | None = None,
        files: str | Sequence[str] | None = None,
        step: int | None = None,
        tolerance: float | None = None,
        output: PathLike | None = None,
        **parameters: Any,
    ) -> Prediction:
        """Predicts the final field and its uncertainty: `predict(tau=4e-4).phi` is `[y, x]`.

        Args:
            points: As for `simulate`. Several give each array a leading axis.
            snapshots: The early fields, if the solver is not to make them: `[(point,) step, y, x]`
                at the steps of `surrogate.snapshots`, a dict of such arrays, or a `Simulation`.
            files: The same from files, by patterns such as `"new/phi_{step}.csv"`.
            step: The step to predict, for a model that can give any.
            tolerance: The solver finishes each run whose expected error of φ is above this.
            output: Stream the fields to this file, and keep none in memory.
            **parameters: Values that hold for every point, and `simulation={...}`.
        """
        arguments: dict[str, Any] = {"files": files, "simulator": self._simulator({})}
        if snapshots is not None:
            settings = self.settings
            steps = settings["surrogate"]["snapshots"]
            points, runs = runs_in_memory(points, snapshots, steps, settings)
            arguments |= runs
        arguments["points"] = choose_points(points, parameters)
        arguments |= {"step": step, "tolerance": tolerance, "output": output}
        return Prediction(*self._call(core.predict, overrides=parameters, **arguments))

    def evaluate(self) -> Summary:
        """Scores the model on runs that it never saw, beside persistence."""
        return Summary(self._call(core.evaluate))

    def cross_validate(
        self, cv: int | str = 5, *, picks: int | None = None, **settings: Any
    ) -> Summary:
        """Trains anew on each split of the training runs, and scores both sides.

        `cv` is a number of folds, "runs" to leave out each in turn, or "pairs" to train on two,
        `picks` times. Settings, such as another surrogate, last for this call only.
        """
        overrides = overrides_of(settings)
        return Summary(self._call(core.cross_validate, cv=cv, picks=picks, overrides=overrides))

    def export(
        self,
        output: PathLike,
        *,
        angles: bool = False,
        table: PathLike | None = None,
        run: str | None = None,
    ) -> Summary:
        """Writes the circuit of a `vqc` study as OpenQASM 3, and one run's cells to `table`."""
        options = {"output": output, "angles": angles, "table": table, "run": run}
        return Summary(self._call(core.export_circuit, **options))

    def suggest(
        self,
        n: int = 1,
        *,
        output: PathLike | None = None,
        slurm: PathLike | None = None,
        **settings: Any,
    ) -> Table:
        """The points most worth running next, elsewhere, for `add` to take back.

        The study does not choose them again. `output` also writes them to a CSV file, and `slurm`
        a job-array script that runs them, whose runs `add()` collects.
        """
        return Table(self._change(core.suggest, settings, n=n, output=output, slurm=slurm))

    def add(
        self,
        points: Points | Fields | None = None,
        fields: Arrays | Fields | None = None,
        *,
        steps: int | Sequence[int] | None = None,
        files: str | Sequence[str] | None = None,
        skip_bad: bool = False,
        **settings: Any,
    ) -> Summary:
        """Adds runs that were made elsewhere, as `dendrix import` does. `run` then trains on them.

        Args:
            points: Their points, as for `simulate`; or a `Simulation`, which has its fields too.
            fields: The phase field as `[point, step, y, x]`, or a dict of such arrays by name. One
                point given as a dict has no axis for points.
            steps: The steps along that axis. If it is one number, or left out for the study's
                last step, the arrays have no such axis.
            files: Patterns such as `"runs/{row}/phi_{step}.csv"`, in place of `fields`.
            skip_bad: Record a bad run as failed and go on, where otherwise nothing is added.
        """
        given: Points | None
        given, fields = (None, points) if isinstance(points, Fields) else (points, fields)
        arguments: dict[str, Any] = {"steps": steps, "files": files, "skip_bad": skip_bad}
        if fields is not None:
            resolved = self._settings(settings)
            steps = resolved["simulation"]["steps"] if steps is None else steps
            given, runs = runs_in_memory(given, fields, steps, resolved)
            arguments |= runs
        rows = None if given is None else rows_of(given)[0]
        return Summary(self._change(core.import_runs, settings, points=rows, **arguments))

    def report(self, output: PathLike | None = None) -> Path:
        """Writes the study as one HTML page, by default report.html in its folder."""
        return Path(self._call(core.report, output=output))

    def sensitivity(
        self, samples: int | None = None, *, source: str = "auto", output: PathLike | None = None
    ) -> Sensitivity:
        """Which parameters matter to each shape measure: Sobol indices, with 90% intervals.

        Args:
            samples: Each costs two more runs than there are parameters that vary.
            source: "surrogate", "solver", or "auto": the model if it needs no snapshots.
            output: Also write the indices to this CSV file.
        """
        arguments = {"samples": samples, "source": source, "output": output}
        return Sensitivity(self._call(core.sensitivity, **arguments))

    def match(
        self,
        target: ArrayLike | PathLike | None = None,
        *,
        variable: str | None = None,
        candidates: int | None = None,
        output: PathLike | None = None,
        **measures: float,
    ) -> Match:
        """Finds parameters that grow a wanted crystal: `match(phi)`, or `match(arm_count=6)`.

        Args:
            target: A phase field on the study's grid: an array, or a file with that `variable`.
            candidates: The most to list.
            output: Also write their points to this CSV file.
            **measures: Wanted shape measures, in place of a target.
        """
        arguments = {"variable": variable, "candidates": candidates, "output": output}
        field = field_or_path("target", target)
        return Match(self._call(core.match, target=field, measures=measures, **arguments))

    def _simulator(self, changes: Mapping[str, Any]) -> Any:
        if self.simulator is None:
            return None
        return guarded(self.simulator, main_field(self._settings(changes)))
