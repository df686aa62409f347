"""Which of the marks that people have given stands for an answer."""

from teachkit.marks._rows import Answer
from teachkit.marks._store import HandMark
from teachkit.platforms import mark_text


def overrule(answer: Answer, marks: list[HandMark]) -> None:
    """Take the last mark that was given for this very answer. Any other is only flagged."""
    mark = next((mark for mark in reversed(marks) if mark.answer == answer.fingerprint), None)
    points = answer.question.points
    if mark is None:
        if marks[-1].score is not None:
            answer.flag = f"the answer has changed since you gave it {mark_text(marks[-1].score)}"
        return
    answer.comment, answer.flag = mark.comment, mark.doubt
    if mark.score is None:
        return
    if mark.points != points:
        answer.flag = f"you gave {mark_text(mark.score)} when it was out of {mark_text(mark.points)}"
    if mark.score <= points:
        answer.overruled = answer.score not in (None, mark.score)
        answer.score = mark.score
