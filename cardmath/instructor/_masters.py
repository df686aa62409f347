"""The homework masters, and the student versions that nbgrader makes of them.

The cells that matter have nbgrader IDs such as "solitaire-id", "solitaire-setup", "solitaire-q1" (an
answer) and "solitaire-q1-test". A written answer has no test.
"""

from copy import deepcopy
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple

import nbformat
from nbgrader import preprocessors
from nbgrader.utils import is_grade, is_solution

from cardmath._course import shipped

Notebook = Any
Cell = Any

CODE_STUB = "# Replace the ... with your work. Add lines or cells as you need."
TEXT_STUB = "*Double-click here, and replace this line with your answer.*"


class Question(NamedTuple):
    name: str
    points: float
    written: bool


class Master(NamedTuple):
    """An assignment's cells by their short names ("id", "q1", "q1-test"), in order."""

    name: str
    cells: dict[str, Cell]
    handed_out: dict[str, Cell]
    lines: frozenset[str]  # every line of the student version

    @property
    def questions(self) -> list[Question]:
        return [
            Question(name.removesuffix("-test"), cell.metadata.nbgrader.points, is_solution(cell))
            for name, cell in self.cells.items()
            if is_grade(cell)
        ]


def student_version(master: Notebook) -> Notebook:
    """The master without its solutions and hidden tests."""
    notebook = deepcopy(master)
    steps = [
        preprocessors.LockCells(),
        preprocessors.ClearSolutions(code_stub={"python": CODE_STUB}, text_stub=TEXT_STUB),
        preprocessors.ClearHiddenTests(),
        preprocessors.ClearMarkScheme(),
        preprocessors.ComputeChecksums(),
        preprocessors.CheckCellMetadata(),
    ]
    for step in steps:
        notebook, _ = step.preprocess(notebook, {})
    sources = "".join(cell.source for cell in master.cells)
    notebook.metadata.cardmath = {"format": 1, "master": sha256(sources.encode()).hexdigest()}
    note = "*This notebook is generated from the instructor's master. To change a question, edit the master.*"
    notebook.cells.append(nbformat.v4.new_markdown_cell(note, id="generated"))
    return notebook


@cache
def masters() -> dict[str, Master]:
    found = {}
    for path in sorted((shipped() / "instructor").glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        student = student_version(notebook)
        lines = frozenset(line.strip() for cell in student.cells for line in cell.source.splitlines())
        found[path.stem] = Master(path.stem, _named(notebook), _named(student), lines)
    return found


def _named(notebook: Notebook) -> dict[str, Cell]:
    tagged = (cell for cell in notebook.cells if "nbgrader" in cell.metadata)
    return {cell.metadata.nbgrader.grade_id.partition("-")[2]: cell for cell in tagged}
