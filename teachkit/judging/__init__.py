"""Judging an answer against a key, and naming the mistake. It serves lessons, drill, quizzes and homework."""

from teachkit.judging._answers import Scalar, as_text, is_blank
from teachkit.judging._feedback import Feedback
from teachkit.judging._formulas import Expression, Formula, expression
from teachkit.judging._functions import Function, Returns
from teachkit.judging._judge import KINDS, comment, judge, meant
from teachkit.judging._keys import Choice, Count, Key, Mistake, Number, Numeric, Probability, Unclear
from teachkit.judging._sets import Set
from teachkit.judging._trees import Unreadable, in_sympy, spelled
