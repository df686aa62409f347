"""For the hidden tests in the homework masters. The rest of this folder is behind `cardmath grade`."""

from typing import Any

from cardmath._exercises.judging import judge
from cardmath.homework._version import Version

__all__ = ["assert_right"]

_SAY = {"unanswered": "Not answered.", "wrong": "Not right."}


def assert_right(hw: Version, question: str, answer: Any) -> None:
    """Raise AssertionError unless the answer is right. The message is fit to show to the student."""
    feedback = judge(hw._key(question), answer)
    if not feedback:
        raise AssertionError(_SAY.get(feedback.status, feedback.message))
