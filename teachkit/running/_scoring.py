"""The marks for one file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from teachkit.core import CardMathError
from teachkit.judging import Feedback, Function, Key, Number, Returns, Unreadable, comment, judge
from teachkit.masters import Master, MasterFault, Question, Solver
from teachkit.running._notes import notes_on_the_file, notes_on_the_run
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
    try_again: bool = False  # the fault may be ours


def mark_file(
    data: bytes, modules: Mapping[str, bytes], masters: list[Master], runner: Runner, solver: Solver
) -> RunReport:
    """A fault of the file's goes into the notes. One of the master's or the machine's is raised."""
    row = RunReport()
    try:
        submission = read_submission(data, masters)
        master = submission.master
        row.assignment, row.term, row.notes = master.name, master.term, submission.notes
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
        row.student_id, row.timed_out = run.started_with, any(fault.timed_out for _, fault in run.errors)
        row.marks = [_mark(submission, question, run) for question in master.questions]
        row.notes += notes_on_the_run(submission, run)
    except (MasterFault, OSError):
        raise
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
        mark.value = f"{submission.variables[name]} = {answer}"
    if feedback.status in ("mistake", "wrong-kind"):
        mark.mistake = feedback.message
        mark.lesson = next((each.lesson for each in key.mistakes if each.message == feedback.message), None)
    if mark.mistake and isinstance(key, Function) and isinstance(answer, Returns):
        mark.comment += f" {key.slip(answer).message}"
    for step, fault in run.errors:
        if step.role == name and answer is None:
            mark.comment = f"The code stopped: {fault} in {step}."
    return mark
