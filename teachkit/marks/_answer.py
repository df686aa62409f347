"""One answer in one file, and the rule for its mark.

A mark that a person gave is about what the student wrote. It stands for that very file, however the master
or a rerun changes what is found there, and for the same answer in a resubmission. Any other is flagged.
"""

from dataclasses import dataclass, field
from itertools import groupby
from math import inf

from teachkit.marks._store import HandMark, StoredFile
from teachkit.masters import Question
from teachkit.platforms import mark_text
from teachkit.running import Finding


@dataclass(eq=False)
class Answer:
    stored: StoredFile
    assignment: str
    question: Question
    key: str  # the question's, which lasts through renumbering
    found: Finding | None  # None if the file could not be run
    marks: list[HandMark] = field(default_factory=list)  # all that this student has had for this question

    @property
    def lowest(self) -> float:
        return 0

    def __post_init__(self) -> None:
        self.fingerprint = self.stored.fingerprint(self.found)

    def is_meant_by(self, mark: HandMark) -> bool:
        same_file = bool(mark.digest) and mark.digest == self.stored.digest
        return same_file or mark.answer == self.fingerprint

    @property
    def _own_marks(self) -> list[HandMark]:
        return list(filter(self.is_meant_by, self.marks))

    @property
    def _last(self) -> HandMark:
        own = self._own_marks
        return own[-1] if own else self.mark(None, "")

    @property
    def automatic(self) -> float | None:
        return self.found.score if self.found else None

    @property
    def by_hand(self) -> float | None:
        """The score that a person gave last, unless the question is now worth less than that."""
        own = self._own_marks
        if not own or own[-1].score is None or own[-1].score > self.question.points:
            return None
        return own[-1].score

    @property
    def score(self) -> float | None:
        return self.automatic if self.by_hand is None else self.by_hand

    @property
    def changes(self) -> int:
        """How often its score has been changed or doubted. A marker who saw fewer has not seen the latest."""
        states = [(mark.score, mark.doubt) for mark in self._own_marks]
        return len(list(groupby([(None, ""), *states]))) - 1

    @property
    def comment(self) -> str:
        return self._last.comment

    @property
    def overruled(self) -> bool:
        return self.automatic not in (None, self.score)

    @property
    def blank(self) -> bool:
        return bool(
            self.found
            and self.question.written
            and not (self.found.answer or self.found.pictures or self.found.doubt)
        )

    @property
    def flag(self) -> str:
        """Why a person must look again."""
        last = self._last
        reasons = [last.doubt]
        if last.score is not None and last.points != self.question.points:
            reasons.append(f"you gave {mark_text(last.score)} when it was out of {mark_text(last.points)}")
        others = [mark for mark in self.marks if not self.is_meant_by(mark)]
        if others and others[-1].score is not None and all(mark.score is None for mark in self._own_marks):
            reasons.append(f"the answer has changed since you gave it {mark_text(others[-1].score)}")
        return "; ".join(filter(None, reasons))

    def doubted(self, doubt: str) -> HandMark:
        """The mark that stands, with one more reason to look at it."""
        last = self._last
        doubts = last.doubt if doubt in last.doubt else "; ".join(filter(None, [last.doubt, doubt]))
        return self.mark(last.score, last.comment, doubts)._replace(points=last.points)

    def mark(self, score: float | None, comment: str, doubt: str = "") -> HandMark:
        """A mark for this answer, ready to be stored."""
        stored = self.stored
        whose = (stored.source, stored.file, stored.report.student_id, self.assignment)
        return HandMark(
            *whose, self.key, self.fingerprint, self.question.points, score, comment, doubt, stored.digest
        )


ADJUSTMENT = "adjustment"


class Adjustment(Answer):
    """Marks added to a student's total or taken off it, kept as any mark is. Its comment is the reason."""

    def __init__(self, stored: StoredFile, assignment: str, most: float) -> None:
        wording = "Marks to add, or with a minus sign to take off. The student sees the reason."
        question = Question(ADJUSTMENT, "Late penalty or extension", most, wording, ADJUSTMENT, "")
        super().__init__(stored, assignment, question, ADJUSTMENT, None)
        self.fingerprint = ADJUSTMENT  # so it stands for whatever the student hands in

    @property
    def lowest(self) -> float:
        return -self.question.points


def refusal(key: str, score: float, points: float | None, comment: str) -> str:
    """Why this cannot be a mark for that question, or ""."""
    most = inf if points is None else points
    least = -most if key == ADJUSTMENT else 0
    if not least <= score <= most:
        return f"{mark_text(score)} is not from {mark_text(least)} to {mark_text(points)}"
    if key == ADJUSTMENT and not comment:
        return "an adjustment needs a reason"
    return ""
