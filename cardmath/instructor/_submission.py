"""Making sense of a submitted notebook: which assignment it is, whose, and what each cell is for."""

import ast
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from cardmath._errors import CardMathError
from cardmath.homework._version import plain_id
from cardmath.instructor._masters import Master, masters
from cardmath.instructor._reading import read_cells, source_of

_STARTS = re.compile(r"""^hw\s*=\s*homework\.start\(\s*["'](\w+)["']""", re.M)
_SETS_ID = re.compile(r"^[ \t]*student_id\s*(?::\s*str\s*)?=(?!=)(.*)$", re.M)
_HEADING = re.compile(r"\s*## (?:Question (\d+)\.|Handing in)")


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
        return [c.source for c in self.cells if c.name == name and c.source.split() not in (blank, [])]

    def written(self, question: str) -> str:
        """A written answer: whatever the student added in its cell, or anywhere else under its heading."""
        lines, under = [], ""
        for cell in self.cells:
            if not cell.is_code and (heading := _HEADING.match(cell.source)):
                under = f"q{heading[1]}"
            if cell.name == question or (not cell.name and under == question):
                lines += [line for line in cell.source.splitlines() if line.strip() not in self.master.lines]
        return "\n".join(lines)


def read_submission(path: Path) -> Submission:
    """Raises CardMathError if nothing in the file can be marked."""
    raw, whole = read_cells(path)
    notes = [] if whole else [f"truncated or damaged file: {len(raw)} cells could be read"]
    labels = [_label(cell) for cell in raw]
    votes = {name: sum(assignment == name for assignment, _ in labels) for name in masters()}
    master = masters()[max(votes, key=votes.__getitem__)]
    if not votes[master.name]:
        raise CardMathError(notes[0] if notes else "not this homework: the notebook has none of its cells")
    if sum(map(bool, votes.values())) > 1:
        notes.append(f"cells of several assignments: only {master.name} was marked")
    if any(cell.get("attachments") for cell in raw):
        notes.append("attached pictures: open the file to see them")
    cells = [
        Typed(name, cell.get("cell_type") == "code", source_of(cell))
        for (assignment, name), cell in zip(labels, raw)
        if assignment in (master.name, "")
    ]
    return Submission(master, _student_id(cells, notes), cells, notes)


def _label(cell: dict[str, Any]) -> tuple[str, str]:
    """Which assignment's cell this is, and which one. Some editors drop the metadata or the cell's ID."""
    labels = [cell.get("id")]
    with suppress(KeyError, TypeError):
        labels.insert(0, cell["metadata"]["nbgrader"]["grade_id"])
    for label in labels:
        assignment, _, name = str(label).partition("-")
        if assignment in masters() and name in masters()[assignment].cells:
            return assignment, name
    start = _STARTS.search(source_of(cell))
    return (start[1], "setup") if start and start[1] in masters() else ("", "")


def _student_id(cells: list[Typed], notes: list[str]) -> str:
    """The ID in force when the setup cell ran. It is read from the text, in case the notebook cannot run."""
    setup = next((place for place, cell in enumerate(cells) if cell.name == "setup"), len(cells))
    before: list[str] = []
    after: list[str] = []
    for place, cell in enumerate(cells):
        if cell.is_code or cell.name == "id":
            ids = filter(plain_id, map(_value, _SETS_ID.findall(cell.source)))
            (before if place <= setup else after).extend(ids)
    given = before[::-1] + after
    if not given:
        notes.append("missing ID: marked against the practice version")
    elif len(set(map(plain_id, given))) > 1:
        notes.append("the notebook sets more than one ID: marked under the one that chose its version")
    return given[0] if given else ""


def _value(code: str) -> str:
    """The text or number that Python would make of `code`; failing that, what the student seems to mean."""
    with suppress(SyntaxError, ValueError):
        first = ast.parse(code.strip()).body[:1]
        constants = [n.value for part in first for n in ast.walk(part) if isinstance(n, ast.Constant)]
        if len(constants) == 1 and type(constants[0]) in (str, int):
            return str(constants[0]).strip()
    return code.partition("#")[0].strip(" \t\"'“”‘’.")
