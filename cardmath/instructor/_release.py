"""`cardmath release`: trying a master, and making the students' notebook from it."""

import json
import re
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from hashlib import sha256
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbgrader import preprocessors

from cardmath import homework
from cardmath.core import CardMathError, progress
from cardmath.instructor._data import from_data
from cardmath.instructor._files import replace_file
from cardmath.instructor._keys import TIMEOUT, Solved, Solver
from cardmath.instructor._master import FORMAT, HEADING, SETS_ID, Cell, Master, Notebook, read_master
from cardmath.instructor._session import Session, Stopped

CODE_STUB = "# Replace the ... with your work. Add lines or cells as you need."
TEXT_STUB = "*Double-click here, and replace this line with your answer.*"
MOST_IDS = 60

KERNEL = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
_SECRET = re.compile(
    r"(?i:#+ *(?:begin|end)[ _]+(?:sol|hid)\w*)|assert_right|Mistake\(|Model answer|MARK SCHEME"
)


def _counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}" if number == 1 else f"{number:g} {noun}s"


def labelled(master: Master) -> Notebook:
    """The master's text alone, with nbgrader's labels worked out afresh. Raw cells are private notes."""
    points, cells = {question.name: question.points for question in master.questions}, list[Cell]()
    for original, role in zip(master.notebook.cells, master.roles):
        if original.cell_type == "raw":
            continue
        is_code = original.cell_type == "code"
        make: Any = nbformat.v4.new_code_cell if is_code else nbformat.v4.new_markdown_cell
        cell = make(original.source, id=f"{master.name}-{role}" if role else f"text-{len(cells)}")
        if role:
            solution, test = role in points, role.endswith("-test")
            grade = test or (solution and not is_code)
            flags = {"grade": grade, "solution": solution, "locked": test or role == "setup", "task": False}
            cell.metadata.nbgrader = flags | {"grade_id": cell.id, "schema_version": 3}
            cell.metadata.nbgrader.update({"points": points[role.removesuffix("-test")]} if grade else {})
        elif used := {
            name: file for name, file in original.get("attachments", {}).items() if name in cell.source
        }:
            cell.attachments = deepcopy(used)
        cells.append(cell)
    return nbformat.v4.new_notebook(cells=cells, metadata=deepcopy(KERNEL))


def edition(notebook: Notebook) -> str:
    """Changes with what the students see, and so not when only a solution or a mistake is mended."""
    return sha256(json.dumps([cell.source for cell in notebook.cells]).encode()).hexdigest()[:16]


def student_version(master: Master) -> Notebook:
    notebook, points = labelled(master), {question.name: question.points for question in master.questions}
    for cell in notebook.cells:
        if cell.id == f"{master.name}-id":
            cell.source = SETS_ID.sub('student_id = ""', cell.source)
        elif cell.cell_type == "markdown" and "nbgrader" in cell.metadata:
            cell.source = TEXT_STUB
        elif cell.cell_type == "markdown" and (heading := HEADING.match(cell.source)):
            marks = _counted(points[f"q{int(heading[1])}"], "mark")
            line = f"## Question {heading[1]}. {heading[2]}".strip()
            cell.source = f"{line} ({marks}){cell.source[heading.end() :]}"
    _state_the_total(
        notebook, f"{_counted(len(points), 'question')}, worth {_counted(sum(points.values()), 'mark')}"
    )
    try:
        for step in (
            preprocessors.LockCells(),
            preprocessors.ClearSolutions(code_stub={"python": CODE_STUB}, text_stub=TEXT_STUB),
            preprocessors.ClearHiddenTests(),
            preprocessors.ComputeChecksums(),
        ):
            notebook, _ = step.preprocess(notebook, {})
    except RuntimeError as error:
        raise CardMathError(f"{master.path.name}: a BEGIN or END line is out of place: {error}") from None
    stamp = {"format": FORMAT, "name": master.name, "term": master.term, "edition": edition(notebook)}
    notebook.metadata.cardmath = stamp
    return notebook


def _state_the_total(notebook: Notebook, total: str) -> None:
    """Where the first cell says "N questions, worth N marks", or else under the title."""
    first = notebook.cells[0]
    if first.cell_type != "markdown":
        notebook.cells.insert(0, first := nbformat.v4.new_markdown_cell("", id="total"))
    first.source, stated = re.subn(r"\w+ questions?, worth [\d.]+ marks?", total, first.source)
    if not stated:
        title, _, rest = first.source.partition("\n")
        first.source = f"{title}\n\n{total}.\n{rest}".strip()


def _spread(master: Master, sizes: dict[str, int]) -> list[str]:
    """IDs that between them give every value of each setting, and the ends of every two settings."""
    settings = {name: range(size) for name, size in sizes.items()}
    ids, met = [f"s{number}" for number in range(12)], set[object]()
    for number in range(2000):
        hw = homework.start(master.name, f"s{number}", term=master.term, settings=settings)
        places = [(name, getattr(hw, name)) for name in settings]
        ends = [(name, place) for name, place in places if place in (0, sizes[name] - 1)]
        news = {*places, *combinations(ends, 2)} - met
        met |= news
        if news and number >= 12:
            ids.append(f"s{number}")
    return ids if len(ids) <= MOST_IDS else ids[:: -(-len(ids) // MOST_IDS)]


def _try_the_solutions(master: Master) -> list[Solved]:
    with Solver() as solver:
        runs = [solver.solve(master, "")]
        ids = _spread(master, runs[0].version["sizes"])
        with progress("Trying versions", len(ids)) as advance:
            for student_id in ids:
                runs.append(solver.solve(master, student_id))
                advance(1)
        again = solver.solve(master, ids[0])
    settings = runs[1].version["settings"]
    for name, key in runs[1].keys.items():
        if again.keys[name].truth != key.truth:
            raise CardMathError(f"{master.path.name}: {name} gives two answers for {settings}. Fix its seed.")
        differs: dict[str, bool] = {}
        for each in (run.keys[name] for run in runs[1:]):
            for value, message, _ in each.mistakes:
                differs[message] = differs.get(message) or not each.matches(value, each.truth)
        if same := [message for message, different in differs.items() if not different]:
            raise CardMathError(
                f"{master.path.name}: in {name}, the mistake {same[0]!r} equals the answer in all "
                f"{len(ids)} versions tried, such as {settings}."
            )
    return runs


def _try_as_a_student(master: Master, notebook: Notebook, practice: Solved) -> None:
    """The notebook must run in an empty folder, and give nothing away."""
    with TemporaryDirectory(prefix="cardmath-", ignore_cleanup_errors=True) as folder:
        session = Session(Path(folder), Path(folder), TIMEOUT)
        try:
            for cell in notebook.cells:
                where = f"{master.path.name}: the students' copy of the cell that starts {cell.source[:30]!r}"
                if secret := _SECRET.search(cell.source):
                    raise CardMathError(f"{where} would show {secret[0]!r}. Look at its BEGIN and END lines.")
                if cell.cell_type == "code":
                    session.ask("run", cell.source)
            for question in (question for question in master.questions if not question.written):
                form = replace(practice.keys[question.name], truth=None)
                if isinstance(from_data(session.ask("read", question.variable, form)), tuple):
                    raise CardMathError(
                        f"{master.path.name}: the students' copy already answers {question.name}. "
                        "Put all of the solution between ### BEGIN SOLUTION and ### END SOLUTION."
                    )
        except Stopped as fault:
            raise CardMathError(
                f"{where} stops: {fault} {fault.said}. Each answer needs a blank outside its solution, "
                "such as q1 = ..."
            ) from None
        finally:
            session.close()


def _is_an_untouched_release(path: Path) -> bool:
    with suppress(Exception):
        notebook = nbformat.read(path, as_version=4)
        return bool(notebook.metadata.cardmath.edition == edition(notebook))
    return False


def release(path: Path, out: Path) -> None:
    if out.suffix != ".ipynb":
        raise CardMathError(f"--out must name an .ipynb file, not {out}.")
    if out.exists() and not _is_an_untouched_release(out):
        raise CardMathError(
            f"{out} exists, and is not an untouched release. Move it, or choose another name."
        )
    master = read_master(path)
    notebook, runs = student_version(master), _try_the_solutions(master)
    _try_as_a_student(master, notebook, runs[0])
    replace_file(out, (nbformat.writes(notebook) + "\n").encode())
    print(f"{out}: {master.name}, term {master.term!r}, tried in {len(runs)} versions.")
    for question in master.questions:
        graded = master.cell(question.name if question.written else f"{question.name}-test")
        theirs = graded.metadata.get("nbgrader", {}).get("points", question.points)
        aside = "" if theirs == question.points else f" (from its heading; nbgrader's panel has {theirs:g})"
        print(f"  {question.name}: {_counted(question.points, 'mark')}{aside}")
    print(f"  in all: {_counted(sum(question.points for question in master.questions), 'mark')}")
