"""Files and names as people save them, through each command and call that takes them."""

import csv
import shutil
import subprocess

import h5py
import numpy as np
import pytest

import dendrix

CLEAN = "kappa,j\n1.25,4\n1.5,6\n2.125,4\n"
MESSY = [
    '\ufeffMärz, II\r\n\r\n; "KAPPA" ;J\r\n0;1,25;4\r\n;;\r\n1; 1,5 ;6,0\r\n2;"2,125";4\r\n\r\n',
    "Sweep\n\tKappa\tj\tNotes\n0\t1.25\t4.0\tfirst\n\n1\t1.5\t6\n2\t2.125\t4\n,,\n",
]
FAULTS = {
    "kappa,jj\n1.25,4\n": "line 1, column 2",
    "kappa,j,KAPPA\n1.25,4,2\n": "line 1, column 3",
    "Title\nkappa,j\n1.25,4\n,6\n": "line 4, column 1",
}
FIELDS = np.random.default_rng(1).integers(0, 256, (3, 9, 12)) / 256
BOX = {"parameters": {"kappa": (1, 3), "j": [4, 6]}, "model": "external", "snapshots": []}


@pytest.fixture
def readers(cli, study):
    """Each returns the points that it found in a table."""
    for row, field in enumerate(FIELDS, 1):
        np.save(cli.folder / f"{row}.npy", field)

    def written(*arguments):
        cli(*arguments, "-o", "é out.H5")
        with h5py.File(cli.folder / "é out.H5") as file:
            return {name: values[()] for name, values in file["parameters"].items()}

    def added(table, **fields):
        shutil.rmtree(cli.folder / "new", ignore_errors=True)
        new = dendrix.Study(cli.folder / "new", **BOX)
        new.add(table, **fields)
        return new.to_dataframe()

    return [
        lambda table: written("simulate", "--points", table, "--save", 0),
        lambda table: written("predict", study, "--points", table),
        lambda table: dendrix.simulate(table, save=0).parameters,
        lambda table: dendrix.Study(study).predict(table).parameters,
        lambda table: added(table, files=str(cli.folder / "{row}.npy")),
        lambda table: added(table, fields=FIELDS),
    ]


@pytest.mark.filterwarnings("ignore::dendrix.Note")
def test_a_messy_table_gives_the_clean_one(readers, tmp_path):
    table = tmp_path / "mes données (2).CSV"
    for text in [CLEAN, *MESSY]:
        table.write_bytes(text.encode())
        for read in readers:
            points = read(table)
            assert ([*points["kappa"]], [*points["j"]]) == ([1.25, 1.5, 2.125], [4, 6, 4])


def test_a_fault_names_its_line_and_column(readers, tmp_path):
    for text, place in FAULTS.items():
        (tmp_path / "a.csv").write_text(text)
        for read in readers:
            with pytest.raises((ValueError, AssertionError), match=place):
                read(tmp_path / "a.csv")


@pytest.mark.parametrize("extension", ["H5", "NPY", "CSV", "VTI"])
def test_odd_paths_go_out_and_come_back(cli, reader, extension):
    (cli.folder / "l'été {1}").mkdir()
    name = f"l'été {{1}}/a & b, ü.{extension}"
    np.save(cli.folder / "a.npy", FIELDS[0])
    cli("simulate", "--initial=a.npy", "--save=0", "-o", name, set={"simulation.grid": [12, 9]})
    np.testing.assert_allclose(reader.read(name, (9, 12)), FIELDS[0], atol=1e-7)


SOLVER = """import sys, numpy as np
text = open("input.txt", newline="", encoding="utf-8-sig").read()
assert text.endswith("\\r\\n")
radius = float(text.split()[1])
if radius > 5.4:
    sys.exit("=1+1;@A1")
y, x = np.mgrid[-8:8, -9:9]
np.savetxt("φ out.TXT", 0.5 - 0.5 * np.tanh(np.hypot(x, y) - radius))
"""
STUDY = """\ufeff[simulation]
command = ["python", "{study}/solver.py"]
templates = { "input.txt" = "modèle 1.in" }
outputs.phi = "φ out.TXT"
[parameters]
"-r" = { min = 3, max = 6 }
"=a;+b" = { min = 0, max = 1 }
[surrogate]
snapshots = []
[sampling]
initial = 5
budget = 5
test = 0
"""


def test_a_study_from_windows_whose_names_look_like_formulas(cli):
    folder = cli.folder / "l'été $1"
    folder.mkdir()
    (folder / "solver.py").write_text(SOLVER)
    (folder / "modèle 1.in").write_bytes("\ufeffr {-r}\r\n".encode())
    (folder / "étude.TOML").write_text(STUDY, newline="\r\n")
    study = folder / "étude 1"
    assert cli.json("run", folder / "étude.TOML", "-o", study)["failed"] == 1
    cli("design", folder / "étude.TOML", "-o", "design.csv")
    cli("sensitivity", study, "-n", 8, "-o", "indices.csv")
    cli("match", study, "--measure", "solid_fraction=0.2", "-o", "match.csv")
    cli("suggest", study, "-n", 1, "-o", folder / "à faire.csv", "--slurm")
    subprocess.run(["env", "SLURM_ARRAY_TASK_ID=1", "bash", folder / "à faire.sbatch"], check=False)
    collected = cli.json("import", "-o", study)
    assert collected["imported"] + collected["skipped"] == 1

    tables = [*cli.folder.rglob("*.csv")]
    assert len(tables) == 5
    for table in tables:
        for delimiter in ",;":
            with table.open(newline="") as file:
                cells = [cell for row in csv.reader(file, delimiter=delimiter) for cell in row]
            assert not [cell for cell in cells if cell.strip().startswith(("=", "+", "@", "-r"))]
    for table in ("design.csv", "match.csv", folder / "à faire.csv"):
        rows = cli.json("predict", study, "--points", table, "-o", "a.h5")["predictions"]
        assert [*rows[0]["parameters"]] == ["-r", "=a;+b"]


def test_a_parameter_may_be_a_ratio_of_another(tmp_path):
    box = {"G": (1, 3), "G/V": {"min": 1e-6, "max": 1, "scale": "log"}}
    study = dendrix.Study(tmp_path / "study", **BOX | {"parameters": box})
    study.add({"G": [1, 2, 3], "G/V": [1e-3, 1, 1e-6]}, FIELDS)
    study.run()
    study.predict({"G": 2, "G/V": 0.5}, output=tmp_path / "a.h5")
    with h5py.File(tmp_path / "a.h5") as file:
        written = {name: value[()] for name, value in file["parameters"].items()}
    assert written == {"G": 2, "G\N{DIVISION SLASH}V": 0.5}
    page = study.report().read_text()
    assert "log₁₀ G/V" in page
    assert ">-6</text>" in page


def test_a_table_takes_any_name_but_that_of_another_format(cli):
    for name in ("points.csv", "points.dat", "tmp.Xk3q", "points"):
        cli("design", "-n1", "-o", name)
        assert (cli.folder / name).read_text().startswith("tau,")
    for name in ("points.h5", "points.XLSX"):
        assert "written as CSV" in cli.refused("design", "-n1", "-o", name)
