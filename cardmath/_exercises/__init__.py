"""The lessons' exercises, and `check`, which answers them with feedback."""

from difflib import get_close_matches
from typing import Any

from cardmath._exercises import any_rule, polya, showdowns, solitaire, symmetry
from cardmath.core import CardMathError
from cardmath.judging import Feedback, judge

# Under the names that students type: `pocket_pair` is "pocket-pair".
EXERCISES = {
    exercise.__name__.replace("_", "-"): exercise
    for exercise in (
        *solitaire.EXERCISES,
        *symmetry.EXERCISES,
        *showdowns.EXERCISES,
        *polya.EXERCISES,
        *any_rule.EXERCISES,
    )
}


def check(exercise: str, answer: Any = ..., *more: Any) -> Feedback:
    """Say whether `answer` is right, and if it is a known mistake, which one.

    The result is true only for a right answer. Its `.status` is "unanswered", "wrong-kind",
    "mistake", "wrong" or "right". `more` only catches the second half of an unquoted 93,769.

    >>> check("pocket-pair", "1/17")
    Right.
    """
    if not isinstance(exercise, str) or exercise not in EXERCISES:
        close = get_close_matches(str(exercise), EXERCISES, n=1)
        advice = f"Did you mean {close[0]!r}?" if close else f"The exercises are: {', '.join(EXERCISES)}."
        raise CardMathError(f"There is no exercise called {exercise!r}. {advice}")
    return judge(EXERCISES[exercise](), (answer, *more) if more else answer)
