"""Judging an answer against a key, and naming the mistake. Lessons and homework both go through `judge`."""

from cardmath.judging._feedback import Feedback
from cardmath.judging._keys import Count, Function, Mistake, Probability, judge
from cardmath.judging._keys import Key as Key
from cardmath.judging._keys import Polynomial as Polynomial
from cardmath.judging._keys import Results as Results
from cardmath.judging._reading import Number as Number
from cardmath.judging._reading import Unreadable as Unreadable
from cardmath.judging._reading import is_blank as is_blank

__all__ = ["Count", "Feedback", "Function", "Mistake", "Probability", "judge"]
