"""What the assignments share: the choice of a version, and the visible check."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any, ClassVar

from cardmath._errors import CardMathError
from cardmath._exercises.feedback import Feedback
from cardmath._exercises.judging import Count, Function, Key, judge
from cardmath._report import Layout, Report

_ASK_FOR_ID = "Put your ID between the quotes in the first code cell, then choose Run ▸ Run All Cells."


def plain_id(student_id: str | int) -> str:
    """The ID without letter case, surrounding spaces, invisible characters or differently stored accents."""
    if isinstance(student_id, bool) or not isinstance(student_id, str | int):
        raise CardMathError(f'student_id must be text in quotes, such as "ab1234", not {student_id!r}.')
    visible = "".join(letter for letter in str(student_id) if unicodedata.category(letter) != "Cf")
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold()).strip()


class Version(Report):
    """One student's version of an assignment. Each setting in `_CHOICES` becomes an attribute.

    Submitted work depends on which version an ID gives. So neither `_CHOICES` (its order included)
    nor the arithmetic below may ever change for an assignment that has been released.
    """

    _NAME: ClassVar[str]
    _CHOICES: ClassVar[dict[str, Sequence[Any]]]
    _PRACTICE: ClassVar[dict[str, Any]]  # settings that no ID gives

    def __init__(self, student_id: str | int) -> None:
        self._id = plain_id(student_id)
        number = int.from_bytes(sha256(f"{self._NAME}:{self._id}".encode("utf-8", "replace")).digest())
        for setting, choices in self._CHOICES.items():
            number, place = divmod(number, len(choices))
            setattr(self, setting, choices[place] if self._id else self._PRACTICE[setting])

    def _keys(self) -> dict[str, Callable[[], Key]]:
        """The automatically marked questions: the methods called _q1, _q2 and so on."""
        numbers = sorted(int(name[2:]) for name in dir(self) if name[:2] == "_q" and name[2:].isdigit())
        return {f"q{number}": getattr(self, f"_q{number}") for number in numbers}

    def _key(self, question: str) -> Key:
        keys = self._keys()
        if question not in keys:
            raise CardMathError(f"There is no check for {question!r}, only for {', '.join(keys)}.")
        return keys[question]()

    def check(self, question: str, answer: Any = ..., *more: Any) -> Feedback:
        """Check the form of an answer, and a function on the question's example. It reveals nothing else."""
        key, answer = self._key(question), (answer, *more) if more else answer
        if isinstance(key, Function):
            feedback = judge(replace(key, cases=key.cases[:1], mistakes={}), answer)
            confirmed = "Your function gives the example's result. Not checked: any other input."
            readable = bool(feedback)
        else:
            feedback = judge(Count(0), answer)  # no truth goes in, so none can come out
            confirmed = "This is a whole number, as asked. Not checked: whether it is the right one."
            readable = feedback.status in ("right", "wrong")
        if readable:
            feedback = Feedback("readable", confirmed)
        return (
            feedback
            if self._id
            else replace(feedback, message=f"{feedback.message} No ID yet. {_ASK_FOR_ID}")
        )

    def _layout(self) -> Layout:
        title = (
            f"The version for {self._id}."
            if self._id
            else f"No ID yet: this is a practice version. {_ASK_FOR_ID}"
        )
        return Layout(
            title, ("name", "value"), [(f"hw.{name}", repr(getattr(self, name))) for name in self._CHOICES]
        )
