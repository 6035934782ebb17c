#!/usr/bin/env python3
"""Usage: .ci/release.py PROGRAM FOLDER [TAG]

Packs a program that was built on this machine as an archive and as a wheel, in FOLDER. Then
installs each in a clean place, and builds the starter with it. TAG must name the program's version.
"""

import base64
import hashlib
import io
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SYSTEM = {"Linux": "linux", "Darwin": "macos", "Windows": "windows"}[platform.system()]
MACHINE = platform.machine().lower()
NAME = "walecki.exe" if SYSTEM == "windows" else "walecki"
# What every Linux that pip calls manylinux has.
LIBRARIES = ("libc.so", "libm.so", "libdl.so", "libpthread.so", "librt.so", "libgcc_s.so", "ld-linux")

Files = dict[str, bytes]
Package = dict[str, Any]


def output(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def packages() -> list[Package]:
    """Ours, and all that it is built from on this kind of machine."""
    host = output("rustc", "--print", "host-tuple").strip()
    about = output("cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={host}")
    return list(json.loads(about)["packages"])


def licences(others: list[Package]) -> Files:
    """The program holds other people's code and fonts, whose notices must go with it."""
    notices: dict[bytes, list[str]] = {}
    for package in others:
        files = sorted(Path(package["manifest_path"]).parent.iterdir())
        named = [file for file in files if re.match("(?i)licen[cs]e|copying|notice", file.name)]
        texts = [file.read_bytes() for file in named if file.is_file()]
        for text in texts or [f"Licensed under {package['license']}.\n".encode()]:
            notices.setdefault(text, []).append(f"{package['name']} {package['version']}")
    return {
        "LICENSE-MIT": (ROOT / "LICENSE-MIT").read_bytes(),
        "LICENSE-APACHE": (ROOT / "LICENSE-APACHE").read_bytes(),
        "NOTICE-FONTS": (ROOT / "templates/theme/fonts/NOTICE.txt").read_bytes(),
        "NOTICE-CRATES": b"\n".join(f"=== {', '.join(by)}\n\n".encode() + text for text, by in notices.items()),
    }


def wheel_platform(program: Path) -> str:
    """The tag by which pip refuses a system too old for the program."""
    if SYSTEM == "windows":
        return f"win_{MACHINE}"
    if SYSTEM == "macos":
        (major,) = re.findall(r"minos (\d+)", output("otool", "-l", program))
        return f"macosx_{major}_0_{MACHINE}"
    needs = output("objdump", "--private-headers", program)
    for library in re.findall(r"NEEDED\s+(\S+)", needs):
        if not library.startswith(LIBRARIES):
            sys.exit(f"the program needs {library}, which not every Linux has")
    glibc = max(int(minor) for minor in re.findall(r"GLIBC_2\.(\d+)", needs))
    return f"manylinux_2_{glibc}_{MACHINE}"


def pack(path: Path, files: Files) -> Path:
    """No time or owner is stored. Only the program may be run."""
    modes = {name: 0o755 if name.endswith(f"/{NAME}") else 0o644 for name in files}
    if path.name.endswith(".tar.gz"):
        with tarfile.open(path, "w:gz") as tar:
            for name, data in files.items():
                member = tarfile.TarInfo(name)
                member.size, member.mode = len(data), modes[name]
                tar.addfile(member, io.BytesIO(data))
    else:
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in files.items():
                entry = zipfile.ZipInfo(name)
                entry.external_attr = (0o100000 | modes[name]) << 16
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return path


def archive(program: Path, ours: Package, notices: Files, folder: Path) -> Path:
    stem = f"walecki-{ours['version']}-{SYSTEM}-{MACHINE}"
    files = {NAME: program.read_bytes(), "README.md": (ROOT / "README.md").read_bytes(), **notices}
    ending = "zip" if SYSTEM == "windows" else "tar.gz"
    return pack(folder / f"{stem}.{ending}", {f"{stem}/{name}": data for name, data in files.items()})


def wheel(program: Path, ours: Package, notices: Files, folder: Path) -> Path:
    """It has no Python in it: pip puts the program among the environment's scripts."""
    stem, tag = f"walecki-{ours['version']}", f"py3-none-{wheel_platform(program)}"
    metadata = [
        "Metadata-Version: 2.4",
        "Name: walecki",
        f"Version: {ours['version']}",
        f"Summary: {ours['description']}",
        f"License-Expression: {ours['license']}",
        *(f"License-File: {name}" for name in notices),
    ]
    about = ["Wheel-Version: 1.0", "Generator: walecki", "Root-Is-Purelib: false", f"Tag: {tag}"]
    files = {
        f"{stem}.data/scripts/{NAME}": program.read_bytes(),
        **{f"{stem}.dist-info/licenses/{name}": data for name, data in notices.items()},
        f"{stem}.dist-info/METADATA": lines(metadata),
        f"{stem}.dist-info/WHEEL": lines(about),
    }
    record = f"{stem}.dist-info/RECORD"
    rows = [f"{name},sha256={digest(data)},{len(data)}" for name, data in files.items()]
    return pack(folder / f"{stem}-{tag}.whl", {**files, record: lines([*rows, f"{record},,"])})


def lines(texts: list[str]) -> bytes:
    return "".join(f"{text}\n" for text in texts).encode()


def digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


def try_out(file: Path) -> None:
    """Installs a file, and uses the program with no other on the PATH."""
    with tempfile.TemporaryDirectory() as scratch:
        place = Path(scratch, "installed")
        if file.suffix == ".whl":
            output(sys.executable, "-m", "venv", place)
            scripts = place / ("Scripts" if SYSTEM == "windows" else "bin")
            output(scripts / "python", "-m", "pip", "install", "--no-index", file)
        else:
            shutil.unpack_archive(file, place)
            (scripts,) = place.iterdir()
        for command in ("new", "build"):
            environment = {**os.environ, "PATH": str(scripts)}
            subprocess.run([scripts / NAME, command, "notes"], cwd=scratch, env=environment, check=True)
        if "<math" not in Path(scratch, "notes/site/round-table.html").read_text(encoding="utf-8"):
            sys.exit(f"{file.name} built a page without its formulas")


def main() -> None:
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    program, folder = (Path(path).resolve() for path in sys.argv[1:3])
    others = packages()
    ours = others.pop([package["name"] for package in others].index("walecki"))
    for named in [output(program, "--version").split(" (")[0].strip(), *sys.argv[3:]]:
        if named not in (f"walecki {ours['version']}", f"v{ours['version']}"):
            sys.exit(f"{named} is not the version in Cargo.toml, {ours['version']}")
    folder.mkdir(parents=True, exist_ok=True)
    notices = licences(others)
    for make in (archive, wheel):
        file = make(program, ours, notices, folder)
        try_out(file)
        print(f"{file.name}: {file.stat().st_size / 1e6:.1f} MB, installed and used", flush=True)


if __name__ == "__main__":
    main()
