"""Where things stand: whose each file is, which files count, and each question's final mark."""

import json
from base64 import b64decode
from collections import Counter, defaultdict
from hashlib import sha256

from teachkit.homework import plain_id
from teachkit.marks._counting import the_one_that_counts
from teachkit.marks._rows import Answer, Row
from teachkit.marks._standing import overrule
from teachkit.marks._store import HandMark, Store, StoredFile
from teachkit.masters import Question
from teachkit.platforms import Person, comparable, owner, read_gradebook, sender_of


class Sheet:
    def __init__(self, store: Store) -> None:
        export = store.setting("gradebook")
        self.gradebook = export and read_gradebook(
            b64decode(export["data"]), export["name"], export["column"]
        )
        self.lessons = store.setting("lessons") or {}
        self.questions = {
            key: [Question(*fields) for fields in listed]
            for key, listed in (store.setting("questions") or {}).items()
        }
        files, given, chosen = store.files(), store.given(), store.setting("assignment")
        tally = _tally(files)
        # A newly chosen column is for the homework that came with it.
        latest = _tally([stored for stored in files if self.gradebook and stored.source == files[-1].source])
        main = max(tally, key=lambda key: (key[0] == chosen, latest[key], tally[key]), default=("", ""))
        self.assignment = chosen or main[0]  # the one that goes into the gradebook
        self.rows = [self._row(stored, main) for stored in sorted(files, key=lambda stored: stored.file)]
        self._choose_among_files(store.arrivals(), given)
        self._note_shared_ids()
        self._apply(given)

    def _row(self, stored: StoredFile, main: tuple[str, str]) -> Row:
        """A file that could not be run gets the usual questions, so that it can be marked by hand."""
        marked = stored.report
        name, term = (marked.assignment, marked.term) if marked.assignment else main
        row, found = Row(stored, name), {mark.question: mark for mark in marked.marks}
        for question in self.questions.get(json.dumps([name, term]), []):
            mark = found.get(question.name)
            content = " ".join((mark.value or mark.answer).split()) if mark else stored.digest
            row.answers.append(
                Answer(
                    question,
                    mark,
                    sha256(content.encode("utf-8", "replace")).hexdigest()[:16],
                    mark.score if mark else None,
                )
            )
        if self.gradebook:
            row.person = owner(self.gradebook, stored.file, row.student_id)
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
        return person.number if (person := owner(self.gradebook, file, typed_id)) else ""

    def _choose_among_files(self, arrivals: Counter[str], given: list[HandMark]) -> None:
        """Of one student's files, the latest that has any answer counts."""
        theirs = defaultdict(list)
        for row in self.rows:
            if sender := self._sender(row.stored.file, row.student_id):
                theirs[sender, row.assignment].append(row)
        for rows in (rows for rows in theirs.values() if len(rows) > 1):
            if not self.gradebook and len({plain_id(row.student_id) for row in rows} - {""}) > 1:
                continue  # names such as hw_1_2027_ab1234.ipynb only look like a platform's
            chosen = the_one_that_counts(rows, arrivals, given)
            others = [row for row in rows if row is not chosen]
            names = ", ".join(row.stored.file for row in others)
            chosen.notes.append(
                f"several files: this one counts, as the latest with answers, and not {names}"
            )
            for row in others:
                row.counts = False
                row.notes.append(f"does not count: {chosen.stored.file} does")

    def _note_shared_ids(self) -> None:
        users = defaultdict(list)
        for row in self.rows:
            if row.student_id and row.counts:
                users[row.assignment, plain_id(row.student_id)].append(row)
        for rows in users.values():
            for row in rows if len(rows) > 1 else []:
                others = [other.stored.file for other in rows if other is not row]
                row.notes.append(f"ID used twice or more: also in {', '.join(others[:10])}")

    def _apply(self, given: list[HandMark]) -> None:
        """Marks follow a student from a file that no longer counts to the one that does."""
        rows = {row.stored[:2]: row for row in self.rows}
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
            for answer in row.answers:
                if marks := [given[place] for place in sorted(by_question[row, answer.question.name])]:
                    overrule(answer, marks)
                if answer.flag:
                    row.notes.append(f"{answer.question.name}: {answer.flag}")

    def heir(self, file: str, typed_id: str, assignment: str) -> Row | None:
        """The one file that counts for whoever handed in this one."""
        sender = self._sender(file, typed_id)
        rows = [row for row in self.rows if row.counts and assignment in (row.assignment, "")]
        same_id = [r for r in rows if typed_id and comparable(r.student_id) == comparable(typed_id)]
        same_name = [
            row
            for row in rows
            if row.stored.file == file and (row in same_id or not (typed_id and row.student_id))
        ]
        by_sender = [
            r
            for r in rows
            if sender and sender == (r.person.number if r.person else sender_of(r.stored.file).number)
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
                row.stored.file for row in self.rows if self.gradebook and not row.person
            ],
            "Marks kept for files that are not here": sorted(
                {*self.orphans, *(mark.file for mark in self.waiting)}
            ),
        }
        return {title: names for title, names in lists.items() if names}


def _tally(files: list[StoredFile]) -> Counter[tuple[str, str]]:
    return Counter((stored.report.assignment, stored.report.term) for stored in files if stored.report.marks)
