"""Problems with fresh numbers, from one bank that also holds the lessons' exercises."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any

from cardmath.core import CardMathError, whole
from cardmath.judging import Feedback
from cardmath.practice._problem import (
    EXERCISES as EXERCISES,
    TOPICS as TOPICS,
    Problem as Problem,
    pick as pick,
)

if TYPE_CHECKING:
    from cardmath.widgets import Panel

__all__ = ["drill", "problem", "topics"]

for _module in iter_modules(__path__):
    if _module.name.startswith("_lesson_"):  # importing one adds its problems to the bank
        import_module(f"{__name__}.{_module.name}")


def _known(name: Any, names: Iterable[str], kind: str) -> str:
    if not isinstance(name, str) or name not in names:
        close = get_close_matches(str(name), list(names), n=1)
        advice = f"Did you mean {close[0]!r}?" if close else f"The {kind}s are: {', '.join(names)}."
        raise CardMathError(f"There is no {kind} called {name!r}. {advice}")
    return name


def check(exercise: str, answer: Any = ..., *more: Any) -> Feedback:
    """Say whether `answer` is right, and if it is a known mistake, which one.

    The result is true only for a right answer. Its `.status` is "unanswered", "wrong-kind",
    "mistake", "wrong" or "right". `more` only catches the second half of an unquoted 93,769.

    >>> check("pocket-pair", "1/17")
    Right.
    """
    return EXERCISES[_known(exercise, EXERCISES, "exercise")]().check(answer, *more)


def topics(which: str | int | Iterable[str | int] | None = None) -> list[str]:
    """The topics' names, in the order of the lessons: all of them, or those of some lessons and topics.

    >>> "spaced-seats" in topics(2)
    True
    """
    names = sorted(TOPICS, key=lambda name: TOPICS[name].lesson)
    if which is None:
        return names
    chosen: list[str] = []
    for each in which if isinstance(which, Iterable) and not isinstance(which, str) else [which]:
        if isinstance(each, str) and not each.strip().isdecimal():
            chosen.append(_known(each.strip(), names, "topic"))
        else:
            lesson = whole(
                int(each) if isinstance(each, str) else each, "A lesson", 0, TOPICS[names[-1]].lesson
            )
            chosen += [name for name in names if TOPICS[name].lesson == lesson]
    if not chosen:
        raise CardMathError(f"Give at least one topic or lesson, not {which!r}.")
    return list(dict.fromkeys(chosen))


def problem(topic: str, seed: int) -> Problem:
    """A problem with `.answer`, `.solution` and `.check(answer)`. A seed always gives the same one.

    >>> seats = problem("spaced-seats", 1)
    >>> seats.check(seats.answer)
    Right.
    """
    return TOPICS[_known(topic, TOPICS, "topic")].problem(whole(seed, "seed"))


def drill(which: str | int | Iterable[str | int] | None = None) -> "Panel":
    """A widget that sets problems on a topic, a lesson, or a list of them; by default, the lessons so far.

    >>> "Not answered" in drill(2).act("answer", "").picture.text
    True
    """
    from cardmath.practice._drill import Drill

    return Drill(topics(which), choose_lessons=which is None).panel
