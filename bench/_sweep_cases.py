"""The cases of the sweep. Each group may first make what it needs, in the current folder."""

import json
import math
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from _common import DENDRIX, measure

type Keys = dict[str, Any]

NETWORKS = ("cnn", "cnn-pretrained", "unet")
MODELS = ("persistence", "front", "xgboost", "vqc", *NETWORKS)
GRIDS = ([37, 53], [1500, 700], [96, 96, 96])


@dataclass(frozen=True)
class Case:
    """One piece of work, as the command and as Python ask for it. Both are given `settings`."""

    name: str
    command: str  # the words after `dendrix`
    call: str  # a Python expression, in which `keys` holds the settings
    count: float = 1
    unit: str = ""  # what `count` counts
    settings: Keys = field(default_factory=dict)
    copy_of: str | None = None  # a study that the case changes: it gets a copy, named `work`


def command_line(words: str, settings: Keys) -> list[object]:
    overrides = (f"--set={key}={json.dumps(value)}" for key, value in settings.items())
    return [DENDRIX, *words.split(), *overrides, "--json"]


def prepare(words: str, settings: Keys | None = None) -> Any:
    return json.loads(measure(*command_line(words, settings or {})).output)


def simulation(**keys: object) -> Keys:
    return {f"simulation.{key}": value for key, value in keys.items()}


def size(grid: list[int]) -> str:
    return "×".join(map(str, grid))


def points(count: int) -> str:
    return "1 point" if count == 1 else f"{count:,} points"


def points_table(count: int) -> str:
    prepare(f"design -n {count} -o {count}.csv", {"sampling.design": "random", "seed": 2})
    return f"{count}.csv"


def made_up_runs(runs: int, parameters: int) -> str:
    folder = f"runs-{runs}-{parameters}"
    if not Path(folder).exists():
        script = Path(__file__).with_name("_sweep_runs.py")
        measure(sys.executable, script, folder, runs, parameters)
    return folder


def solver() -> Iterator[Case]:
    def solving(name: str, grid: list[int], steps: int, **keys: Any) -> Case:
        parameters = {"j": keys.pop("j", 4)}
        settings = parameters | simulation(grid=grid, refine=1, symmetry="off", **keys)
        substeps = prepare("simulate -o out.npy --save 1", settings)["substeps"]
        return Case(
            f"`simulate` {size(grid)}, {steps:,} steps{name}",
            "simulate -o out.npy",
            "dendrix.simulate(**keys)",
            math.prod(grid) * steps * substeps,
            "cell update",
            settings | simulation(steps=steps),
        )

    for grid in ([37, 53], [100, 100]):
        yield solving("", grid, 40_000)
    for grid, steps in (([1500, 700], 2000), ([4700, 2200], 2000), ([96] * 3, 400)):
        yield solving("", grid, steps)
    yield solving("", [207] * 3, 400)
    for folds in (4, 3, 5, 8):
        yield solving(f", j = {folds}", [300, 300], 6000, j=folds)
    variants: dict[str, Keys] = {
        "double": {"precision": "double"},
        "noise": {"noise": 0.01},
        "no-flux": {"boundary": "no-flux"},
        "`biner`": {"scheme": "biner"},
        "`karma-rappel`": {"model": "karma-rappel"},
    }
    for name, keys in variants.items():
        yield solving(f", {name}", [300, 300], 6000, **keys)
    for count in (1, 100, 10_000):
        table = points_table(count)
        yield Case(
            f"`simulate` 37×53, 400 steps, {points(count)}",
            f"simulate --points {table} -o out.h5",
            f"dendrix.simulate('{table}', **keys)",
            count,
            "point",
            simulation(grid=[37, 53], steps=400, refine=1),
        )


def formats() -> Iterator[Case]:
    """The field is a crystal among warm melt, read from a checkpoint so that no step is timed."""
    for grid in GRIDS[1:]:
        seeds = [{"position": [0.03 * n * share for n in grid]} for share in (0.2, 0.5, 0.8)]
        Path("seeds.toml").write_text(
            "simulation.seeds = " + json.dumps(seeds).replace('"position":', "position =")
        )
        steps = 4000 if len(grid) == 2 else 600
        grown = simulation(grid=grid, steps=steps, refine=1)
        prepare("simulate seeds.toml --checkpoint state.h5", grown)
        for ending in ("h5", "npy", "csv", "vti", "png", "gif"):
            yield Case(
                f"Write {size(grid)} as `.{ending}`",
                f"simulate --restart state.h5 --save {steps} -o field.{ending}",
                f"dendrix.simulate(restart='state.h5', save={steps}, output='field.{ending}', "
                "**keys)",
                math.prod(grid),
                "cell",
            )
        script = (
            "import numpy, scipy.io; phi = numpy.load('field.npy')[0];"
            "scipy.io.savemat('field.mat', {'phi': phi})"
        )
        measure(sys.executable, "-c", script)
        for ending in ("h5", "npy", "csv", "vti", "mat"):
            yield Case(
                f"Read {size(grid)} from `.{ending}`",
                f"simulate --initial field.{ending} --save 0 -o out.npy",
                f"dendrix.simulate(initial='field.{ending}', save=0, **keys)",
                math.prod(grid),
                "cell",
                simulation(grid=grid, refine=1),
            )


def designs() -> Iterator[Case]:
    for parameters in (2, 30):
        box = Path(f"box-{parameters}.toml")
        ranges = (f"parameters.p{index} = {{ min = 0, max = 1 }}" for index in range(parameters))
        box.write_text("\n".join(['simulation.model = "external"', *ranges]))
        for method, counts in {
            "anneal": (100, 10_000),
            "pso": (100, 1000),
            "random": (10_000,),
        }.items():
            for count in counts:
                yield Case(
                    f"`design`, `{method}`, {parameters} parameters, {count:,} points",
                    f"design {box} -n {count} -o out.csv",
                    f"dendrix.design({count}, file='{box}', **keys)",
                    count,
                    "point",
                    {"sampling.design": method},
                )


def studies() -> Iterator[Case]:
    for runs, parameters in ((10, 2), (140, 2), (1400, 2), (140, 30), (1400, 30)):
        folder = made_up_runs(runs, parameters)
        table, files = f"{folder}/points.csv", folder + "/{row}_{step}.npy"
        label, study = f"{runs:,} runs, {parameters} parameters", f"study-{runs}-{parameters}"
        importing = f"import --points {table} --files {files} -o "
        adding = f"Study('work').add('{table}', files='{files}')"
        yield Case(f"`import`, {label}", importing + "work", adding, runs, "run")
        prepare(importing + study)
        yield Case(f"`run`, {label}", "run -o work", "Study('work').run()", runs, "run", {}, study)
        shutil.rmtree(study)
        Path("work").rename(study)  # as that case left it: trained
        if runs == 140:
            continue
        for job in ("info", "evaluate", "report"):
            call = f"Study('{study}').{job}()"
            yield Case(f"`{job}`, {label}", f"{job} {study}", call, runs, "run")
        for count in (100, 10_000) if runs > 10 else (1,):
            command, call = f"suggest work -n {count} -o out.csv", f"Study('work').suggest({count})"
            name = f"`suggest` {count:,}, {label}"
            yield Case(name, command, call, count, "point", {}, study)


def fixed_design(runs: int, model: str) -> Keys:
    sizes = {"initial": runs, "budget": runs, "test": 4, "design": "random"}
    brief = {"surrogate.epochs": 1, "surrogate.passes": 10} if model in NETWORKS else {}
    return {f"sampling.{key}": n for key, n in sizes.items()} | {"surrogate.model": model} | brief


def training(name: str, study: str, runs: int, model: str, cells: int = 1) -> Case:
    unit = "run" if cells == 1 else "cell of a run"
    settings = fixed_design(runs, model)
    call = "Study('work').run(**keys)"
    return Case(
        f"`run`, `{model}`, {name}", "run -o work", call, runs * cells, unit, settings, study
    )


def predicting(name: str, study: str, count: int) -> Case:
    table = points_table(count)
    command = f"predict {study} --points {table} -o out.h5"
    return Case(
        f"`predict`, {name}", command, f"Study('{study}').predict('{table}')", count, "point"
    )


def models() -> Iterator[Case]:
    """The runs exist already, so that `run` only trains and scores."""
    problem = simulation(grid=[37, 53], steps=800, refine=1, save=[600, 700])
    for runs in (10, 140, 1400):
        prepare(f"run -o runs-{runs}", problem | fixed_design(runs, "persistence"))
    for model in MODELS:
        for runs in (10, 140, 1400):
            yield training(f"37×53, {runs:,} runs", f"runs-{runs}", runs, model)
        prepare("run -o runs-10", fixed_design(10, model))
        yield predicting(f"`{model}`, 37×53, 100 points", "runs-10", 100)


def large_grids() -> Iterator[Case]:
    for grid, steps in zip(GRIDS[1:], (1600, 240), strict=True):
        study = f"grid-{len(grid)}"
        cubic = {"j": 4, "theta0": 0} if len(grid) == 3 else {}
        problem = simulation(grid=grid, steps=steps, refine=1) | cubic
        prepare(f"run -o {study}", problem | fixed_design(10, "persistence"))
        for model in ("front", "xgboost"):
            yield training(f"{size(grid)}, 10 runs", study, 10, model, math.prod(grid))


def questions() -> Iterator[Case]:
    """Asked of `front` from parameters alone, so that no solver is timed but that of `match`."""
    problem = simulation(grid=[37, 53], steps=800, refine=1)
    problem["surrogate.snapshots"] = []
    prepare("run -o alone", problem | fixed_design(140, "front"))
    for count in (1, 100, 10_000):
        yield predicting(f"`front` from parameters, 37×53, {points(count)}", "alone", count)
    for samples in (128, 1024):
        yield Case(
            f"`sensitivity`, 37×53, {samples:,} samples",
            f"sensitivity alone -n {samples}",
            f"Study('alone').sensitivity({samples})",
            samples,
            "sample",
        )
    prepare("simulate alone/settings.toml -o target.npy")
    call = "Study('alone').match('target.npy')"
    yield Case("`match`, 37×53", "match alone --target target.npy", call)


GROUPS = (solver, formats, designs, studies, models, large_grids, questions)
