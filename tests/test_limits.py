"""Just past each limit and far past it, the command and the package refuse, under a cap on memory.

A refusal names what was too large, and writes nothing. The time-outs only guard against a hang.
"""

import json
import resource
import shlex
import shutil
import struct
import subprocess
import sys
from typing import NamedTuple

import pytest
from conftest import Command

CAP = 2_000_000_000
HUGE = 10**12


class Limit(NamedTuple):
    """The command's words, a call in Python, the values for %, and a part of the refusal."""

    words: str
    call: str
    values: list
    named: str


def setting(key, values, named=None, job="run", model="front"):
    both = {"run": "Study('new', **keys).run()", "simulate": "simulate(**keys)"}
    both["design"] = "design(**keys)"
    output = {"run": "new", "simulate": "new.h5", "design": "new.csv"}[job]
    keys = f"{{'surrogate.model': '{model}', '{key}': %}}"
    words = f"{job} -o {output} --set surrogate.model={model} --set '{key}=%'"
    return Limit(words, both[job].replace("keys", keys), values, named or key)


def study_file(names, named):
    return Limit("run % -o new", "Study('new', '%').run()", names, named)


def table(names, named):
    return Limit("predict study --points % -o new.h5", "study.predict('%')", names, named)


def design(method, counts):
    words = f"design -n % -o new.csv --set sampling.design={method}"
    return Limit(words, f"design(%, design='{method}')", counts, "%")


LIMITS = [
    setting("simulation.grid", [[7, 100], [1_000_001, 8], [HUGE, HUGE]], job="simulate"),
    setting("simulation.grid", [[32769, 32768], [10**6] * 3], job="simulate"),
    setting("simulation.steps", [10**9 + 1, HUGE], job="simulate"),
    setting("simulation.refine", [65, HUGE], job="simulate"),
    setting("simulation.dt", [21, 1e300], "substeps", job="simulate"),
    setting("j", [1001, HUGE], job="simulate"),
    setting("simulation.steps", [0]),
    setting("seed", [-1, 1e30]),
    setting("simulation.save", [[4001], [HUGE]]),
    setting("surrogate.snapshots", [[4000], [HUGE]]),
    setting("sampling.initial", [1_000_001, HUGE]),
    setting("sampling.budget", [1_000_001, HUGE]),
    setting("sampling.test", [1_000_001, HUGE]),
    setting("surrogate.epochs", [10**6 + 1, HUGE], model="cnn"),
    setting("surrogate.batch", [257, HUGE], model="cnn"),
    setting("surrogate.folds", [101, HUGE], model="cnn"),
    setting("surrogate.passes", [10_001, HUGE], model="cnn"),
    setting("surrogate.width", [129, HUGE], model="unet"),
    setting("surrogate.qubits", [21, HUGE], model="vqc"),
    setting("surrogate.layers", [1001, HUGE], model="vqc"),
    setting("surrogate.iterations", [10**7 + 1, HUGE], model="vqc"),
    setting("surrogate.restarts", [1001, HUGE], model="vqc"),
    setting("surrogate.shots", [10**9 + 1, HUGE], model="vqc"),
    # Within the limits, but not within the memory or the disk.
    setting("simulation.grid", [[9200, 9200], [1000] * 3], "memory", job="simulate"),
    setting("sampling.budget", [4200, 10**6], "memory"),
    setting("surrogate.snapshots", [list(range(240)), list(range(4000))], "memory"),
    study_file(["test-runs.toml"], "disk"),
    design("anneal", [100_001, HUGE]),
    design("pso", [10_001, HUGE]),
    design("random", [1_000_001, HUGE]),
    Limit("suggest study -n % -o new.csv", "study.suggest(%)", [999_991], "1000000"),
    Limit("suggest study -n % -o new.csv", "study.suggest(%)", [HUGE], "%"),
    Limit("sensitivity study -n %", "study.sensitivity(%)", [111_112, HUGE], "samples"),
    Limit(
        "match study --measure arm_count=4 -n %",
        "study.match(arm_count=4, candidates=%)",
        [101, HUGE],
        "candidates",
    ),
    Limit("evaluate study --cv %", "study.cross_validate(%)", [11, HUGE], "cv"),
    Limit(
        "evaluate study --cv pairs --picks %",
        "study.cross_validate('pairs', picks=%)",
        [100_001, HUGE],
        "picks",
    ),
    Limit("predict study --step % -o new.h5", "study.predict(step=%)", [241, HUGE], "step"),
    Limit("run -o new --threads %", "Study('new', threads=%).run()", [0, 1025, HUGE], "1024"),
    Limit(
        "simulate --save-every 1 --set simulation.steps=% -o new.h5",
        "simulate(save_every=1, steps=%)",
        [100_001, 10**9],
        "100000",
    ),
    Limit(
        "simulate --checkpoint new.h5 --checkpoint-every 1 --set simulation.steps=%",
        "simulate(checkpoint='new.h5', checkpoint_every=1, steps=%)",
        [100_002, 10**9],
        "100000",
    ),
    Limit(
        "simulate --save-every 1 --set simulation.steps=% -o new.png",
        "simulate(save_every=1, steps=%, output='new.png')",
        [400, 99_000],
        "400",
    ),
    Limit("simulate --initial % -o new.h5", "simulate(initial='%')", ["1.npy", "2.npy"], ".npy"),
    study_file(["large.toml", "vast.toml"], "10 MB"),
    study_file(["nested.toml", "abyss.toml"], "nested"),
    study_file(["dotted.toml", "all-dots.toml"], "dots"),
    study_file(["parameters.toml", "all-parameters.toml"], "200"),
    study_file(["outputs.toml", "all-outputs.toml"], "100"),
    study_file(["seeds.toml", "all-seeds.toml"], "100000"),
    study_file(["jobs.toml"], "simulation.jobs"),
    table(["many.csv"], "memory"),
    table(["rows.csv"], "1000000"),
    table(["all-rows.csv"], "1000100 lines"),
    table(["large.csv", "vast.csv"], "500 MB"),
    table(["line.csv"], "100000"),
    table(["titles.csv"], "titles.csv"),
    Limit(
        "import --points % --files x -o new",
        "Study('new').add('%', files='x')",
        ["wide.csv"],
        "200",
    ),
]
CASES = [(limit, str(value)) for limit in LIMITS for value in limit.values]
CALLER = """
import json, pathlib, sys, warnings
from dendrix import *
warnings.simplefilter("ignore")
study, outcomes = Study("study"), {}
for call in json.load(sys.stdin):
    before = {*pathlib.Path().rglob("*")}
    try:
        outcomes[call] = ["no error", repr(eval(call))]
    except Exception as error:
        outcomes[call] = [type(error).__name__, str(error)]
    outcomes[call].append({*pathlib.Path().rglob("*")} == before)
print(json.dumps(outcomes))
"""


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))


def texts():
    def external(section, count, value):
        keys = "".join(f"x{index} = {value}\n" for index in range(count))
        return f"simulation.model = 'external'\n[{section}]\n{keys}"

    return {
        "test-runs.toml": f"sampling.test = 1000000\nsimulation.save = {list(range(4000))}",
        "nested.toml": "a = " + "[" * 33 + "]" * 33,
        "abyss.toml": "a = " + "[" * 10**6,
        "dotted.toml": "a." * 5001 + "a = 1",
        "all-dots.toml": "1.1 ." * 10**6 + "a = 1",
        "parameters.toml": external("parameters", 201, "[1, 2]"),
        "all-parameters.toml": external("parameters", 100_000, "[1, 2]"),
        "outputs.toml": external("simulation.outputs", 101, "'a'"),
        "all-outputs.toml": external("simulation.outputs", 100_000, "'a'"),
        "seeds.toml": "simulation.seeds = [" + "{ position = [0.5, 0.5] }," * 100_001 + "]",
        "all-seeds.toml": "simulation.seeds = [" + "{}," * 500_000 + "]",
        "jobs.toml": "simulation = { model = 'external', jobs = 1025 }",
        "many.csv": "kappa\n" + "2\n" * 340_000,
        "rows.csv": "kappa\n" + "2\n" * 1_000_001,
        "all-rows.csv": "kappa\n" + "2\n" * 20_000_000,
        "line.csv": "kappa\n" + "2" * 100_001,
        "titles.csv": "A title\n" * 101 + "kappa\n2",
        "wide.csv": ",".join(f"x{index}" for index in range(202)) + "\n" + "1," * 201 + "1",
    }


def npy_header(shape):
    header = f"{{'descr': '<f4', 'fortran_order': False, 'shape': {shape}}}\n".encode()
    return b"\x93NUMPY\x01\x00" + struct.pack("<H", len(header)) + header


@pytest.fixture(scope="module")
def cli(original, tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    shutil.copytree(original[0], folder / "study")
    for name, text in texts().items():
        (folder / name).write_text(text)
    sparse = {
        "large.toml": (b"", 10**7 + 1),
        "vast.toml": (b"", 10**10),
        "large.csv": (b"", 5 * 10**8 + 1),
        "vast.csv": (b"", 10**10),
        "1.npy": (npy_header((16385, 16384)), 4 * 16385 * 16384),
        "2.npy": (npy_header((10**9, 10**9)), 0),
    }
    for name, (start, size) in sparse.items():
        with (folder / name).open("wb") as file:
            file.truncate(file.write(start) + size)
    yield Command(folder)
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def python_outcomes(cli):
    calls = json.dumps([limit.call.replace("%", value) for limit, value in CASES])
    options = {"cwd": cli.folder, "preexec_fn": cap_memory, "timeout": 600, "text": True}
    return json.loads(
        subprocess.check_output([sys.executable, "-c", CALLER], input=calls, **options)
    )


def name_of(case):
    return case[0].words.replace("%", case[1][:30])


@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_the_command_refuses_under_a_memory_cap(cli, case):
    limit, value = case
    words = shlex.split(limit.words.replace("%", value))
    message = cli.refused(*words, preexec_fn=cap_memory, timeout=300).splitlines()[-1]
    assert limit.named.replace("%", value) in message
    assert len(message) < 600


@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_the_package_refuses_under_a_memory_cap(python_outcomes, case):
    limit, value = case
    kind, message, wrote_nothing = python_outcomes[limit.call.replace("%", value)]
    assert (kind, wrote_nothing) == ("ValueError", True), message
    assert limit.named.replace("%", value) in message


@pytest.mark.parametrize("kind", [resource.RLIMIT_AS, resource.RLIMIT_DATA])
def test_the_refusal_names_the_memory_cap(cli, kind):
    words = ["run", "-o", "new", "--set=sampling.budget=4000"]
    message = cli.refused(*words, preexec_fn=lambda: resource.setrlimit(kind, (10**9, 10**9)))
    assert "needs 1.92 GB of memory, and there is 1 GB" in message  # 12 fields of 40 kB a run
