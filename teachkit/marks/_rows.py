"""One file of a class, and where each of its answers stands."""

from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

from teachkit.marks._answer import Adjustment, Answer
from teachkit.marks._store import StoredFile
from teachkit.platforms import Person, sender_of


@dataclass(eq=False)
class Row:
    stored: StoredFile
    assignment: str
    person: Person | None = None
    answers: list[Answer] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the instructor alone
    counts: bool = True

    @cached_property
    def adjustment(self) -> Adjustment:
        return Adjustment(self.stored, self.assignment, self.max_total)

    @property
    def markable(self) -> list[Answer]:
        return [*self.answers, self.adjustment]

    @property
    def student_id(self) -> str:
        return self.stored.report.student_id

    @property
    def who(self) -> str:
        return str(self.person or self.student_id or self.stored.file)

    @property
    def edition(self) -> str:
        """Is the same in any marks file that has this very file, with these questions in this order."""
        questions = [answer.question for answer in self.answers]
        asked = [(each.name, each.title or each.wording, each.points) for each in questions]
        return sha256(repr([self.stored.digest, asked]).encode()).hexdigest()[:8]

    @property
    def late(self) -> bool:
        return sender_of(self.stored.file).late or bool(self.person and self.person.late)

    @property
    def total(self) -> float | None:
        scores = [answer.score for answer in self.answers]
        if not scores or not self.counts or None in scores:
            return None
        return max(0, sum(filter(None, [*scores, self.adjustment.score])))

    @property
    def all_notes(self) -> list[str]:
        flags = [f"{each.question.name}: {each.flag}" for each in self.markable if self.counts and each.flag]
        doubts = [f"{found.question}: {found.doubt}" for found in self.stored.report.marks if found.doubt]
        return [*self.stored.report.notes, *self.notes, *doubts, *flags]

    @property
    def max_total(self) -> float:
        return sum(answer.question.points for answer in self.answers)
