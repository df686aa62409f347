"""The keys for one ID, found by running the master's solutions in a process of their own."""

import pickle
from base64 import b64decode
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any, NamedTuple, Self

from teachkit.core import CardMathError
from teachkit.judging import Count, Function, Key, Mistake, Returns, Unreadable, judge
from teachkit.masters._master import Master
from teachkit.process import Session, Stopped, from_data

TIMEOUT = 30  # seconds for one cell


class MasterFault(CardMathError):
    """A solution fails. That is no student's fault, so it ends the whole run."""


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
        """Raises MasterFault, naming the question and the settings, if a solution fails."""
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
                raise MasterFault(f"{master.path.name}: {where} fails{settings}: {cause}") from None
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
        if value is None or (isinstance(value, Returns) and None in value):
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
