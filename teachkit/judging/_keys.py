"""What a key is, and the keys for numbers and for a choice."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple, Self

from teachkit.judging._answers import Reading, Scalar, number_readings, read_number, snapped
from teachkit.judging._feedback import Feedback
from teachkit.judging._slips import DIGITS, agree, is_noise, slip_in_a_count, slip_in_a_probability
from teachkit.judging._trees import Unreadable


class Unclear(Unreadable):
    """The answer could mean more than one thing. The message asks which."""


class Mistake(NamedTuple):
    """A wrong answer that people give, and what to tell them.

    `lesson` is the number of the lesson that treats it. In homework, it still earns its `marks`.
    """

    value: Any
    message: str
    lesson: int | None = None
    marks: float = 0


@dataclass(frozen=True)
class Key:
    """The right answer, and known wrong ones. Each subclass reads and compares one kind of answer."""

    truth: Any
    mistakes: Sequence[Mistake] = ()

    def read(self, answer: Any) -> Any:
        raise NotImplementedError

    def readings(self, answer: Any) -> list[Reading]:
        return [Reading(self.read(answer))]

    def without_answers(self) -> Self:
        """All that a student's process may be told."""
        return replace(self, truth=None, mistakes=())

    def fits(self, given: Any) -> bool:
        """Could an answer of this kind have this value?"""
        return True

    def matches(self, given: Any, target: Any) -> bool:
        raise NotImplementedError

    def shows(self, given: Any, mistake: Mistake) -> bool:
        """Is this wrong answer evidence of that mistake?"""
        return self.matches(given, mistake.value)

    def slip(self, given: Any) -> Feedback | None:
        """What kind of slip an answer is, when it is neither right nor one of the known mistakes."""
        return None


@dataclass(frozen=True)
class Numeric(Key):
    def read(self, answer: Any) -> Scalar:
        return read_number(answer)

    def readings(self, answer: Any) -> list[Reading]:
        if isinstance(answer, float) and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", str(answer)):
            answer = str(answer)  # the point may part thousands
        if not isinstance(answer, str):
            return [Reading(self.read(answer))]
        return [each._replace(value=self.read(each.value)) for each in number_readings(answer)]


@dataclass(frozen=True)
class Count(Numeric):
    """A whole number. `total` is the number of all cases, if it counts some of them."""

    total: int | None = None

    def read(self, answer: Any) -> Scalar:
        return snapped(read_number(answer))

    def fits(self, given: Scalar) -> bool:
        return given.value >= 0 and given.value.denominator == 1

    def matches(self, given: Scalar, target: Any) -> bool:
        value = read_number(target).value
        if value.denominator > 1:  # a mistake that does not come out whole: the student may have rounded it
            return abs(given.value - value) < 1
        return given.value == value

    def slip(self, given: Scalar) -> Feedback | None:
        return slip_in_a_count(given, read_number(self.truth).value, self.total)


@dataclass(frozen=True)
class Number(Numeric):
    """Any number: exact, or a decimal that is right to three digits; or, with a tolerance, an estimate."""

    tolerance: float = 0

    def matches(self, given: Scalar, target: Any) -> bool:
        wanted = read_number(target)
        if self.tolerance:
            return abs(given.value - wanted.value) <= self.tolerance
        if given.exact and wanted.exact and not _may_be_rounded(given.value, wanted.value):
            return given.value == wanted.value
        return agree(given.value, wanted.value)

    def slip(self, given: Scalar) -> Feedback | None:
        truth = read_number(self.truth).value
        if truth and agree(-given.value, truth):
            return Feedback("mistake", "This has the wrong sign.")
        if agree(given.value, truth, 1):
            return Feedback("wrong", f"This is near. Keep {DIGITS} significant digits, and round last.")
        return None


def _may_be_rounded(value: Fraction, target: Fraction) -> bool:
    """Rounding a Fraction gives another, which is no more exact for that. 1,235 will do for 3704/3."""
    if value.denominator == 1:
        return target.denominator > 1 and abs(value) >= 10 ** (DIGITS - 1)
    return 10**30 % value.denominator == 0


class Probability(Number):
    """An exact fraction, or a decimal that is right to three digits; or, with a tolerance, an estimate."""

    def fits(self, given: Scalar) -> bool:
        return 0 <= given.value <= 1

    def shows(self, given: Scalar, mistake: Mistake) -> bool:
        """An honest estimate may land near a mistake's value, but not on it to seven digits."""
        if self.tolerance and is_noise(given.value, read_number(self.truth).value, self.tolerance):
            return agree(given.value, read_number(mistake.value).value, 7)
        return super().shows(given, mistake)

    def slip(self, given: Scalar) -> Feedback | None:
        return slip_in_a_probability(given, read_number(self.truth).value, self.tolerance)


@dataclass(frozen=True)
class Choice(Key):
    """One of a few `options`, such as "yes" or "no". The start of a word will do."""

    options: Sequence[Any] = ("yes", "no")

    def read(self, answer: Any) -> str:
        """Any other word could turn the meaning round, as in "not kept", so then we ask."""
        options = [str(option) for option in self.options]
        if str(answer) in options:
            return str(answer)
        typed = _words(str(answer))
        for fits in (
            [option for option in options if _words(option) == typed],
            [option for option in options if _words(option) == {"true": "yes", "false": "no"}.get(typed)],
            [option for option in options if typed[-1:].isalpha() and _words(option).startswith(typed)],
        ):
            if len(fits) == 1:
                return fits[0]
        raise Unclear(f"Answer with one of: {', '.join(options)}.")

    def matches(self, given: str, target: Any) -> bool:
        return given == self.read(target)


def _words(text: str) -> str:
    return " ".join(word for word in text.casefold().strip(" .!()\"'").split() if word != "the")
