"""Builds a self-contained wheel in dist/. Run it with `./dev exec`; its arguments go to pip."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import auditwheel.main
import auditwheel.policy
from auditwheel.libc import Libc

ROOT = Path(__file__).resolve().parent.parent
# manylinux leaves these to the system, but conda-forge's libraries need newer ones than most have.
COMPILER_RUNTIME = {"libstdc++.so.6", "libgcc_s.so.1"}
ITS_SYMBOL_VERSIONS = ("GLIBCXX", "CXXABI", "GCC")


def bundle_compiler_runtime(scratch: Path) -> None:
    """auditwheel has no option for this, so it is given a stricter copy of its policies."""
    files = auditwheel.policy._POLICY_JSON_MAP
    policies = json.loads(files[Libc.GLIBC].read_text())
    for policy in policies:
        policy["lib_whitelist"] = sorted(set(policy["lib_whitelist"]) - COMPILER_RUNTIME)
        for versions in policy["symbol_versions"].values():
            for name in ITS_SYMBOL_VERSIONS:
                versions.pop(name, None)
    files[Libc.GLIBC] = scratch / "policies.json"
    files[Libc.GLIBC].write_text(json.dumps(policies))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        pip = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation"]
        options = ["-Ccmake.define.DENDRIX_OPTIONAL_PARTS=OFF", *sys.argv[1:]]
        subprocess.run([*pip, *options, "--wheel-dir", scratch, ROOT], check=True)
        (wheel,) = scratch.glob("*.whl")
        bundle_compiler_runtime(scratch)
        sys.argv = ["auditwheel", "repair", "--wheel-dir", str(ROOT / "dist"), str(wheel)]
        sys.exit(auditwheel.main.main())


if __name__ == "__main__":
    main()
