"""Reading a submitted file, however it was saved or damaged."""

import codecs
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from cardmath._errors import CardMathError
from cardmath.homework._version import plain_id
from cardmath.instructor._masters import Master, masters

LARGEST_FILE = 100_000_000

_SETS_ID = re.compile(
    r"""^[ \t]*student_id\s*=\s*(?:(["'“”‘’]+)(.*?)["'“”‘’]+|([\w.@-]+))[ \t]*(?:[#;].*)?$""", re.M
)


class Typed(NamedTuple):
    """A submitted cell. `name` is the master's short name for it, or "" if it has none."""

    name: str
    is_code: bool
    source: str


class Submission(NamedTuple):
    master: Master
    student_id: str
    cells: list[Typed]
    notes: list[str]

    def sources(self, name: str) -> list[str]:
        """What the student wrote in the cells of this name. An untouched cell has nothing."""
        blank = self.master.handed_out[name].source.split()
        return [
            cell.source for cell in self.cells if cell.name == name and cell.source.split() not in (blank, [])
        ]


def read_submission(path: Path) -> Submission:
    """Raises CardMathError if nothing in the file can be marked."""
    raw, notes = _raw_cells(_text(path))
    damaged = " and ".join(notes)
    labelled = [(_label(cell), cell) for cell in raw if isinstance(cell, dict)]
    votes = {name: sum(label[0] == name for label, _ in labelled) for name in masters()}
    master = masters()[max(votes, key=votes.__getitem__)]
    if not votes[master.name]:
        raise CardMathError(damaged or "not this homework: the notebook has none of its cells")
    if sum(map(bool, votes.values())) > 1:
        notes.append(f"cells of several assignments; only {master.name} was marked")
    cells = [
        Typed(name, cell.get("cell_type") == "code", _source(cell))
        for (assignment, name), cell in labelled
        if assignment in (master.name, "")
    ]
    return Submission(master, _student_id(cells, notes), cells, notes)


def _text(path: Path) -> str:
    if path.stat().st_size > LARGEST_FILE:
        raise CardMathError(f"the file is larger than {LARGEST_FILE // 10**6} MB; clear its outputs")
    data = path.read_bytes()
    if data.startswith(b"PK"):
        raise CardMathError("not a notebook: it is a zip archive; unpack it into the folder")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return codecs.getincrementaldecoder("utf-8-sig")().decode(data)  # allows a cut in mid-character
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _raw_cells(text: str) -> tuple[list[Any], list[str]]:
    """The cells; or, from a truncated file, those before the cut."""
    decoder = json.JSONDecoder(strict=False)
    with suppress(ValueError, RecursionError):
        notebook = decoder.raw_decode(text.lstrip())[0]
        if isinstance(notebook, dict) and isinstance(notebook.get("cells"), list):
            return notebook["cells"], []
    start = re.search(r'"cells"\s*:\s*\[', text)
    if not start:
        cut = text.lstrip().startswith("{") and not text.rstrip().endswith("}")
        raise CardMathError(
            "truncated file: no cells" if cut else "not a notebook" if text.strip() else "empty file"
        )
    cells, position = [], start.end()
    with suppress(ValueError, RecursionError):
        while True:
            cell, position = decoder.raw_decode(text, text.index("{", position))
            cells += [cell] if "cell_type" in cell else []
    return cells, [f"truncated or damaged file: {len(cells)} cells could be read"]


def _source(cell: dict[str, Any]) -> str:
    source = cell.get("source", "")
    text = "".join(map(str, source)) if isinstance(source, list) else str(source)
    return text.encode("utf-8", "replace").decode().replace("\r\n", "\n")


def _label(cell: dict[str, Any]) -> tuple[str, str]:
    """Which assignment's cell this is, and which one. Some editors drop the metadata or the cell's ID."""
    labels = [cell.get("id")]
    with suppress(KeyError, TypeError):
        labels.insert(0, cell["metadata"]["nbgrader"]["grade_id"])
    for label in labels:
        assignment, _, name = str(label).partition("-")
        if assignment in masters() and name in masters()[assignment].cells:
            return assignment, name
    words = _source(cell).split()
    setups = [name for name, master in masters().items() if words == master.cells["setup"].source.split()]
    return (setups[0], "setup") if setups else ("", "")


def _student_id(cells: list[Typed], notes: list[str]) -> str:
    """Read from the text, so that it is known even when the notebook cannot run."""
    sources = [cell.source for cell in cells if cell.is_code or cell.name == "id"]
    typed = [
        (match[2] or match[3] or "").strip() for source in sources for match in _SETS_ID.finditer(source)
    ]
    given = [text for text in typed if plain_id(text)]
    if not given:
        notes.append("missing ID: marked against the practice version")
    elif len(set(map(plain_id, given))) > 1:
        notes.append("the notebook sets more than one ID: marked under the first")
    return given[0] if given else ""
