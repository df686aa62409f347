"""Judging an answer, whatever its kind."""

from dataclasses import replace
from typing import Any, NamedTuple

from teachkit.judging._answers import Reading, Scalar, is_blank, is_plain
from teachkit.judging._feedback import Feedback
from teachkit.judging._formulas import Formula
from teachkit.judging._keys import Choice, Count, Key, Mistake, Number, Numeric, Probability, Unclear
from teachkit.judging._sets import Set
from teachkit.judging._slips import UNNAMED
from teachkit.judging._trees import Unreadable


class Kind(NamedTuple):
    form: Key  # with a truth that is nobody's, for checking an answer's form alone
    words: str


KINDS = {
    "count": Kind(Count(0), "a whole number"),
    "probability": Kind(Probability(0), "a probability"),
    "number": Kind(Number(0), "a number"),
    "formula": Kind(Formula("0"), "a formula"),
    "set": Kind(Set(()), "a set"),
    "choice": Kind(Choice("yes"), "one of the choices"),
}


def judge(key: Key, answer: Any) -> Feedback:
    """Say whether `answer` is right, and if it is one of the key's mistakes, which one.

    >>> from teachkit.judging import Mistake
    >>> judge(Count(10, [Mistake(20, "A pair has no order.")]), "5 * 4")
    A known mistake. A pair has no order. Read as 5 × 4 = 20.
    """
    try:
        readings = [Reading(...)] if is_blank(answer) else key.readings(answer)
        if readings[0].value is ...:
            return Feedback("unanswered", "Replace the ... with your answer and run the cell again.")
        reading = meant(key, readings)
        feedback = _verdict(key, reading.value)
    except Unreadable as reason:
        return Feedback("unclear" if isinstance(reason, Unclear) else "wrong-kind", str(reason))
    if not reading.shown or (isinstance(key, Numeric) and is_plain(answer) and reading.usual):
        return feedback
    said = f"Read as {reading.shown}."
    return replace(feedback, message=f"{feedback.message} {said}".strip(), reading=said)


def meant(key: Key, readings: list[Reading]) -> Reading:
    """An answer that is right on any reading is right. One that is wrong on two is asked about."""
    if len(readings) == 1:
        return readings[0]
    for reading in readings:
        if key.matches(reading.value, key.truth):
            return reading
    usual = [reading for reading in readings if reading.usual] or readings
    fitting = [reading for reading in readings if key.fits(reading.value)]
    both = [reading for reading in usual if reading in fitting]
    if len(both) == 1:
        return both[0]
    if not fitting:
        return usual[0]
    first, second = (both or [usual[0], *fitting])[:2]
    raise Unclear(f"This could be {first.shown}, or {second.shown}. Write it so that it can be only one.")


def _verdict(key: Key, given: Any) -> Feedback:
    if key.matches(given, key.truth):
        return Feedback("right", "")
    fitting = [mistake for mistake in key.mistakes if key.shows(given, mistake)]
    if isinstance(given, Scalar):
        fitting = [mistake for mistake in fitting if key.read(mistake.value).value == given.value] or fitting
    if fitting:
        return Feedback("mistake", _one_of(fitting), marks=min(mistake.marks for mistake in fitting))
    slip = key.slip(given)
    return Feedback("wrong", UNNAMED) if slip is None else slip


def _one_of(mistakes: list[Mistake]) -> str:
    """Where several give one value, nothing says which was made."""
    messages = list(dict.fromkeys(mistake.message for mistake in mistakes))
    if len(messages) == 1:
        return messages[0]
    listed = " ".join(f"({number}) {message}" for number, message in enumerate(messages, 1))
    return f"More than one slip gives this value, so see whether one of these is yours. {listed}"


def comment(feedback: Feedback, key: Key) -> str:
    """What a student is told about a marked answer. Advice on trying again is no use by then."""
    if feedback.status == "unanswered":
        return "Not answered."
    if feedback.status == "wrong" and isinstance(key, Numeric | Choice):
        return f"Not right. {feedback.reading}".strip()
    return repr(feedback) if feedback.status in ("right", "wrong") else feedback.message
