"""The valid inputs that each fuzzer starts from, and the files that it works among."""

import io
import json
import re
import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from vtkmodules.vtkFiltersCore import vtkAppendFilter
from vtkmodules.vtkImagingCore import vtkRTAnalyticSource
from vtkmodules.vtkIOExodus import vtkExodusIIWriter

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
TINY = ["simulation.grid=[12, 10]", "simulation.steps=40", "simulation.refine=1"]
STUDY = [*TINY, "sampling.budget=3", "sampling.test=1", "surrogate.snapshots=[20]"]
MODELS = {
    "front": [],
    "xgboost": [],
    "vqc": ["surrogate.qubits=2", "surrogate.layers=1", "surrogate.iterations=2"],
    "cnn": ["surrogate.epochs=1", "surrogate.folds=2", "surrogate.passes=2"],
    "unet": ["surrogate.epochs=1", "surrogate.folds=2", "surrogate.width=4"],
}
POINTS = [
    "tau,j\n0.0003,4\n2e-4,6.0\n",
    '\ufeffA title\r\n;"Tau";KAPPA\r\n0;0,5;1,25\r\n;;\r\n1;1D-3;+2\r\n',
    "# a note\nUnnamed: 0\tT\tt\n0\t1\t2\n",
    "% tau j\n1 2\n",
]
TEXTS = [
    "\n0,0.5,1\n1,0.5,0\n",
    "\n# a title\n,0,1\n0,0.5,1\n1,1,0.25\n",
    '\n\ufeff"0,5";1\r\n1;1,25D-1\r\n',
    "u\nx y u v\n0 0 1 2\n1 0 3 4\n0 1 5 6\n1 1 7 8\n",
    "\nZ,Y,X,u\n" + "".join(f"{z},{y},{x},1\n" for z, y, x in np.ndindex(2, 2, 3)),
]
OVERRIDES = [
    "j=6\ntau=.0003\nsimulation.grid=[16, 12]\nseed=2\n--save=[0, 10]\n--checkpoint-every=700",
    "simulation={model='karma-rappel', grid=[8, 9, 10], noise=0.1}\n--save-every=300\nw0=1",
    "parameters={tau={min=1e-4, max=1e-3}}\nsimulation.seeds=[{position=[0.1, 0.2], radius=1}]",
]
PATTERNS = ["phi_{step:04d}.csv\nT=tau={tau:.2e}/{row}_{j:g}{study:>9}", "{run}{{x}}_{step}.h5"]
SETTINGS = [
    "[simulation]\ngrid = [16, 16, 16]\nsave = [5]\n[cost]\nwatts_per_core = 2",
    "[surrogate]\nmodel = 'vqc'\nfeatures = ['tau', 'phi@1000[+1,-2]']\nsector = 'paper'",
    "[surrogate]\nmodel = 'unet'\nepochs = 'auto'\nwidth = 8\n[sampling]\ntarget_r2 = 0.9",
    "[parameters]\nj = { min = 3, max = 8 }\ntau = { min = 1e-4, max = 1e-3, scale = 'log' }",
    "[simulation]\noutputs = ['c']\nvariables = { c = 'u[0]' }\ntemplates = { in = 'a.i' }\n"
    "grid = [9, 9]\nphase_range = [-1, 1]\n[parameters]\n'a b' = [1, 2]",
]
MESSAGES = [
    '{"settings": {}, "study_folder": "a", "point": {"j": 4}, "folder": "b", "steps": [1, 2]}',
    '{"failure": null, "error": "", "cpu_seconds": 1, "fields": '
    '[{"name": "phi", "step": 10, "grid": [3, 2, 1]}]}',
]


def command(folder: Path, words: str, settings: list[str]) -> None:
    overrides = [f"--set={setting}" for setting in settings]
    subprocess.check_output(["dendrix", *words.split(), *overrides], cwd=folder)


def describe(path: Path) -> dict[str, Any]:
    """An HDF5 file as put_archive() in stored.cc takes it."""
    datasets: dict[str, Any] = {}

    def add(name: str, item: Any) -> None:
        if not isinstance(item, h5py.Dataset):
            return
        if item.dtype == object:
            datasets[name] = {"json": json.loads(item[()])}
        elif item.dtype == np.uint8:
            datasets[name] = {"json_bytes": json.loads(item[()].tobytes())}
        else:
            values = np.nan_to_num(item[()]).ravel()[:4].tolist()
            datasets[name] = {str(item.dtype): {"shape": item.shape, "values": values}}

    with h5py.File(path) as file:
        file.visititems(add)
    return datasets


def study(folder: Path) -> Path:
    command(folder, "run -o study", [*STUDY, "surrogate.model=persistence"])
    return folder / "study"


def without_checksums(path: Path) -> str:
    """As the first release wrote it. With them, no changed file would get any further."""
    return re.sub(r'"checksum": "\w+",|,\s+"checksum": "\w+"(?!,)', "", path.read_text())


def manifests(folder: Path) -> list[str]:
    text = without_checksums(study(folder) / "study.json")
    (folder / "study" / "study.json.bak").unlink()
    return [text, text.replace("-0000", "-0001")]  # the second names runs that are yet to come


def models(folder: Path) -> list[str]:
    study(folder)
    seeds = []
    for model, settings in MODELS.items():
        copy = shutil.copytree(folder / "study", folder / model)
        command(folder, f"run -o {model}", [f"surrogate.model={model}", *settings])
        datasets = describe(copy / "model.h5")
        del datasets["held_out/scores"]["json"]["examples"][3:]  # `scores` has these to itself
        datasets["test/scores"]["json"] = {"runs": [], "assessments": [], "examples": []}
        unused = re.compile(r"test/example|held_out/example-[3-9]")
        seeds.append(json.dumps({key: datasets[key] for key in datasets if not unused.match(key)}))
    return seeds


def checkpoints(folder: Path) -> list[str]:
    seeds = []
    for settings in [], ["simulation.precision=double", "simulation.grid=[8, 8, 9]"]:
        command(folder, "simulate --checkpoint state.h5", [*TINY, *settings])
        seeds.append(json.dumps(describe(folder / "state.h5")))
    return seeds


def arrays(_: Path) -> list[bytes]:
    seeds = []
    for kind in "<f2", ">f4", "<f8", "<f16", "|u1", ">i4", "|b1":
        for variable, array in (b"\n", np.eye(2, 3)), (b"[-1]\n", np.ones((2, 3, 2), order="F")):
            file = io.BytesIO()
            np.save(file, array.astype(kind))
            seeds.append(variable + file.getvalue())
    return seeds


def meshes(folder: Path) -> list[bytes]:
    writer = vtkExodusIIWriter()
    writer.SetFileName(str(folder / "whole.e"))
    source = vtkRTAnalyticSource(whole_extent=(0, 2, 0, 2, 0, 0))
    mesh = vtkAppendFilter()
    mesh.SetInputConnection(source.GetOutputPort())
    writer.SetInputConnection(mesh.GetOutputPort())
    writer.Write()
    del writer  # which closes the file
    return [b"a seed"]


SEEDS: dict[str, Callable[[Path], Sequence[str | bytes]]] = {
    "points": lambda _: POINTS,
    "text": lambda _: TEXTS,
    "npy": arrays,
    "exodus": meshes,
    "selection": lambda _: ["phi[2]", "/u[-1, 0]", "run/T [K]", "deep[0,1,-2]", "none", "[0]"],
    "settings": lambda _: [*SETTINGS, *(path.read_text() for path in EXAMPLES.rglob("*.toml"))],
    "overrides": lambda _: OVERRIDES,
    "patterns": lambda _: PATTERNS,
    "manifest": manifests,
    "ledger": lambda folder: [without_checksums(study(folder) / "ledger.json")],
    "run": lambda folder: [json.dumps(describe(study(folder) / "runs/test-00001.h5"))],
    "scores": lambda folder: [json.dumps(describe(study(folder) / "model.h5"))],
    "model": models,
    "checkpoint": checkpoints,
    "messages": lambda _: MESSAGES,
}


def prepare(name: str, folder: Path) -> None:
    """Makes `folder`, with the seeds in its corpus/."""
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "import").mkdir(parents=True)
    (folder / "import" / "phi_0010.csv").touch()
    seeds = SEEDS[name](folder)
    (folder / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        content = seed.encode() if isinstance(seed, str) else seed
        (folder / "corpus" / f"seed-{number}").write_bytes(content)
