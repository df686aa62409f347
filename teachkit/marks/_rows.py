"""One file of a class, and where each of its answers stands."""

from dataclasses import dataclass, field

from teachkit.marks._store import HandMark, StoredFile
from teachkit.masters import Question
from teachkit.platforms import Person, sender_of
from teachkit.running import Finding


@dataclass
class Answer:
    """One question of one file."""

    question: Question
    found: Finding | None  # None if the file could not be run
    fingerprint: str
    score: float | None
    comment: str = ""  # the instructor's
    overruled: bool = False
    flag: str = ""

    @property
    def blank(self) -> bool:
        return bool(self.found and self.question.written and not self.found.answer)


@dataclass(eq=False)
class Row:
    stored: StoredFile
    assignment: str
    person: Person | None = None
    answers: list[Answer] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the instructor alone
    counts: bool = True

    @property
    def student_id(self) -> str:
        return self.stored.report.student_id

    @property
    def who(self) -> str:
        return str(self.person or self.student_id or self.stored.file)

    @property
    def late(self) -> bool:
        return sender_of(self.stored.file).late or bool(self.person and self.person.late)

    @property
    def total(self) -> float | None:
        scores = [answer.score for answer in self.answers]
        return sum(filter(None, scores)) if scores and self.counts and None not in scores else None

    @property
    def max_total(self) -> float:
        return sum(answer.question.points for answer in self.answers)

    def given(self, answer: Answer, score: float | None, comment: str, doubt: str = "") -> HandMark:
        about = (answer.question.name, answer.fingerprint, answer.question.points)
        return HandMark(
            self.stored.source,
            self.stored.file,
            self.student_id,
            self.assignment,
            *about,
            score,
            comment,
            doubt,
        )
