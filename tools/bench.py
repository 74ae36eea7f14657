"""Runs the benchmarks in bench/, after installing their peers into an environment of their own."""

import argparse
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PEERS = ROOT / ".env-peers"


def main() -> int:
    # A name that starts with an underscore is a helper of the benchmarks.
    scripts = {path.stem: path for path in sorted((ROOT / "bench").glob("[!_]*.py"))}
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("names", nargs="*", choices=list(scripts), help="default: all")
    names = parser.parse_args().names or list(scripts)

    if not PEERS.exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS], check=True)
    requirements = ROOT / "bench" / "peers.txt"
    subprocess.run([PEERS / "bin" / "pip", "install", "--quiet", "-r", requirements], check=True)
    failed = False
    for name in names:
        print(f"\n## {name}\n", flush=True)
        failed |= subprocess.run([sys.executable, scripts[name]], check=False).returncode != 0
    return failed


if __name__ == "__main__":
    sys.exit(main())
