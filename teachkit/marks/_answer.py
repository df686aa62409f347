"""One answer in one file, and the rule for its mark.

A mark that a person gave is about what the student wrote. It stands for that very file, however the master
or a rerun changes what is found there, and for the same answer in a resubmission. Any other is flagged.
"""

from dataclasses import dataclass, field
from itertools import groupby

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

    def __post_init__(self) -> None:
        self.fingerprint = self.stored.fingerprint(self.found)

    def is_meant_by(self, mark: HandMark) -> bool:
        same_file = bool(mark.digest) and mark.digest == self.stored.digest
        return same_file or mark.answer == self.fingerprint

    @property
    def _own_marks(self) -> list[HandMark]:
        return list(filter(self.is_meant_by, self.marks))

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
        """How often people have changed the score. A marker who saw fewer has not seen the latest."""
        return len(list(groupby([None, *(mark.score for mark in self._own_marks)]))) - 1

    @property
    def comment(self) -> str:
        own = self._own_marks
        return own[-1].comment if own else ""

    @property
    def overruled(self) -> bool:
        return self.automatic not in (None, self.score)

    @property
    def blank(self) -> bool:
        return bool(self.found and self.question.written and not self.found.answer)

    @property
    def flag(self) -> str:
        """Why a person must look again."""
        own = self._own_marks
        if own and own[-1].doubt:
            return own[-1].doubt
        if own and own[-1].score is not None and own[-1].points != self.question.points:
            return f"you gave {mark_text(own[-1].score)} when it was out of {mark_text(own[-1].points)}"
        others = [mark for mark in self.marks if not self.is_meant_by(mark)]
        if not self.changes and others and others[-1].score is not None:
            return f"the answer has changed since you gave it {mark_text(others[-1].score)}"
        return ""

    def mark(self, score: float | None, comment: str, doubt: str = "") -> HandMark:
        """A mark for this answer, ready to be stored."""
        stored = self.stored
        whose = (stored.source, stored.file, stored.report.student_id, self.assignment)
        return HandMark(
            *whose, self.key, self.fingerprint, self.question.points, score, comment, doubt, stored.digest
        )
