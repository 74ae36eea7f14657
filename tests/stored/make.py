"""Makes the archive of stored studies that tests/test_stored.py opens.

    python tests/stored/make.py build/bin/dendrix tests/stored/format-N.tar.xz

Run it once for each new format, with the release that brings it. Never make an archive again: its
worth is that an older release wrote it.
"""

import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

TINY = {
    "simulation.grid": [13, 10],
    "simulation.steps": 48,
    "simulation.refine": 1,
    "sampling.design": "random",
    "sampling.initial": 4,
    "sampling.budget": 4,
    "sampling.test": 2,
    "surrogate.snapshots": [16, 28],
}
NETWORK = {"surrogate.epochs": 12, "surrogate.folds": 2, "surrogate.batch": 2}
STUDIES = {
    "front": {"sampling.budget": 8},
    "front-alone": {"sampling.budget": 8, "surrogate.snapshots": []},
    "front-3d": {"simulation.grid": [8, 8, 8], "simulation.boundary": "no-flux"},
    "xgboost": {"surrogate.model": "xgboost"},
    "vqc": {"surrogate.model": "vqc", "surrogate.qubits": 3, "surrogate.iterations": 30},
    "cnn": {"surrogate.model": "cnn", "surrogate.passes": 4, **NETWORK},
    "unet": {"surrogate.model": "unet", "surrogate.width": 4, **NETWORK},
}
SOLVER = """for step in 20 40 80; do
  awk -v a="$1" -v b="$2" -v t=$step 'BEGIN { for (y = 0; y < 12; y++) for (x = 0; x < 16; x++)
    printf "%.4f%s", 1 / (1 + exp(8 * (sqrt(((x - 7) / a)^2 + ((y - 5) / b)^2) - t / 80))),
      x < 15 ? "," : "\\n" }' > "phi_$step.csv"
done
"""
COMMAND = """[simulation]
command = ["sh", "{study}/solve.sh", "{a}", "{b}"]
outputs = { phi = "phi_{step}.csv" }
steps = 80
[parameters]
a = { min = 3, max = 6 }
b = { min = 2, max = 4 }
[surrogate]
snapshots = [20, 40]
[sampling]
design = "random"
budget = 6
test = 2
"""
IMPORTED = "a,b\n3,2\n6,4\n4,3.5\n5,2.5\n3.5,3\n"


def make(program: Path, folder: Path) -> None:
    def dendrix(*words: str, keys: dict[str, object] | None = None) -> str:
        sets = [f"--set={key}={value}" for key, value in (keys or {}).items()]
        return subprocess.check_output([program, *words, *sets, "--json"], cwd=folder, text=True)

    def record(name: str, *point: str) -> None:
        dendrix("predict", name, *point, "-o", f"{name}.h5")
        expected = {"point": point, "summary": json.loads(dendrix("info", name))}
        (folder / f"{name}.json").write_text(json.dumps(expected))
        for result in ["report.html", "prediction.png"]:  # large, and never read
            (folder / name / result).unlink()

    for name, keys in STUDIES.items():
        dendrix("run", "-o", name, keys=TINY | keys)
        # Stored snapshots keep the solver's rounding, which processors differ in, out of the test.
        point, early = ["--set=kappa=2", "--set=tau=4e-4"], f"{name}-snapshots.h5"
        dendrix("simulate", f"{name}/settings.toml", *point, "--save=16,28", "-o", early)
        record(name, *point, f"--files=phi={early}", f"--files=temperature={early}")

    (folder / "solve.sh").write_text(SOLVER)
    (folder / "command.toml").write_text(COMMAND)
    dendrix("run", "command.toml", "-o", "command")
    shutil.rmtree(folder / "command/work")
    record("command", "--set=a=4.5", "--set=b=3")

    (folder / "points.csv").write_text(IMPORTED)
    for row, point in enumerate([*IMPORTED.split()[1:], "4.5,3"], 1):
        (folder / f"files/{row}").mkdir(parents=True)
        words = ["sh", "../../solve.sh", *point.split(",")]
        subprocess.run(words, cwd=folder / f"files/{row}", check=True)
    dendrix("import", "--points=points.csv", "--files=files/{row}/phi_{step}.csv", "-o", "imported")
    dendrix("run", "-o", "imported")
    dendrix("suggest", "imported", "-n", "1", "-o", "next.csv")
    record("imported", "--set=a=4.5", "--set=b=3", "--files=files/6/phi_{step}.csv")

    solver = {"simulation.grid": [16, 14], "simulation.steps": 40, "j": 6}
    dendrix("simulate", "--checkpoint=checkpoint.h5", keys=solver)
    dendrix("simulate", "-o", "continued.h5", keys=solver | {"simulation.steps": 80})


def main(program: Path, archive: Path) -> None:
    folder = Path("/tmp/dendrix-stored")  # studies record it, so it names no user
    folder.mkdir()
    try:
        make(program.resolve(), folder)
        with tarfile.open(archive, "x:xz") as tar:
            for path in sorted(folder.iterdir()):
                tar.add(
                    path,
                    path.name,
                    filter=lambda file: file.replace(uname="", gname="", deep=False),
                )
    finally:
        shutil.rmtree(folder)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
