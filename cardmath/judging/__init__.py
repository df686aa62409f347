"""Judging an answer against a key, and naming the mistake. Lessons and homework both go through `judge`."""

from cardmath.judging._feedback import Feedback
from cardmath.judging._keys import (
    Choice as Choice,
    Count,
    Decimal as Decimal,
    Function,
    Key as Key,
    Mistake,
    Polynomial as Polynomial,
    Probability,
    Results as Results,
    judge,
)
from cardmath.judging._reading import Number as Number, is_blank as is_blank, written as written
from cardmath.judging._typed import Unreadable as Unreadable

__all__ = ["Count", "Feedback", "Function", "Mistake", "Probability", "judge"]
