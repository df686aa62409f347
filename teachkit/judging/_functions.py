"""The key for a function."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from teachkit.judging._answers import Scalar, read_number, snapped
from teachkit.judging._feedback import Feedback
from teachkit.judging._keys import Key, Number
from teachkit.judging._slips import LOST_DIGITS, lost_digits
from teachkit.judging._trees import Unreadable


class Returns(tuple[Any, ...]):
    """What a function returned in each case: a `Scalar`, a bool, or None for nothing."""


@dataclass(frozen=True)
class Function(Key):
    """A function, judged by what it returns for each tuple of arguments in `cases`."""

    cases: Sequence[tuple[Any, ...]] = ()

    def read(self, answer: Any) -> Any:
        if isinstance(answer, Returns):
            return answer
        if not callable(answer):
            raise Unreadable("The question asks for a function. Give its name, without brackets.")
        results = [_result(answer, case) for case in self.cases]
        if all(result is ... for result in results):
            return ...
        return Returns(None if result is ... else result for result in results)

    def matches(self, given: Returns, target: Any) -> bool:
        return all(map(_same, given, self.read(target)))

    def slip(self, given: Returns) -> Feedback:
        return Feedback("wrong", self._where(given))

    def _where(self, given: Returns) -> str:
        wrong = [row for row in zip(self.cases, given, self.read(self.truth)) if not _same(*row[1:])]
        case, got, wanted = wrong[0]
        if got is None:
            return f"Your function returns nothing for {_call(case)}. Every path needs a return."
        said = f"Your function goes wrong on {_call(case)}: it gives {got}, and should give {wanted}."
        if all(isinstance(a, Scalar) and isinstance(b, Scalar) and lost_digits(a, b) for _, a, b in wrong):
            return f"{said} {LOST_DIGITS}"
        return said


def _result(function: Callable[..., Any], case: tuple[Any, ...]) -> Any:
    try:
        result = function(*deepcopy(case))  # it may change a list that it is given
    except Exception as error:
        raise Unreadable(f"Your function fails on {_call(case)}: {type(error).__name__}: {error}") from error
    if result is None or result is ...:
        return result
    try:
        return read_number(result)
    except Unreadable:
        if str(result) in ("True", "False"):  # Python's, NumPy's or SymPy's
            return str(result) == "True"
        kind = type(result).__name__
        raise Unreadable(f"On {_call(case)} your function returns a {kind}, not a number or bool.") from None


def _same(got: Any, wanted: Any) -> bool:
    """Whole numbers must be equal. For a fraction, a decimal will do as it does for a probability."""
    if got is None or wanted is None:
        return got is wanted
    got, wanted = (Scalar(Fraction(each), True) if isinstance(each, bool) else each for each in (got, wanted))
    if snapped(wanted).value.denominator == 1 or (got.exact and got.value.denominator == 1):
        return bool(snapped(got).value == snapped(wanted).value)
    return Number(wanted).matches(got, wanted)


def _call(case: tuple[Any, ...]) -> str:
    return f"({', '.join(map(repr, case))})"
