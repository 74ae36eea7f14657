"""Kills, full and read-only disks, damaged files and rival processes, on tiny studies.

    ./dev exec unshare --map-root-user --mount python validation/faults.py [PART ...]

The parts are kills, disks, damage and rivals. `disks` mounts a small tmpfs, which is what `unshare`
is for. After every fault the study must end with the numbers of an undisturbed one, and with every
run that had finished. It takes about seven CPU minutes.
"""

import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

RANDOM = random.Random(1)
STAGES = {"design", "simulate", "validate", "sample", "test", "train", "score", "report"}
SOLVER = """
    simulation = { grid = [16, 14], steps = 800, refine = 1 }
    sampling = { design = "random", initial = 4, budget = 6, test = 3 }
"""
ELLIPSE = """for step in 20 40 80; do
  awk -v a="$1" -v b="$2" -v t=$step 'BEGIN { for (y = 0; y < 24; y++) for (x = 0; x < 32; x++)
    printf "%.4f%s", 1 / (1 + exp(8 * (sqrt(((x - 15) / a)^2 + ((y - 11) / b)^2) - t / 80))),
      x < 31 ? "," : "\\n" }' > "phi_$step.csv" || exit 1
done
"""
INPUTS = {
    "ellipse.sh": ELLIPSE,
    "front.toml": SOLVER,
    "xgboost.toml": SOLVER + 'surrogate = { model = "xgboost" }',
    "cnn.toml": SOLVER + 'surrogate = { model = "cnn", epochs = 3, folds = 2, passes = 2 }',
    "unet.toml": SOLVER + 'surrogate = { model = "unet", epochs = 8, folds = 2, width = 4 }',
    "command.toml": """
        parameters = { a = { min = 6, max = 12 }, b = { min = 4, max = 9 } }
        surrogate = { model = "persistence", snapshots = [20, 40] }
        sampling = { initial = 6, budget = 8, test = 3 }
        [simulation]
        command = ["sh", "{study}/ellipse.sh", "{a}", "{b}"]
        outputs = { phi = "phi_{step}.csv" }
        steps = 80
    """,
}
IMPORT = [
    "import",
    "--points=../points.csv",
    "--files=../files/{row}/phi_{step}.csv",
    "-o",
    "study",
]
SUGGEST = ["suggest", "study", "-n", "3", "-o", "next.csv"]


def run_words(name: str) -> list[str]:
    return ["run", f"../{name}.toml", "-o", "study"]


def start(folder: Path, words: list[str]) -> subprocess.Popen[str]:
    command = ["dendrix", *words, "--json", "--threads=2"]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=folder, stdout=pipe, stderr=pipe, text=True)


@dataclass
class Outcome:
    status: int
    errors: str
    result: dict[str, Any]

    @property
    def numbers(self) -> dict[str, Any]:
        """What must not depend on how a study came to its end."""
        assert self.status == 0, (self.status, self.errors)
        varying = {"ledger", "cost", "imported", "known", "report", "picture"}
        return {key: self.result[key] for key in self.result.keys() - varying}


def finish(process: subprocess.Popen[str]) -> Outcome:
    printed, errors = process.communicate()
    return Outcome(process.returncode, errors, {} if process.returncode else json.loads(printed))


def dendrix(folder: Path, *words: str) -> Outcome:
    return finish(start(folder, list(words)))


def finished_runs(folder: Path) -> dict[str, int]:
    return {path.name: path.stat().st_mtime_ns for path in folder.glob("study/runs/t*.h5")}


def left_overs(folder: Path) -> list[Path]:
    found = [*folder.rglob(".*"), *folder.glob("study/checkpoints/*/*")]
    return [path for path in found if "work" not in path.relative_to(folder).parts]


class Job:
    """A command, the folder that it starts from, and how it ends when it is undisturbed."""

    def __init__(self, root: Path, words: list[str], base: Path | None = None) -> None:
        self.root, self.words, self.base = root, words, base
        self.done = self.fresh(Path(tempfile.mkdtemp(dir=root)))
        began = time.monotonic()
        self.numbers = dendrix(self.done, *words).numbers
        self.seconds = time.monotonic() - began

    def fresh(self, folder: Path | None = None) -> Path:
        folder = folder or self.root / "trial"
        for path in folder.glob("*"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        folder.mkdir(exist_ok=True)
        if self.base:
            shutil.copytree(self.base / "study", folder / "study")
        return folder

    def resume(self, folder: Path) -> Outcome:
        kept = finished_runs(folder)
        outcome = dendrix(folder, *self.words)
        assert outcome.numbers == self.numbers, (self.words, outcome.errors)
        assert kept.items() <= finished_runs(folder).items(), "a finished run was made again"
        assert not left_overs(folder), left_overs(folder)
        return outcome


def stage_of(study: Path) -> str:
    """Where `run` was when it stopped, as its files show."""

    def read(name: str) -> Any:
        return json.loads((study / name).read_text()) if (study / name).exists() else {}

    manifest, ledger = read("study.json"), read("ledger.json")
    names = [entry["name"] for entry in manifest.get("entries", [])]
    missing = [name for name in names if not (study / "runs" / f"{name}.h5").exists()]
    trained = sum(name.startswith("train") for name in names)
    if not names:
        return "design"
    if any(name.startswith("train") for name in missing):
        return "simulate"
    curve = [point["runs"] for point in manifest["curve"]]
    if trained < manifest["settings"]["sampling"]["budget"]:
        return "sample" if ledger.get("validate", {}).get("runs", 0) > sum(curve) else "validate"
    if missing:
        return "test"
    if trained not in curve:
        return "validate"
    return "report" if "score" in ledger else "score" if "train" in ledger else "train"


def kill_once(job: Job, folder: Path) -> bool:
    """False if the command ended first."""
    kept = finished_runs(folder)
    process = start(folder, job.words)
    time.sleep(RANDOM.uniform(0, job.seconds))
    process.kill()
    outcome = finish(process)
    assert outcome.status in (0, -9), outcome.errors
    assert kept.items() <= finished_runs(folder).items()
    if (folder / "study/study.json").exists():
        seen = dendrix(folder, "info", "study")
        assert seen.status == 0 and "damaged" not in seen.errors, seen.errors
    return outcome.status != 0


def kill_and_resume(job: Job, count: int) -> Counter[str]:
    moments: Counter[str] = Counter()
    while moments.total() < count:
        folder = job.fresh()
        if not kill_once(job, folder):
            continue
        moments[stage_of(folder / "study") if job.words[0] == "run" else job.words[0]] += 1
        if job.words == SUGGEST:  # a finished one would go on to other points
            if not dendrix(folder, "info", "study").result["pending"]:
                job.resume(folder)
            assert (folder / "next.csv").read_text() == (job.done / "next.csv").read_text()
            continue
        if RANDOM.random() < 0.2 and moments.total() < count and kill_once(job, folder):
            moments["resuming"] += 1
        job.resume(folder)
        if job.words == IMPORT:
            assert contents(folder) == contents(job.done)
    return moments


def contents(folder: Path) -> dict[str, Any]:
    """The scores of a baseline stand for the imported fields."""
    return dendrix(
        folder, "evaluate", "study", "--cv=2", "--set=surrogate.model=persistence"
    ).numbers


def kills(root: Path) -> None:
    front = Job(root, run_words("front"))
    jobs = {"front": (front, 60), "import": (Job(root, IMPORT), 40)}
    jobs["suggest"] = Job(root, SUGGEST, front.done), 20
    for name, count in {"command": 50, "xgboost": 10, "cnn": 10, "unet": 10}.items():
        jobs[name] = Job(root, run_words(name)), count
    seen: Counter[str] = Counter()
    for name, (job, count) in jobs.items():
        moments = kill_and_resume(job, count)
        print(f"{count} kills of {name}:", dict(moments), flush=True)
        seen += moments
    assert seen.keys() >= STAGES, f"no kill fell in {STAGES - seen.keys()}"


@contextmanager
def small_disk(folder: Path) -> Iterator[Callable[[str], None]]:
    folder.mkdir(exist_ok=True)
    subprocess.run(["mount", "-t", "tmpfs", "tmpfs", folder], check=True)

    def remount(option: str) -> None:
        subprocess.run(["mount", "-o", f"remount,{option}", folder], check=True)

    try:
        yield remount
    finally:
        subprocess.run(["umount", folder], check=True)


def fill_disk(job: Job, disk: Path, share: float) -> int:
    """Tries the job with room for a share of what it writes, and then with enough."""

    def pages(folder: Path) -> int:
        return sum(-(-path.stat().st_size // 4096) for path in folder.rglob("*") if path.is_file())

    with small_disk(disk) as remount:
        present = pages(job.fresh(disk))
        before = {*disk.rglob("*")}
        remount(f"size={4096 * max(1, present + int(share * (pages(job.done) - present)))}")
        outcome = dendrix(disk, *job.words)
        if outcome.status == 0:
            assert outcome.numbers == job.numbers
            return 0
        assert any(words in outcome.errors for words in ["No space", "disk of"]), outcome.errors
        assert outcome.status == 1 or (outcome.status, {*disk.rglob("*")}) == (2, before)
        remount("size=100m")
        job.resume(disk)
        return outcome.status


def disks(root: Path) -> None:
    disk = root / "disk"
    front = Job(root, run_words("front"))
    jobs = {
        "front": (front, 20),
        "extending": (Job(root, [*front.words, "--set=sampling.budget=8"], front.done), 10),
        "command": (Job(root, run_words("command")), 30),
        "import": (Job(root, IMPORT), 15),
        "suggest": (Job(root, SUGGEST, front.done), 1),
        "unet": (Job(root, run_words("unet")), 4),
    }
    for name, (job, levels) in jobs.items():
        statuses = Counter(fill_disk(job, disk, level / levels) for level in range(levels))
        print(f"{levels} full disks for {name}, by exit status:", dict(statuses), flush=True)

    with small_disk(disk) as remount:
        shutil.copytree(front.done / "study", disk / "study")
        remount("ro")
        for words in [("info", "study"), ("evaluate", "study")]:
            assert dendrix(disk, *words).numbers == front.numbers
        assert dendrix(disk, "predict", "study", "-o", "../predicted.h5").status == 0
        for changing in [front.words, IMPORT, [*SUGGEST[:-1], "../next.csv"], ["report", "study"]]:
            outcome = dendrix(disk, *changing)
            assert outcome.status == 2 and "Read-only" in outcome.errors, outcome.errors
    print("A read-only study is read, and a change to it refused")


def spoil(path: Path) -> None:
    data = bytearray(path.read_bytes())
    at = RANDOM.randrange(len(data))
    kind = RANDOM.random()
    if kind < 0.6:
        data[at] ^= 1 << RANDOM.randrange(8)
    elif kind < 0.8:
        del data[at:]
    else:  # a lost block
        data[at : at + 4096] = bytes(len(data[at : at + 4096]))
    path.write_bytes(data)


def right_or_named(outcome: Outcome, expected: Outcome, name: str) -> bool:
    """True if the fault is named. Otherwise the answer must be right."""
    if name in outcome.errors:
        assert outcome.status in (0, 1, 2), outcome.errors
        return True
    assert (outcome.status, outcome.result) == (0, expected.result), outcome.errors
    return False


def damage(root: Path) -> None:
    front = Job(root, run_words("front"))
    again = Job(root, front.words, front.done)
    readers = [("info", "study"), ("evaluate", "study"), ("predict", "study", "-o", "p.h5")]
    expected = [dendrix(front.done, *words) for words in readers]
    for name in [
        "runs/train-00002.h5",
        "runs/test-00001.h5",
        "model.h5",
        "study.json",
        "ledger.json",
    ]:
        named = 0
        for _ in range(20):
            folder = again.fresh()
            path = folder / "study" / name
            spoil(path)
            for words, right in zip(readers, expected, strict=True):
                right_or_named(dendrix(folder, *words), right, path.name)
            outcome = dendrix(folder, *again.words)
            named += path.name in outcome.errors
            if name == "ledger.json" and "Remove it" in outcome.errors:
                path.unlink()
                outcome = dendrix(folder, *again.words)
            assert outcome.numbers == front.numbers
        print(f"20 faults in {name}: {named} named, the rest harmless", flush=True)
    damage_checkpoints(root)


def damage_checkpoints(root: Path) -> None:
    small = ["simulate", "--set=simulation.grid=[24,20]"]
    restart = [*small, "--set=simulation.steps=90", "--restart=state.h5", "-o", "end.csv"]
    dendrix(root, *small, "--set=simulation.steps=50", "--checkpoint=state.h5")
    right = dendrix(root, *restart)
    whole, field = (root / "state.h5").read_bytes(), (root / "end.csv").read_bytes()
    for _ in range(40):
        (root / "state.h5").write_bytes(whole)
        spoil(root / "state.h5")
        right_or_named(dendrix(root, *restart), right, "state.h5")
        assert (root / "end.csv").read_bytes() == field

    unet = Job(root, run_words("unet"))
    for _ in range(4):
        folder = unet.fresh()
        process = start(folder, unet.words)
        while process.poll() is None and not [*folder.glob("study/checkpoints/*/[!.]*.h5")]:
            time.sleep(0.01)
        process.kill()
        finish(process)
        spoil(next(folder.glob("study/checkpoints/*/[!.]*.h5")))
        unet.resume(folder)
    print("40 faults in a solver's checkpoint, and 4 in a network's: none changed a result")


def rivals(root: Path) -> None:
    front = Job(root, run_words("front"))
    imported = Job(root, IMPORT)
    train = Job(root, ["run", "-o", "study", "--set=surrogate.model=persistence"], imported.done)
    for job, rival in [(front, front.words), (train, IMPORT)]:
        refused = 0
        for _ in range(10):
            folder = job.fresh()
            first = start(folder, job.words)
            time.sleep(RANDOM.uniform(0, job.seconds) * RANDOM.choice([0, 1]))
            for outcome in [dendrix(folder, *rival), finish(first)]:
                refused += outcome.status != 0
                assert outcome.status == 0 or (outcome.status == 2 and "in use" in outcome.errors)
            job.resume(folder)
        print(f"10 times run beside {rival[0]}: {refused} refused", flush=True)

    extend = Job(root, [*front.words, "--set=sampling.budget=8"], front.done)
    predict = ["predict", "study", "-o", "study/p.npy"]
    models = [dendrix(folder, *predict).numbers for folder in [front.done, extend.done]]
    count = 0
    for _ in range(5):
        folder = extend.fresh()
        process = start(folder, extend.words)
        while process.poll() is None:
            rows = dendrix(folder, *predict).numbers["predictions"]
            assert rows in [model["predictions"] for model in models]
            count += 1
        assert finish(process).numbers == extend.numbers
    print(f"{count} predictions beside run: each that of the old model or the new")


def write_inputs(root: Path) -> None:
    for name, text in INPUTS.items():
        (root / name).write_text(text)
    rows = [f"{RANDOM.uniform(6, 12):.3f},{RANDOM.uniform(4, 9):.3f}" for _ in range(60)]
    (root / "points.csv").write_text("\n".join(["a,b", *rows]))
    for number, row in enumerate(rows, 1):
        folder = root / "files" / str(number)
        folder.mkdir(parents=True)
        subprocess.run(["sh", root / "ellipse.sh", *row.split(",")], cwd=folder, check=True)


def main(names: list[str]) -> None:
    parts = {part.__name__: part for part in [kills, disks, damage, rivals]}
    for name in names or parts:
        with tempfile.TemporaryDirectory() as folder:
            write_inputs(Path(folder))
            parts[name](Path(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
