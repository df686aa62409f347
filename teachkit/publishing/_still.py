"""A lesson for a page on which nothing runs."""

import re
from pathlib import Path
from typing import Any

import nbformat

_LIVE_ONLY = re.compile(r'<style>.*?</style>|<p class="cardmath-run">.*?</p>|<b></b>')
_CHECK = re.compile(r"^check\(\".*", re.MULTILINE | re.DOTALL)
_PROGRESS_BAR = "%|"


def still_lesson(path: Path) -> Any:
    """The notebook with its stored outputs, and without whatever asks the reader to run or to answer."""
    notebook, cells = nbformat.read(path, as_version=4), []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = cell.source.replace(". Change and rerun.**", ". A variation.**")
            cell.source = re.sub(r" first, and then run `\w+`", "", cell.source)
            if not cell.source.startswith(("## Using a notebook", "## Practice")):
                cells.append(cell)
        elif "Not answered yet" in str(cell.outputs):  # an exercise: keep only the code that it starts from
            cell.source, cell.outputs = _CHECK.sub("", cell.source).strip(), []
            if cell.source not in ("", "answer = ..."):
                cells.append(cell)
        elif "practice.drill(" not in cell.source:
            cell.outputs = [output for output in cell.outputs if _PROGRESS_BAR not in output.get("text", "")]
            for data in (output.data for output in cell.outputs if "text/html" in output.get("data", {})):
                data["text/html"] = _LIVE_ONLY.sub("", data["text/html"])
            cells.append(cell)
    notebook.cells = cells
    return notebook
