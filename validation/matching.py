"""Hides 20 points of a study's box, and asks `dendrix match` to regrow the crystal of each."""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from _command import dendrix


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", type=Path, help="the folder of a finished study")
    study = parser.parse_args().study
    settings = study / "settings.toml"
    overlaps, seconds = [], []
    with tempfile.TemporaryDirectory() as scratch:
        hidden, target = Path(scratch) / "hidden.csv", Path(scratch) / "target.h5"
        fresh = {"seed": 777, "sampling.design": "random"}
        dendrix("design", settings, "-n", 20, "-o", hidden, settings=fresh)
        names, *rows = (line.split(",") for line in hidden.read_text().split())
        for row in rows:
            point = [f"--set={name}={value}" for name, value in zip(names, row, strict=True)]
            dendrix("simulate", settings, *point, "-o", target)
            start = time.perf_counter()
            found = dendrix("match", study, "--target", target)
            seconds.append(time.perf_counter() - start)
            overlaps.append(found["candidates"][0]["overlap"])
            print(f"overlap {overlaps[-1]:.3f} in {seconds[-1]:.1f} s", flush=True)
    print(f"Median overlap {statistics.median(overlaps):.3f}, least {min(overlaps):.3f}")
    print(f"Median time {statistics.median(seconds):.1f} s")


if __name__ == "__main__":
    main()
