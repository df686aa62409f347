"""The keys for one ID, found by running the master's solutions in a process of their own."""

import os
import pickle
from base64 import b64decode
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any, NamedTuple, Self

from cardmath.core import CardMathError, Layout
from cardmath.homework import Version
from cardmath.instructor._data import from_data
from cardmath.instructor._master import Master, is_master, read_master, read_masters
from cardmath.instructor._session import Session, Stopped
from cardmath.judging import Count, Feedback, Function, Key, Mistake, Results, Unreadable, judge

TIMEOUT = 30  # seconds for one cell


class Solved(NamedTuple):
    version: dict[str, Any]  # as `Worker.look` describes it
    keys: dict[str, Key]


class Solver:
    """Runs masters, for any number of threads, in one process."""

    def __init__(self, timeout: float = TIMEOUT) -> None:
        self._timeout, self._lock = timeout, Lock()
        self._session: Session | None = None
        self._home = TemporaryDirectory(prefix="cardmath-", ignore_cleanup_errors=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._session:
            self._session.close()
        self._home.cleanup()

    def solve(self, master: Master, student_id: str) -> Solved:
        """Raises CardMathError, naming the question and the settings, if a solution fails."""
        with self._lock:
            session = self._session or Session(master.path.parent, Path(self._home.name), self._timeout)
            self._session, version, where = session, None, "the setup"
            try:
                session.ask("reset")
                session.ask("keys")
                for place, (cell, role) in enumerate(zip(master.cells, master.roles), 1):
                    where = role.removesuffix("-test") or f"cell {place}"
                    if cell.cell_type == "code":
                        session.ask("run", cell.source)
                    if role == "id":
                        session.ask("run", f"student_id = {student_id!r}")
                    if role == "setup" and not (version := session.ask("look", [])["version"]):
                        raise CardMathError("the result of homework.start must be called hw")
                recorded, keys = session.ask("keys"), {}
                for where in (question.name for question in master.questions if not question.written):
                    keys[where] = _key(where, recorded.get(where))
            except (Stopped, CardMathError) as fault:
                if getattr(fault, "fatal", False):
                    session.close()
                    self._session = None
                cause = f"{fault} {getattr(fault, 'said', '')}".strip().removeprefix("CardMathError ")
                settings = f" for {version['settings']} (ID {student_id!r})" if version else ""
                raise CardMathError(f"{master.path.name}: {where} fails{settings}: {cause}") from None
            return Solved(version or {}, keys)


def _key(question: str, recorded: dict[str, Any] | None) -> Key:
    if not recorded:
        raise CardMathError(f'its hidden test must call assert_right(hw, "{question}", ...).')
    form: Key = pickle.loads(b64decode(recorded["form"]))  # from the instructor's own code
    truth = from_data(recorded["truth"])
    mistakes = [Mistake(from_data(value), *rest) for value, *rest in recorded["mistakes"]]
    for what, value in [
        ("the solution", truth),
        *((f"the mistake {m.message!r}", m.value) for m in mistakes),
    ]:
        if value is None or (isinstance(value, Results) and None in value):
            raise CardMathError(f"{what} gives no value.")
        if isinstance(value, Unreadable):
            raise CardMathError(f"{what} cannot be read. {value} (For a function, give hw.check examples.)")
    if isinstance(form, Function):
        shown = from_data(recorded["visible"])
        if not (feedback := judge(replace(form, truth=shown, cases=form.cases[: len(shown)]), truth)):
            raise CardMathError(f"the solution disagrees with the example in hw.check. {feedback.message}")
    elif isinstance(form, Count):
        if truth.value.denominator > 1 or truth.value < 0 or (not truth.exact and truth.value > 2**53):
            raise CardMathError(
                f'{truth} is not an exact count. Divide with //, or give hw.check kind="probability".'
            )
    elif not 0 <= truth.value <= 1:
        raise CardMathError(f"{truth} is not a probability.")
    return replace(form, truth=truth, mistakes=mistakes)


def answer_key(student_id: str, folder: Path | None) -> str:
    """What `cardmath key` prints."""
    tables = []
    with Solver() as solver:
        for master in read_masters(folder):
            version, keys = solver.solve(master, student_id)
            rows = [
                (name, "a function; see the master" if isinstance(key, Function) else str(key.truth))
                for name, key in keys.items()
            ]
            title = f"{master.name} ({master.term})" if master.term else master.name
            title += f", for {version['id'] or 'no ID (the practice version)'}: {version['settings']}"
            tables.append(Layout(title, ("question", "answer"), rows).text())
    return "\n\n".join(tables)


@lru_cache(maxsize=64)
def _solved(path: Path, digest: str, student_id: str) -> Solved:
    """`digest` is here so that a master is run again once it has changed."""
    with Solver() as solver:
        return solver.solve(read_master(path), student_id)


def shipped_key(hw: Version, question: str) -> Key | None:
    master = next(master for master in read_masters(None) if master.name == hw._name)
    return _solved(master.path, master.digest, hw._id).keys.get(question)


def _master_of(hw: Version) -> Master:
    folders: list[Path | None] = [None]
    if named := os.environ.get("CARDMATH_MASTERS"):
        folders.insert(0, Path(named))
    elif os.environ.get("NBGRADER_EXECUTION") != "autograde" and any(map(is_master, Path().glob("*.ipynb"))):
        folders.insert(0, Path.cwd())  # the instructor is running the master itself
    for master in (master for folder in folders for master in read_masters(folder)):
        if (master.name, master.term) == (hw._name, hw._term):
            return master
    raise CardMathError(
        f"No saved master declares {hw._name!r} for the term {hw._term!r}. In JupyterLab, save the notebook. "
        "For nbgrader, set CARDMATH_MASTERS to the full path of the master's folder."
    )


def comment(feedback: Feedback, key: Key) -> str:
    """What a student is told about a marked answer."""
    if feedback.status == "wrong":
        return f"Not right. {feedback.message}" if isinstance(key, Function) else "Not right."
    return {"right": "Right.", "unanswered": "Not answered."}.get(feedback.status, feedback.message)


def assert_right(
    hw: Version,
    question: str,
    answer: Any,
    *,
    mistakes: Sequence[Mistake] | Callable[[], Sequence[Mistake]] = (),
    cases: Sequence[tuple[Any, ...]] = (),
) -> None:
    """A master's hidden test. Raises AssertionError, worded for the student, unless `answer` is right.

    The truth is what `answer` is when the saved master is run for this version. So are the known `mistakes`,
    and the `cases` on which a function is tried.

    >>> from cardmath import homework
    >>> assert_right(homework.start("symmetry", "ab1234"), "q1", 5)
    Traceback (most recent call last):
    AssertionError: Not right.
    """
    master = _master_of(hw)
    solved = _solved(master.path, master.digest, hw._id)
    if solved.version["id"] != hw._id:
        raise CardMathError(f"{master.path.name} changes the ID that it is given. Change its term instead.")
    if question not in solved.keys:
        raise CardMathError(
            f"There is no check for {question!r}, only for {', '.join(solved.keys)}. "
            "If it is new, save the master."
        )
    if not (feedback := judge(solved.keys[question], answer)):
        raise AssertionError(comment(feedback, solved.keys[question]))
