"""The marks for one file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from teachkit.core import CardMathError
from teachkit.homework import plain_id
from teachkit.judging import Feedback, Function, Key, Number, Returns, Unreadable, comment, judge
from teachkit.masters import SETS_ID, Master, Question, Solver
from teachkit.running._runner import Run, Runner, in_the_masters_order, plan
from teachkit.running._submission import Submission, read_submission


@dataclass
class Finding:
    question: str
    points: float
    score: float | None  # None for a written answer, which the instructor marks
    answer: str  # the student's text, or the code that gave the value
    value: str = ""  # what was marked, such as "q3 = 1,234"
    comment: str = ""
    mistake: str = ""
    lesson: int | None = None


@dataclass
class RunReport:
    """What running one file found."""

    student_id: str = ""
    assignment: str = ""
    term: str = ""
    marks: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    timed_out: bool = False
    try_again: bool = False  # the fault may be the machine's


def mark_file(
    data: bytes, modules: Mapping[str, bytes], masters: list[Master], runner: Runner, solver: Solver
) -> RunReport:
    """Never raises for a fault of the file's: the notes name it."""
    row = RunReport()
    try:
        submission = read_submission(data, masters)
        master = submission.master
        row.assignment, row.term, row.notes = master.name, master.term, submission.notes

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
        row.student_id, row.timed_out = run.started_with, any(fault.timed_out for _, fault in run.errors)
        row.marks = [_mark(submission, question, run) for question in master.questions]
        row.notes += _doubts(submission, run)
    except CardMathError as fault:
        row.notes.append(f"not marked: {fault}" if row.assignment else str(fault))
    except Exception as error:  # whatever it is, the rest of the class must still be marked
        row.notes.append(f"not marked: {type(error).__name__}: {error}")
        row.try_again = True
    return row


def _mark(submission: Submission, question: Question, run: Run) -> Finding:
    name = question.name
    if question.written:
        return Finding(name, question.points, None, submission.prose(name))
    key, answer = run.keys[name], run.answers.get(name)
    if isinstance(answer, Unreadable):
        feedback = Feedback("wrong-kind", str(answer))
    elif isinstance(key, Function) and answer is not None and len(answer) != len(key.cases):
        raise CardMathError(f"the results of {question.variable} came back incomplete")
    else:
        feedback = judge(key, answer)
    giving = [code for _, code in run.values[name][: run.marked_after.get(name)][-1:]]
    code = "\n\n".join(dict.fromkeys([*submission.sources(name), *giving]))
    mark = Finding(
        name, question.points, question.points if feedback else 0, code, comment=comment(feedback, key)
    )
    if isinstance(answer, Number):
        mark.value = f"{question.variable} = {answer}"
    for _, message, lesson in key.mistakes:
        if feedback.status == "mistake" and message == feedback.message:
            mark.mistake, mark.lesson = message, lesson
    if mark.mistake and isinstance(key, Function) and isinstance(answer, Returns):
        mark.comment += f" {key.slip(answer).message}"
    for step, fault in run.errors:
        if step.role == name and answer is None:
            mark.comment = f"The code stopped: {fault} in {step}."
    return mark


def _doubts(submission: Submission, run: Run) -> list[str]:
    notes = []
    if not run.started_with:
        notes.append("missing ID: marked against the practice version")
    elif len(set(map(plain_id, run.ids))) > 1 or any(
        len(set(SETS_ID.findall(code)) - {' ""'}) > 1 for code in submission.sources("id")
    ):
        notes.append("the notebook sets more than one ID: marked under the one that chose its version")
    elif run.changed_version:
        notes.append("the code changes hw: marked against the version that the ID gives")
    if run.version and submission.current and submission.table_id not in (None, run.version["id"]):
        shown = f"the ID {submission.table_id}" if submission.table_id else "the practice version"
        notes.append(f"the saved table shows {shown}: numbers typed in may be for that version")
    for question in submission.master.questions:
        values = run.values.get(question.name, [])
        if len({_identity(*each) for each in values}) > 1:
            shown = ", then ".join(dict.fromkeys(_describe(value) for value, _ in values[:6]))
            which = f"number {run.marked_after.get(question.name, len(values))} was marked"
            if isinstance(answer := run.answers.get(question.name), Number):
                which = f"{answer} was marked"
            notes.append(f"{question.variable} is set {len(values)} times ({shown}): {which}")
    return [*notes, *dict.fromkeys(f"{fault} in {step}" for step, fault in run.errors)]


def _identity(value: object, code: str) -> object:
    """Numbers are told apart by value, and anything else by the code that made it."""
    return value.value if isinstance(value, Number) else code


def _describe(value: object) -> str:
    return (
        str(value)
        if isinstance(value, Number)
        else "a function"
        if isinstance(value, Returns)
        else "no number"
    )
