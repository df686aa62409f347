"""The marks for one file."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from nbgrader.utils import determine_grade

from cardmath._errors import CardMathError
from cardmath.instructor._masters import Cell, Question
from cardmath.instructor._rebuilding import Step, faults, plans
from cardmath.instructor._running import Runner
from cardmath.instructor._submission import Submission, read_submission

_CAUSES = {
    "CellTimeoutError": "timed out (an endless loop?)",
    "DeadKernelError": "dead kernel",
    "SyntaxError": "syntax error",
    "IndentationError": "syntax error",
    "TabError": "syntax error",
}


class Mark(NamedTuple):
    question: Question
    score: float | None  # None for a written answer, which the instructor marks
    answer: str
    comment: str


@dataclass
class Marked:
    """A row of the grade file."""

    file: str
    student_id: str = ""
    assignment: str = ""
    marks: list[Mark] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def score(self) -> float:
        return sum(mark.score or 0 for mark in self.marks)

    @property
    def max_score(self) -> float:
        """What the automatically marked questions are worth."""
        return sum(mark.question.points for mark in self.marks if not mark.question.written)


def mark_file(folder: Path, file: str, runner: Runner) -> Marked:
    """Never raises for a fault of the file's: the row's notes name it."""
    row = Marked(file)
    try:
        submission = read_submission(folder / file)
        row.student_id, row.assignment = submission.student_id, submission.master.name
        row.notes = submission.notes + faults(submission)
        tries = [_marks(submission, steps, runner.run(steps)) for steps in plans(submission)]
        row.marks, errors = max(tries, key=lambda marked: sum(mark.score or 0 for mark in marked[0]))
        row.notes += errors
    except CardMathError as fault:
        row.notes.append(str(fault))
    except Exception as error:  # whatever it is, the rest of the class must still be marked
        row.notes.append(f"could not be marked: {type(error).__name__}: {error}")
    return row


def _marks(submission: Submission, steps: list[Step], cells: list[Cell]) -> tuple[list[Mark], list[str]]:
    """The marks from one run, and a note for each cell that failed by more than a wrong answer."""
    causes = []
    for step, cell in zip(steps, cells):
        error = _error(cell)
        if error and (error.ename in _CAUSES or not step.name.endswith("-test")):
            causes.append((step.name, f"{_CAUSES.get(error.ename, error.ename)} in {step.label}"))
    marks = []
    for question in submission.master.questions:
        if question.written:
            marks.append(
                Mark(question, None, submission.written(question.name), "Your instructor marks this.")
            )
        else:
            turns = [cell for step, cell in zip(steps, cells) if step.name == f"{question.name}-test"]
            test = next((turn for turn in turns if not _error(turn)), turns[-1])
            marks.append(_mark(submission, question, test, dict(causes)))
    return marks, list(dict.fromkeys(cause for _, cause in causes))


def _mark(submission: Submission, question: Question, test: Cell, causes: dict[str, str]) -> Mark:
    name, error = f"{question.name}-test", _error(test)
    answer = "\n\n".join(submission.sources(question.name))
    if not error and not test.execution_count:  # nbgrader would take the lack of an error for a pass
        raise RuntimeError(f"the test of {question.name} did not run")
    if not error:
        comment = "Right."
    elif cause := causes.get(question.name) or causes.get(name):
        comment = f"The code stopped: {cause}."
    elif error.ename == "AssertionError":
        comment = error.evalue
    else:
        comment = f"The test stopped: {error.ename}: {error.evalue}." if answer else "Not answered."
    test.metadata = submission.master.cells[name].metadata
    return Mark(question, determine_grade(test)[0], answer, comment)


def _error(cell: Cell) -> Cell:
    """The cell's last error. After a timeout, that is the timeout and not the interrupt that it caused."""
    return cell.outputs[-1] if cell.outputs else None
