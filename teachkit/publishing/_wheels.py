"""Wheels for the browser's Python, made from the packages that are installed here."""

import zipfile
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path, PurePosixPath

_UNUSED = {"__pycache__", "..", "tests", "labextension", "nbextension"}
_NOT_FOR_STUDENTS = {"instructor", "_notebooks", "_docs", "_cli.py", "_course.py", "__main__.py"}


def pack(name: str, folder: Path) -> Path:
    """An installed package's Python files as a wheel. Compiled speed-ups are left out."""
    found = distribution(name)
    if name == "cardmath":
        files = {}
    else:
        files = {file.as_posix(): Path(str(file.locate())) for file in found.files or []}
    return _write(folder, name.replace("-", "_"), found.version, files)


def _write(folder: Path, name: str, version: str, files: Mapping[str, Path]) -> Path:
    wheel, about = folder / f"{name}-{version}-py3-none-any.whl", f"{name}-{version}.dist-info"
    contents = {}
    for file, path in sorted(files.items()):
        inside = PurePosixPath(file)
        if inside.parts[0].endswith(".dist-info"):
            if "licen" in file.lower():
                contents[f"{about}/{inside.name}"] = path.read_bytes()
        elif not _UNUSED & set(inside.parts) and inside.suffix not in (".so", ".pyd", ".pyc", ".pyi"):
            contents[file] = path.read_bytes()
    contents[f"{about}/METADATA"] = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode()
    contents[f"{about}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    contents[f"{about}/RECORD"] = b""
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(wheel, "w") as archive:
        for file, content in contents.items():  # undated, so that the same files make the same wheel
            archive.writestr(zipfile.ZipInfo(file), content, zipfile.ZIP_DEFLATED)
    return wheel
