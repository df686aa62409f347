"""In a browser's Python, a large package is fetched at the moment when something first imports it.

Pyodide's own loader has to be awaited, which an import cannot do. So JupyterLite looks only at a cell's text.
"""

import io
import site
import sys
import zipfile
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

ON_DEMAND = ("numpy", "sympy", "mpmath", "tqdm")


class Fetcher:
    """It comes last among the finders, so it hears only of what is missing."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in ON_DEMAND:
            return None
        pyodide = import_module("pyodide_js")
        request = import_module("js").XMLHttpRequest.new()
        request.open(
            "GET", pyodide.lockfileBaseUrl + getattr(pyodide.lockfile.packages, name).file_name, False
        )
        request.responseType = "arraybuffer"
        request.send()
        if request.status != 200:
            raise ImportError(f"{name} could not be fetched (status {request.status}). Is the network there?")
        with zipfile.ZipFile(io.BytesIO(request.response.to_bytes())) as wheel:
            wheel.extractall(site.getsitepackages()[0])
        invalidate_caches()
        return PathFinder.find_spec(name)


def fetch_on_demand() -> None:
    if sys.platform == "emscripten":
        sys.meta_path.append(Fetcher())
