"""A copy of Pyodide inside the site, with just the packages that the course uses."""

import json
import shutil
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, requires
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from teachkit.core import CardMathError
from teachkit.publishing._wheels import pack

OWN_RUNTIME = "static/pyodide/pyodide.js"  # some servers have no type for .mjs, and a browser then refuses it

_CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
# Never packed from this environment: NumPy is compiled, and an older Python installs too old a micropip.
_DOWNLOADED = ("numpy", "micropip")
_NEEDED = (*_DOWNLOADED, "ipython", "jedi", "sympy", "tqdm", "typing-extensions")


def read_lock(runtime: Path) -> dict[str, Any]:
    """Raises CardMathError unless the folder can serve as the runtime."""
    if missing := [name for name in (*_CORE, "pyodide-lock.json") if not (runtime / name).is_file()]:
        raise CardMathError(f"{runtime} is not Pyodide {PYODIDE_VERSION}: it has no {missing[0]}.")
    try:
        lock: dict[str, Any] = json.loads((runtime / "pyodide-lock.json").read_bytes())
        python = str(lock["info"]["python"])
    except (ValueError, LookupError, TypeError):
        raise CardMathError(f"{runtime / 'pyodide-lock.json'} is damaged. Copy Pyodide again.") from None
    if not python.startswith(f"{PYODIDE_PYTHON_VERSION}."):
        raise CardMathError(f"{runtime} has Python {python}. Use Pyodide {PYODIDE_VERSION}.")
    if missing := [name for name in _DOWNLOADED if not _wheel_in(runtime, lock["packages"][name])]:
        raise CardMathError(
            f"{runtime} has no wheel of {' or '.join(missing)}. To mend that, run: "
            f'pip {" ".join(download_words(lock))} --dest "{runtime}" {" ".join(missing)}'
        )
    return lock


def download_words(lock: dict[str, Any]) -> list[str]:
    """What to tell pip, so that it fetches wheels for this Pyodide."""
    platform = f"pyemscripten_{lock['info']['abi_version']}_wasm32"
    target = ["--python-version", PYODIDE_PYTHON_VERSION, "--platform", platform]
    return ["download", "--pre", "--no-deps", "--only-binary", ":all:", *target]


def _wheel_in(runtime: Path, package: dict[str, Any]) -> Path | None:
    """The distribution's own file for this package, or another version that was put beside it."""
    others = sorted(runtime.glob(f"{package['name'].replace('-', '_')}-[0-9]*.whl"), reverse=True)
    return next((path for path in [runtime / package["file_name"], *others] if path.is_file()), None)


def _needs(name: str) -> list[str]:
    browser = {"sys_platform": "emscripten", "python_version": PYODIDE_PYTHON_VERSION, "extra": ""}
    listed = map(Requirement, requires(name) or [])
    return [each.name for each in listed if not each.marker or each.marker.evaluate(browser)]


def copy_runtime(runtime: Path, target: Path) -> None:
    """A pure Python package that the folder lacks is taken from this environment."""
    lock = read_lock(runtime)
    kept = dict[str, Any]()
    target.mkdir(parents=True)
    for name in _CORE:
        shutil.copy(runtime / name, target)
    shutil.copy(runtime / "pyodide.asm.mjs", target / "pyodide.asm.js")
    (target / "pyodide.js").write_bytes(
        (runtime / "pyodide.mjs").read_bytes().replace(b".asm.mjs", b".asm.js")
    )
    waiting = [*_NEEDED, *(["matplotlib"] if _wheel_in(runtime, lock["packages"]["matplotlib"]) else [])]
    while waiting:
        if (name := canonicalize_name(waiting.pop())) in kept:
            continue
        blank = {"name": name, "file_name": "?", "install_dir": "site", "imports": [name.replace("-", "_")]}
        package = kept[name] = lock["packages"].get(name, blank)
        if found := _wheel_in(runtime, package):
            wheel = Path(shutil.copy(found, target))
        else:
            try:
                wheel = pack(name, target)
                package["depends"] = _needs(name)
            except PackageNotFoundError:
                raise CardMathError(
                    f"The site needs {name}, which is neither in {runtime} nor installed."
                ) from None
        if wheel.name != package["file_name"]:
            package.update(file_name=wheel.name, version=wheel.name.split("-")[1])
        package["sha256"] = sha256(wheel.read_bytes()).hexdigest()
        waiting += package.setdefault("depends", [])
    (target / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": kept}), encoding="utf-8")
