"""A lesson for a page on which nothing runs, and where its links lead on the site."""

import posixpath
import re
from collections.abc import Callable
from itertools import zip_longest
from typing import Any
from urllib.parse import quote

import nbformat

from teachkit.core import CardMathError
from teachkit.course import Handout
from teachkit.pages import Page, read_page

_LIVE_ONLY = re.compile(r'<style>.*?</style>|<p class="cardmath-run">.*?</p>|<b></b>')
_CHECK = re.compile(r"^check\(\".*", re.MULTILINE | re.DOTALL)
_PROGRESS_BAR = "%|"


def live(file: str) -> str:
    return f"live/lab/index.html?path={quote(file)}"


def address(handout: Handout, file: str, root: str = "") -> str:
    """From a page that reaches the site's root by `root`. The lessons' pages stand side by side."""
    file = posixpath.normpath(file)
    name = file.removesuffix(".ipynb")
    if file not in handout.files:
        return ""
    if name == file:
        return f"{root}live/files/{quote(file)}"
    if name in handout.course.lessons:
        return f"{quote(name)}.html"
    return root + ("index.html" if name == handout.course.front else live(file))


def cells_of(handout: Handout, name: str) -> list[Any]:
    try:
        return list(nbformat.reads(handout.files[f"{name}.ipynb"].decode("utf-8-sig"), as_version=4).cells)
    except (ValueError, nbformat.ValidationError) as error:
        raise CardMathError(f"{name}.ipynb is not a notebook that Jupyter can open ({error}).") from None


def still_page(handout: Handout, name: str, shows_code: Callable[[Any], bool], root: str = "") -> Page:
    cells = still_cells(cells_of(handout, name))
    return read_page(name, cells, lambda file: address(handout, file, root), shows_code)


def _is_a_drill(cell: Any) -> bool:
    return bool(cell and cell.cell_type == "code" and "practice.drill(" in cell.source)


def still_cells(cells: list[Any]) -> list[Any]:
    """The cells with their stored outputs, and without whatever asks the reader to run or to answer."""
    kept = []
    for cell, following in zip_longest(cells, cells[1:]):
        if cell.cell_type != "code":
            cell.source = cell.source.replace(". Change and rerun.**", ". A variation.**")
            cell.source = re.sub(r" first, and then run `\w+`", "", cell.source)
            opens_a_drill = cell.source.startswith("## Practice") and _is_a_drill(following)
            if not (opens_a_drill or cell.source.startswith("## Using a notebook")):
                kept.append(cell)
        elif "Not answered yet" in str(cell.outputs):  # an exercise: keep only the code that it starts from
            cell.source = _CHECK.sub("", cell.source).strip()
            cell.outputs = []
            if cell.source not in ("", "answer = ..."):
                kept.append(cell)
        elif not _is_a_drill(cell):
            cell.outputs = [output for output in cell.outputs if _PROGRESS_BAR not in output.get("text", "")]
            for data in (output.data for output in cell.outputs if "text/html" in output.get("data", {})):
                data["text/html"] = _LIVE_ONLY.sub("", data["text/html"])
            kept.append(cell)
    return kept
