"""The kinds of key, and comparing an answer with one."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from math import floor, log10
from typing import Any, NamedTuple

from cardmath.judging._feedback import Feedback
from cardmath.judging._reading import Number, Unreadable, is_blank, read_number, read_polynomial

DIGITS = 3  # significant digits that a decimal must get right
_LOST_DIGITS = "Dividing with / gives a float, which loses digits. Keep to whole numbers: divide with //."


class Mistake(NamedTuple):
    """A wrong answer that people give, what to tell them, and the number of the lesson that treats it."""

    value: Any
    message: str
    lesson: int | None = None


@dataclass(frozen=True)
class Key:
    """The right answer, and known wrong ones. Each subclass reads and compares one kind of answer."""

    truth: Any
    mistakes: Sequence[Mistake] = ()

    def read(self, answer: Any) -> Any:
        return read_number(answer)

    def matches(self, given: Any, target: Any) -> bool:
        raise NotImplementedError

    def why_wrong(self, given: Any) -> str:
        """Advice for an answer that matches nothing. Raises Unreadable if it could never be right."""
        return "Try your method on a case small enough to list, or open the hint."


class Count(Key):
    """A whole number."""

    def matches(self, given: Number, target: Any) -> bool:
        value = read_number(target).value
        if value.denominator > 1:  # a mistake that does not come out whole: the student may have rounded it
            return abs(given.value - value) < 1
        return given.value == value

    def why_wrong(self, given: Number) -> str:
        if given.value.denominator > 1 or given.value < 0:
            raise Unreadable("The question asks for a count: a whole number, zero or more.")
        if (not given.exact and given.value > 2**53) or _lost_digits(given, read_number(self.truth)):
            raise Unreadable(_LOST_DIGITS)
        return super().why_wrong(given)


def _lost_digits(given: Number, truth: Number) -> bool:
    """Is this the truth after a trip through a float, which keeps about 15 digits?"""
    return abs(given.value - truth.value) * 10**14 < truth.value


@dataclass(frozen=True)
class Probability(Key):
    """An exact fraction or a decimal right to DIGITS digits; or, with a tolerance, an estimate."""

    tolerance: float = 0

    def matches(self, given: Number, target: Any) -> bool:
        value = read_number(target).value
        if self.tolerance:
            return abs(given.value - value) <= self.tolerance
        return given.value == value or (not given.exact and _agree(given.value, value, DIGITS))

    def why_wrong(self, given: Number) -> str:
        truth = read_number(self.truth).value
        if not 0 <= given.value <= 1 or self.matches(Number(given.value / 100, False), self.truth):
            raise Unreadable(
                'Give a probability, between 0 and 1. Write a percentage as "12.3%", '
                "and divide a count by the number of all cases."
            )
        if self.tolerance and abs(given.value - truth) <= 4 * self.tolerance:
            return f"It is near, but not within {self.tolerance}. If you simulated, use more trials."
        if not self.tolerance and _agree(given.value, truth, DIGITS - 1):
            return f"It is near. Give the exact fraction, or a decimal right to {DIGITS} significant digits."
        return super().why_wrong(given)


def _agree(value: Fraction, target: Fraction, digits: int) -> bool:
    return target > 0 and abs(value - target) <= Fraction(10) ** (floor(log10(target)) + 1 - digits) / 2


@dataclass(frozen=True)
class Polynomial(Key):
    """A SymPy polynomial, in any form."""

    variable: str = "x"

    def read(self, answer: Any) -> Any:
        return read_polynomial(answer, self.variable)

    def matches(self, given: Any, target: Any) -> bool:
        return bool(given == self.read(target))


class Results(tuple[Any, ...]):
    """What a function returned in each case: a `Number`, a bool, or None for nothing."""


@dataclass(frozen=True)
class Function(Key):
    """A function, judged by what it returns for each tuple of arguments in `cases`."""

    cases: Sequence[tuple[Any, ...]] = ()

    def read(self, answer: Any) -> Any:
        if isinstance(answer, Results):
            return answer
        if not callable(answer):
            raise Unreadable("The question asks for a function. Give its name, without brackets.")
        results = [_result(answer, case) for case in self.cases]
        if all(result is ... for result in results):
            return ...
        return Results(None if result is ... else result for result in results)

    def matches(self, given: Results, target: Any) -> bool:
        return all(map(_same, given, self.read(target)))

    def why_wrong(self, given: Results) -> str:
        wrong = [row for row in zip(self.cases, given, self.read(self.truth)) if not _same(*row[1:])]
        case, got, wanted = wrong[0]
        if got is None:
            return f"Your function returns nothing for {_call(case)}. Every path needs a return."
        said = f"Your function goes wrong on {_call(case)}: it gives {got}, and should give {wanted}."
        if all(isinstance(a, Number) and isinstance(b, Number) and _lost_digits(a, b) for _, a, b in wrong):
            return f"{said} {_LOST_DIGITS}"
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
    got, wanted = (Number(Fraction(each), True) if isinstance(each, bool) else each for each in (got, wanted))
    return (Count if wanted.value.denominator == 1 else Probability)(wanted).matches(got, wanted)


def _call(case: tuple[Any, ...]) -> str:
    return f"({', '.join(map(repr, case))})"


def judge(key: Key, answer: Any) -> Feedback:
    """Say whether `answer` is right, and if it is one of the key's mistakes, which one.

    >>> judge(Count(10, [Mistake(20, "A pair has no order.")]), "20")
    A known mistake. A pair has no order.
    """
    try:
        given = ... if is_blank(answer) else key.read(answer)
        if given is ...:
            return Feedback("unanswered", "Replace the ... with your answer and run the cell again.")
        if key.matches(given, key.truth):
            return Feedback("right", "")
        for mistake in key.mistakes:
            if key.matches(given, mistake.value):
                return Feedback("mistake", mistake.message)
        return Feedback("wrong", key.why_wrong(given))
    except Unreadable as reason:
        return Feedback("wrong-kind", str(reason))
