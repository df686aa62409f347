"""Comparing an answer with an exercise's key."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor, log10
from typing import Any

from cardmath._exercises.feedback import Feedback
from cardmath._exercises.reading import Number, Unreadable, is_blank, read_number, read_polynomial

DIGITS = 3  # significant digits that a decimal must get right


@dataclass(frozen=True)
class Key:
    """The right answer, and known wrong ones. Each subclass reads and compares one kind of answer."""

    truth: Any
    mistakes: Mapping[str, Any] = field(default_factory=dict)  # what to say -> the wrong answer

    def read(self, answer: Any) -> Any:
        return read_number(answer)

    def matches(self, given: Any, target: Any) -> bool:
        raise NotImplementedError

    def why_wrong(self, given: Any) -> str:
        """Advice for an answer that matches nothing. Raises Unreadable if it could never be right."""
        return "Try your method on a case small enough to list, or open the hint."


class Count(Key):
    """A whole number."""

    def matches(self, given: Number, target: int | Fraction) -> bool:
        if target.denominator > 1:  # a mistake that does not come out whole: the student may have rounded it
            return abs(given.value - target) < 1
        return given.value == target

    def why_wrong(self, given: Number) -> str:
        if given.value.denominator > 1 or given.value < 0:
            raise Unreadable("The question asks for a count: a whole number, zero or more.")
        if not given.exact and given.value > 2**53:
            raise Unreadable("A float this large has lost digits. Keep to whole numbers: divide with //.")
        return super().why_wrong(given)


@dataclass(frozen=True)
class Probability(Key):
    """An exact fraction or a decimal right to DIGITS digits; or, with a tolerance, an estimate."""

    tolerance: float = 0

    def matches(self, given: Number, target: Fraction) -> bool:
        if self.tolerance:
            return abs(given.value - target) <= self.tolerance
        return given.value == target or (not given.exact and _agree(given.value, target, DIGITS))

    def why_wrong(self, given: Number) -> str:
        if not 0 <= given.value <= 1 or self.matches(Number(given.value / 100, False), self.truth):
            raise Unreadable(
                'Give a probability, between 0 and 1. Write a percentage as "12.3%", '
                "and divide a count by the number of all cases."
            )
        if self.tolerance and abs(given.value - self.truth) <= 4 * self.tolerance:
            return f"It is near, but not within {self.tolerance}. If you simulated, use more trials."
        if not self.tolerance and _agree(given.value, self.truth, DIGITS - 1):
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


@dataclass(frozen=True)
class Function(Key):
    """A function, judged by what it returns for each tuple of arguments in `cases`."""

    cases: Sequence[tuple[Any, ...]] = ()

    def read(self, answer: Any) -> Any:
        if not callable(answer):
            raise Unreadable("The question asks for a function. Give its name, without brackets.")
        results = [self._call(answer, case) for case in self.cases]
        return ... if all(result is ... for result in results) else results

    def _call(self, function: Callable[..., Any], case: tuple[Any, ...]) -> Any:
        try:
            result = function(*deepcopy(case))  # it may change a list that it is given
        except Exception as error:
            raise Unreadable(
                f"Your function fails on {_call(case)}: {type(error).__name__}: {error}"
            ) from error
        if result is None or result is ...:
            return result
        try:
            return int(bool(result)) if str(result) in ("True", "False") else read_number(result).value
        except Unreadable:
            kind = type(result).__name__
            raise Unreadable(
                f"On {_call(case)} your function returns a {kind}, not a number or bool."
            ) from None

    def matches(self, given: Any, target: Callable[..., Any]) -> bool:
        return bool(given == self.read(target))

    def why_wrong(self, given: Any) -> str:
        case, got = next((c, a) for c, a, b in zip(self.cases, given, self.read(self.truth)) if a != b)
        if got is None or got is ...:
            return f"Your function returns nothing for {_call(case)}. Every path needs a return."
        return f"Your function goes wrong on {_call(case)}. Work that case by hand."


def _call(case: tuple[Any, ...]) -> str:
    return f"({', '.join(map(repr, case))})"


def judge(key: Key, answer: Any) -> Feedback:
    try:
        given = ... if is_blank(answer) else key.read(answer)
        if given is ...:
            return Feedback("unanswered", "Replace the ... with your answer and run the cell again.")
        if key.matches(given, key.truth):
            return Feedback("right", "")
        for message, wrong in key.mistakes.items():
            if key.matches(given, wrong):
                return Feedback("mistake", message)
        return Feedback("wrong", key.why_wrong(given))
    except Unreadable as reason:
        return Feedback("wrong-kind", str(reason))


def by_name(*exercises: Callable[[], Key]) -> dict[str, Callable[[], Key]]:
    """Exercises under the names that students type: `pocket_pair` is "pocket-pair"."""
    return {exercise.__name__.replace("_", "-"): exercise for exercise in exercises}
