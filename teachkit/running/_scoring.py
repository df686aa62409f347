"""The marks for one file."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache

from teachkit.core import CardMathError
from teachkit.judging import Key
from teachkit.masters import Master, MasterFault, Solver
from teachkit.running._credit import borrowed
from teachkit.running._finding import Finding, finding, follow_through
from teachkit.running._notes import notes_on_the_file, notes_on_the_run
from teachkit.running._reading import read_submission
from teachkit.running._runner import Runner, Step, in_the_masters_order, plan
from teachkit.running._submission import Submission


@dataclass
class RunReport:
    """What running one file found."""

    student_id: str = ""
    assignment: str = ""
    term: str = ""
    marks: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    timed_out: bool = False
    try_again: bool = False  # the fault may be ours


def mark_file(
    data: bytes,
    modules: Mapping[str, bytes],
    masters: list[Master],
    runner: Runner,
    solver: Solver,
    counting: Collection[str] = (),
) -> RunReport:
    """A fault of the file's goes into the notes. One of the master's or the machine's is raised.

    `counting` names the helper's functions that would answer a question by themselves.
    """
    row = RunReport()
    try:
        submission = read_submission(data, masters)
        master = submission.master
        row.assignment = master.name
        row.term = master.term
        row.notes = submission.notes
        row.notes += notes_on_the_file(submission)

        @cache
        def keys_for(student_id: str) -> Mapping[str, Key]:
            row.student_id = student_id
            return solver.solve(master, student_id).keys

        steps = plan(submission, submission.cells)
        run = runner.run(submission, steps, keys_for, modules)
        restored = plan(submission, in_the_masters_order(submission))
        if run.errors and restored != steps:  # chosen by the errors, never by the marks
            other = runner.run(submission, restored, keys_for, modules)
            steps, run = (restored, other) if len(other.errors) < len(run.errors) else (steps, run)
        if run.ids and not run.started_with:
            row.notes.append("the ID is set only after the setup cell: marked under that ID")
            run = runner.run(submission, steps, keys_for, modules, run.ids[0])
        row.student_id = run.started_with
        row.timed_out = any(fault.timed_out for _, fault in run.errors)
        row.marks = [finding(submission, question, run) for question in master.questions]
        follow_through(row.marks, master, run, solver)
        _note_borrowing(row.marks, submission, steps, counting)
        row.notes += notes_on_the_run(submission, run)
    except (MasterFault, OSError):
        raise
    except CardMathError as fault:
        row.notes.append(f"not marked: {fault}" if row.assignment else str(fault))
    except Exception as error:  # whatever it is, the rest of the class must still be marked
        row.notes.append(f"not marked: {type(error).__name__}: {error}")
        row.try_again = True
    return row


def _note_borrowing(
    findings: list[Finding], submission: Submission, steps: list[Step], counting: Collection[str]
) -> None:
    """Unless the master's own solution does the same."""
    master = submission.master
    allowed = borrowed((cell.source for cell in master.cells if cell.cell_type == "code"), counting)
    taken = borrowed((step.source for step in steps), counting)
    for question, found in zip(master.questions, findings):
        function = taken.get(submission.variables.get(question.name, ""))
        if function and question.variable not in allowed:
            found.add_doubt(f"the answer comes from the package's {function}")
