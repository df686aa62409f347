"""Judging an answer against a key, and naming the mistake. Lessons and homework both go through `judge`."""

from teachkit.judging._answers import Number, as_text, is_blank
from teachkit.judging._feedback import Feedback
from teachkit.judging._keys import (
    Choice,
    Count,
    Decimal,
    Function,
    Key,
    Mistake,
    Polynomial,
    Probability,
    Returns,
    comment,
    judge,
)
from teachkit.judging._typed import Unreadable
