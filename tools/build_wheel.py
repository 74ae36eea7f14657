"""Builds a self-contained wheel in dist/. Run it with `./dev exec`; its arguments go to pip."""

import io
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import auditwheel.main
import auditwheel.policy
from auditwheel.libc import Libc
from auditwheel.wheeltools import InWheelCtx
from elftools.elf.elffile import ELFFile

ROOT = Path(__file__).resolve().parent.parent
# manylinux leaves these to the system, but conda-forge's libraries need newer ones than most have.
COMPILER_RUNTIME = {"libstdc++.so.6", "libgcc_s.so.1"}
ITS_SYMBOL_VERSIONS = ("GLIBCXX", "CXXABI", "GCC")
# Of a 64-bit ELF symbol: its binding is the upper half of the byte st_info.
ST_INFO_OFFSET, STB_WEAK, STB_GNU_UNIQUE = 4, 2, 10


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


def weaken_unique_symbols(library: Path) -> None:
    """Does what -fno-gnu-unique would have done.

    The loader shares a "unique" symbol between all libraries of a process, whatever their names.
    Our copies of libstdc++ and XGBoost would then mix their state with other packages', and crash.
    """
    image = bytearray(library.read_bytes())
    symbols = ELFFile(io.BytesIO(image)).get_section_by_name(".dynsym")
    start, size = symbols["sh_offset"], symbols["sh_size"]
    for info in range(start + ST_INFO_OFFSET, start + size, symbols["sh_entsize"]):
        if image[info] >> 4 == STB_GNU_UNIQUE:
            image[info] = STB_WEAK << 4 | image[info] & 0xF
    library.write_bytes(image)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        pip = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation"]
        options = ["-Ccmake.define.DENDRIX_OPTIONAL_PARTS=OFF", *sys.argv[1:]]
        subprocess.run([*pip, *options, "--wheel-dir", scratch, ROOT], check=True)

        (bare,) = scratch.glob("*.whl")
        bundle_compiler_runtime(scratch)
        sys.argv = ["auditwheel", "repair", "-z0", "-w", str(scratch / "repaired"), str(bare)]
        if status := auditwheel.main.main():
            sys.exit(status)

        (repaired,) = scratch.glob("repaired/*.whl")
        wheel = ROOT / "dist" / repaired.name
        wheel.parent.mkdir(exist_ok=True)
        with InWheelCtx(repaired, wheel) as contents:
            for library in contents.path.rglob("*.so*"):
                weaken_unique_symbols(library)
        print(f"Wrote {wheel}")


if __name__ == "__main__":
    main()
