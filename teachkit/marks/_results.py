"""Where things stand: whose each file is, which files count, and each question's final mark."""

import json
from base64 import b64decode
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from hashlib import sha256

from teachkit.homework import plain_id
from teachkit.marks._store import Filed, Given, Store
from teachkit.masters import Question
from teachkit.platforms import Gradebook, Person, comparable, sender_of, shown
from teachkit.running import Mark


@dataclass
class Final:
    """One question of one file."""

    question: Question
    found: Mark | None  # None if the file could not be run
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
    filed: Filed
    assignment: str
    person: Person | None = None
    finals: list[Final] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the instructor alone
    counts: bool = True

    @property
    def student_id(self) -> str:
        return self.filed.marked.student_id

    @property
    def who(self) -> str:
        return str(self.person or self.student_id or self.filed.file)

    @property
    def late(self) -> bool:
        return sender_of(self.filed.file).late or bool(self.person and self.person.late)

    @property
    def total(self) -> float | None:
        scores = [final.score for final in self.finals]
        return sum(filter(None, scores)) if scores and self.counts and None not in scores else None

    @property
    def max_total(self) -> float:
        return sum(final.question.points for final in self.finals)

    def given(self, final: Final, score: float | None, comment: str, doubt: str = "") -> Given:
        about = (final.question.name, final.fingerprint, final.question.points)
        return Given(
            self.filed.source,
            self.filed.file,
            self.student_id,
            self.assignment,
            *about,
            score,
            comment,
            doubt,
        )


class Results:
    def __init__(self, store: Store) -> None:
        export = store.setting("gradebook")
        self.gradebook = export and Gradebook(b64decode(export["data"]), export["name"], export["column"])
        self.lessons = store.setting("lessons") or {}
        self.questions = {
            key: [Question(*fields) for fields in listed]
            for key, listed in (store.setting("questions") or {}).items()
        }
        files, given, chosen = store.files(), store.given(), store.setting("assignment")
        tally = _tally(files)
        # A newly chosen column is for the homework that came with it.
        latest = _tally([filed for filed in files if self.gradebook and filed.source == files[-1].source])
        main = max(tally, key=lambda key: (key[0] == chosen, latest[key], tally[key]), default=("", ""))
        self.assignment = chosen or main[0]  # the one that goes into the gradebook
        self.rows = [self._row(filed, main) for filed in sorted(files, key=lambda filed: filed.file)]
        self._choose_among_files(store.arrivals(), given)
        self._note_shared_ids()
        self._apply(given)

    def _row(self, filed: Filed, main: tuple[str, str]) -> Row:
        """A file that could not be run gets the usual questions, so that it can be marked by hand."""
        marked = filed.marked
        name, term = (marked.assignment, marked.term) if marked.assignment else main
        row, found = Row(filed, name), {mark.question: mark for mark in marked.marks}
        for question in self.questions.get(json.dumps([name, term]), []):
            mark = found.get(question.name)
            content = " ".join((mark.value or mark.answer).split()) if mark else filed.digest
            row.finals.append(
                Final(
                    question,
                    mark,
                    sha256(content.encode("utf-8", "replace")).hexdigest()[:16],
                    mark.score if mark else None,
                )
            )
        if self.gradebook:
            row.person = self.gradebook.owner(filed.file, row.student_id)
            if not row.person:
                row.notes.append("matches nobody in the gradebook")
            elif row.student_id and comparable(row.student_id) not in row.person.identifiers:
                row.notes.append(
                    "the typed ID is none of the uploader's: the version is that of the typed ID"
                )
            if name != self.assignment:
                row.notes.append(f"not put in the gradebook, whose column is for {self.assignment}")
        if row.late:
            row.notes.append("late")
        return row

    def _sender(self, file: str, typed_id: str) -> str:
        if not self.gradebook:
            return sender_of(file).number
        return person.number if (person := self.gradebook.owner(file, typed_id)) else ""

    def _choose_among_files(self, arrivals: Counter[str], given: list[Given]) -> None:
        """Of one student's files, the latest that has any answer counts."""
        theirs = defaultdict(list)
        for row in self.rows:
            if sender := self._sender(row.filed.file, row.student_id):
                theirs[sender, row.assignment].append(row)
        for rows in (rows for rows in theirs.values() if len(rows) > 1):
            if not self.gradebook and len({plain_id(row.student_id) for row in rows} - {""}) > 1:
                continue  # names such as hw_1_2027_ab1234.ipynb only look like a platform's
            chosen = _latest(rows, arrivals, given)
            others = [row for row in rows if row is not chosen]
            names = ", ".join(row.filed.file for row in others)
            chosen.notes.append(
                f"several files: this one counts, as the latest with answers, and not {names}"
            )
            for row in others:
                row.counts = False
                row.notes.append(f"does not count: {chosen.filed.file} does")

    def _note_shared_ids(self) -> None:
        users = defaultdict(list)
        for row in self.rows:
            if row.student_id and row.counts:
                users[row.assignment, plain_id(row.student_id)].append(row)
        for rows in users.values():
            for row in rows if len(rows) > 1 else []:
                others = [other.filed.file for other in rows if other is not row]
                row.notes.append(f"ID used twice or more: also in {', '.join(others[:10])}")

    def _apply(self, given: list[Given]) -> None:
        """Marks follow a student from a file that no longer counts to the one that does."""
        rows = {row.filed[:2]: row for row in self.rows}
        self.waiting = [mark for mark in given if mark.answer is None]
        by_file, by_question = defaultdict(list), defaultdict(list)
        for place, mark in enumerate(given):
            if mark.answer is not None:
                by_file[mark[:4]].append(place)
        self.orphans = []
        for (source, file, typed_id, assignment), places in by_file.items():
            own = rows.get((source, file))
            heir = (
                own
                if own and own.counts and own.assignment == assignment
                else self.heir(file, typed_id, assignment)
            )
            for place in places if heir else []:
                by_question[heir, given[place].question].append(place)
            if not heir:
                self.orphans.append(file)
        for row in self.rows:
            for final in row.finals:
                if marks := [given[place] for place in sorted(by_question[row, final.question.name])]:
                    _overrule(final, marks)
                if final.flag:
                    row.notes.append(f"{final.question.name}: {final.flag}")

    def heir(self, file: str, typed_id: str, assignment: str) -> Row | None:
        """The one file that counts for whoever handed in this one."""
        sender = self._sender(file, typed_id)
        rows = [row for row in self.rows if row.counts and assignment in (row.assignment, "")]
        same_id = [r for r in rows if typed_id and comparable(r.student_id) == comparable(typed_id)]
        same_name = [
            row
            for row in rows
            if row.filed.file == file and (row in same_id or not (typed_id and row.student_id))
        ]
        by_sender = [
            r
            for r in rows
            if sender and sender == (r.person.number if r.person else sender_of(r.filed.file).number)
        ]
        return next(
            (found[0] for found in (by_sender, same_name, [] if sender else same_id) if len(found) == 1), None
        )

    @property
    def absent(self) -> list[Person]:
        present = {row.person for row in self.rows if row.assignment == self.assignment}
        people = self.gradebook.people if self.gradebook else []
        return [person for person in people if person not in present and not person.excused]

    def lists(self) -> dict[str, list[str]]:
        """Whom and what the instructor should know about."""
        lists = {
            "Late": [row.who for row in self.rows if row.late and row.counts],
            "Handed in nothing": [str(person) for person in self.absent],
            "Files that match nobody": [
                row.filed.file for row in self.rows if self.gradebook and not row.person
            ],
            "Marks kept for files that are not here": sorted(
                {*self.orphans, *(mark.file for mark in self.waiting)}
            ),
        }
        return {title: names for title, names in lists.items() if names}


def _tally(files: list[Filed]) -> Counter[tuple[str, str]]:
    return Counter((filed.marked.assignment, filed.marked.term) for filed in files if filed.marked.marks)


def _latest(rows: list[Row], arrivals: Counter[str], given: list[Given]) -> Row:
    """Canvas's numbers order its own files. Otherwise the later is the one that a later run first met."""
    by_hand = [row for row in rows if _is_marked_by_hand(row, given)]
    ran = [row for row in rows if row.filed.marked.marks]
    answered = [row for row in ran if any(mark.answer or mark.value for mark in row.filed.marked.marks)]
    numbers = {row: sender_of(row.filed.file).sequence for row in by_hand + answered or ran or rows}
    return max(
        (row for row in numbers if numbers[row] in (0, max(numbers.values())) or row in by_hand),
        key=lambda r: (arrivals[r.filed.digest], r in by_hand, numbers[r], r.filed.modified, r.filed.file),
    )


def _is_marked_by_hand(row: Row, given: list[Given]) -> bool:
    """Is this a file that could not be run, such as a scan, with a mark for every question?"""
    if row.filed.marked.marks or not row.finals:
        return False
    scores = {(mark.question, mark.answer): mark.score for mark in given if mark.file == row.filed.file}
    return all(scores.get((final.question.name, final.fingerprint)) is not None for final in row.finals)


def _overrule(final: Final, marks: list[Given]) -> None:
    """Take the last mark that was given for this very answer. Any other is only flagged."""
    mark = next((mark for mark in reversed(marks) if mark.answer == final.fingerprint), None)
    points = final.question.points
    if mark is None:
        if marks[-1].score is not None:
            final.flag = f"the answer has changed since you gave it {shown(marks[-1].score)}"
        return
    final.comment, final.flag = mark.comment, mark.doubt
    if mark.score is None:
        return
    if mark.points != points:
        final.flag = f"you gave {shown(mark.score)} when it was out of {shown(mark.points)}"
    if mark.score <= points:
        final.overruled = final.score not in (None, mark.score)
        final.score = mark.score
