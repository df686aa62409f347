"""The kinds of key, and comparing an answer with one."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from teachkit.judging._answers import Number, is_blank, read_number, read_polynomial
from teachkit.judging._feedback import Feedback
from teachkit.judging._slips import (
    DIGITS,
    LOST_DIGITS,
    UNNAMED,
    agree,
    lost_digits,
    slip_in_a_count,
    slip_in_a_probability,
)
from teachkit.judging._typed import Unreadable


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

    def slip(self, given: Any) -> Feedback | None:
        """What kind of slip an answer is, when it is neither right nor one of the known mistakes."""
        return None


@dataclass(frozen=True)
class Count(Key):
    """A whole number. `total` is the number of all cases, if it counts some of them."""

    total: int | None = None

    def read(self, answer: Any) -> Number:
        given = read_number(answer)
        whole = round(given.value)  # a float may be a hair from the whole number that was meant
        near = not given.exact and abs(given.value - whole) * 10**9 < min(abs(whole), 10**6)
        return Number(Fraction(whole), False) if near else given

    def matches(self, given: Number, target: Any) -> bool:
        value = read_number(target).value
        if value.denominator > 1:  # a mistake that does not come out whole: the student may have rounded it
            return abs(given.value - value) < 1
        return given.value == value

    def slip(self, given: Number) -> Feedback | None:
        return slip_in_a_count(given, read_number(self.truth).value, self.total)


@dataclass(frozen=True)
class Decimal(Key):
    """Any number: exact, or a decimal that is right to three digits; or, with a tolerance, an estimate."""

    tolerance: float = 0

    def matches(self, given: Number, target: Any) -> bool:
        wanted = read_number(target)
        if self.tolerance:
            return abs(given.value - wanted.value) <= self.tolerance
        return given.value == wanted.value or (
            not (given.exact and wanted.exact) and agree(given.value, wanted.value)
        )

    def slip(self, given: Number) -> Feedback | None:
        near = agree(given.value, read_number(self.truth).value, 1)
        return (
            Feedback("wrong", f"This is near. Keep {DIGITS} significant digits, and round last.")
            if near
            else None
        )


class Probability(Decimal):
    """An exact fraction, or a decimal that is right to three digits; or, with a tolerance, an estimate."""

    def slip(self, given: Number) -> Feedback | None:
        return slip_in_a_probability(given, read_number(self.truth).value, self.tolerance)


@dataclass(frozen=True)
class Choice(Key):
    """One of a few words, such as "yes" or "no". The start of one will do."""

    options: Sequence[str] = ("yes", "no")

    def read(self, answer: Any) -> str:
        typed = {"true": "yes", "false": "no"}.get(text := str(answer).strip(" .!").lower(), text)
        words = [word for word in typed.replace(",", " ").split() if word != "the"]
        fits = [
            option
            for option in self.options
            if option.lower() in words or option.lower().startswith(" ".join(words))
        ]
        if len(fits) != 1:
            raise Unreadable(f"Answer with one of: {', '.join(self.options)}.")
        return fits[0]

    def matches(self, given: str, target: str) -> bool:
        return given == target


@dataclass(frozen=True)
class Polynomial(Key):
    """A SymPy polynomial, in any form."""

    variable: str = "x"

    def read(self, answer: Any) -> Any:
        return read_polynomial(answer, self.variable)

    def matches(self, given: Any, target: Any) -> bool:
        return bool(given == self.read(target))


class Returns(tuple[Any, ...]):
    """What a function returned in each case: a `Number`, a bool, or None for nothing."""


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
        if all(isinstance(a, Number) and isinstance(b, Number) and lost_digits(a, b) for _, a, b in wrong):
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
        if fitting := [mistake for mistake in key.mistakes if key.matches(given, mistake.value)]:
            exact = [
                mistake for mistake in fitting if isinstance(given, Number) and mistake.value == given.value
            ]
            return Feedback("mistake", (exact or fitting)[0].message)
        return said if (said := key.slip(given)) is not None else Feedback("wrong", UNNAMED)
    except Unreadable as reason:
        return Feedback("wrong-kind", str(reason))


def comment(feedback: Feedback, key: Key) -> str:
    """What a student is told about a marked answer."""
    if feedback.status == "wrong":
        return f"Not right. {feedback.message}" if isinstance(key, Function) else "Not right."
    return {"right": "Right.", "unanswered": "Not answered."}.get(feedback.status, feedback.message)
