"""Where a class stands: whose each file is, which files count, and the marks that each has had."""

from base64 import b64decode
from collections import Counter, defaultdict
from functools import cache

from teachkit.homework import plain_id
from teachkit.marks._answer import Answer
from teachkit.marks._counting import the_one_that_counts
from teachkit.marks._questions import questions_of
from teachkit.marks._rows import Row
from teachkit.marks._store import HandMark, Store, StoredFile
from teachkit.platforms import Gradebook, Person, comparable, owner, read_gradebook, sender_of


class Sheet:
    def __init__(self, store: Store) -> None:
        self.gradebook: Gradebook | None = None
        if export := store.setting("gradebook"):
            self.gradebook = read_gradebook(b64decode(export["data"]), export["name"], None, export["column"])
        self.lessons = store.setting("lessons") or {}
        self.questions = questions_of(store)
        files = store.files()
        chosen = store.setting("assignment")
        main = self._main_homework(files, chosen)
        self.assignment = chosen or main[0]  # the one that goes into the gradebook
        self.rows = [self._row(stored, main) for stored in sorted(files, key=lambda stored: stored.file)]
        self._by_place = {(row.stored.source, row.stored.file): row for row in self.rows}
        self._sender = cache(self._sender_of)
        self._by_clue: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for row in self.rows:
            for clue in self._clues(row.stored.file, row.student_id):
                self._by_clue[clue].append(row)
        given = store.given()
        self.waiting = [mark for mark in given if mark.answer is None]
        self.orphans: set[str] = set()
        self._deal([mark for mark in given if mark.answer is not None], store.arrivals())
        self._note_shared_ids()
        alike = store.setting("alike") or {}
        for row in self.rows:
            row.notes += alike.get(row.stored.file, [])

    def _main_homework(self, files: list[StoredFile], chosen: str | None) -> tuple[str, str]:
        """Its name and term. A newly chosen column is for the homework that came with it."""
        tally = _tally(files)
        latest = _tally([stored for stored in files if self.gradebook and stored.source == files[-1].source])
        usual = next(iter(self.questions)) if len(self.questions) == 1 else ("", "")
        return max(
            tally, key=lambda key: (key[0] == chosen, latest[key], tally[key]), default=(usual[0], usual[1])
        )

    def _row(self, stored: StoredFile, main: tuple[str, str]) -> Row:
        """A file that could not be run gets the usual questions, so that it can be marked by hand."""
        report = stored.report
        name, term = (report.assignment, report.term) if report.assignment else main
        found = {finding.question: finding for finding in report.marks}
        row = Row(stored, name)
        for key, question in self.questions.get((name, term), {}).items():
            row.answers.append(Answer(stored, name, question, key, found.get(question.name)))
        if self.gradebook:
            row.person, note = owner(self.gradebook, stored.file, row.student_id)
            row.notes += filter(None, [note, *_doubts_of_the_owner(row)])
            if name != self.assignment:
                row.notes.append(f"not put in the gradebook, whose column is for {self.assignment}")
        if row.late:
            row.notes.append("late")
        return row

    def _sender_of(self, file: str, typed_id: str) -> str:
        person = owner(self.gradebook, file, typed_id).person if self.gradebook else None
        if person:
            return person.number
        sender = sender_of(file)
        return f"{sender.name} {sender.number}" if sender.platform else ""

    def _clues(self, file: str, typed_id: str) -> list[tuple[str, str]]:
        """By what two files can be known for one student's, best first."""
        if sender := self._sender(file, typed_id):
            return [("sender", sender), ("file", file)]
        return [("file", file), ("id", comparable(typed_id))] if typed_id else [("file", file)]

    def _deal(self, marks: list[HandMark], arrivals: Counter[str]) -> None:
        """Marks stay with their own file, and also follow the student to the file that counts."""
        for mark in marks:
            if answer := _answer_in(self._own_row(mark), mark):
                answer.marks.append(mark)
        self._choose_among_files(arrivals)  # a scan counts once it is marked
        for row in self.rows:
            for each in row.markable:
                each.marks.clear()
        for mark in marks:
            if not self.add(mark):
                self.orphans.add(mark.file)

    def add(self, mark: HandMark) -> list[Answer]:
        """Put a stored mark on the sheet."""
        answers = self.answers_for(mark)
        for answer in answers:
            answer.marks.append(mark)
        return answers

    def answers_for(self, mark: HandMark) -> list[Answer]:
        own = self._own_row(mark)
        rows = [own] if own and own.counts else [own, self.heir(mark.file, mark.student_id, mark.assignment)]
        return [answer for row in rows if (answer := _answer_in(row, mark))]

    def _own_row(self, mark: HandMark) -> Row | None:
        """The file that was marked, or what its sender has put in its place."""
        row = self._by_place.get((mark.source, mark.file))
        if not row:  # its folder may have moved
            moved = [each for each in self.named(mark.file) if each.stored.digest == mark.digest]
            row = moved[0] if moved and mark.digest else None
        return row if row and row.assignment == mark.assignment else None

    def named(self, file: str) -> list[Row]:
        return self._by_clue.get(("file", file), [])

    def heir(self, file: str, typed_id: str, assignment: str) -> Row | None:
        """The one file that counts for whoever handed in this one."""
        for clue in self._clues(file, typed_id):
            rows = [row for row in self._by_clue[clue] if row.counts and assignment in (row.assignment, "")]
            if clue[0] == "file" and typed_id:
                rows = [row for row in rows if comparable(row.student_id) in (comparable(typed_id), "")]
            if len(rows) == 1:
                return rows[0]
        return None

    def _choose_among_files(self, arrivals: Counter[str]) -> None:
        theirs = defaultdict(list)
        for row in self.rows:
            if sender := self._sender(row.stored.file, row.student_id):
                theirs[sender, row.assignment].append(row)
        for rows in (rows for rows in theirs.values() if len(rows) > 1):
            if not rows[0].person and len({plain_id(row.student_id) for row in rows} - {""}) > 1:
                continue  # names such as hw_1_2027_ab1234.ipynb only look like a platform's
            chosen = the_one_that_counts(rows, arrivals)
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
                others = [other.stored.file for other in rows[:11] if other is not row]
                row.notes.append(f"ID used twice or more: also in {', '.join(others[:10])}")

    def totals(self) -> dict[Person, float]:
        """What goes into the gradebook."""
        rows = [row for row in self.rows if row.assignment == self.assignment]
        return {row.person: row.total for row in rows if row.person and row.total is not None}

    def lists(self) -> dict[str, list[str]]:
        """Whom and what the instructor should know about."""
        counting = [row for row in self.rows if row.counts]
        present = {row.person for row in counting if row.assignment == self.assignment}
        people = self.gradebook.people if self.gradebook else []
        lists = {
            "The gradebook": self.gradebook.caveats if self.gradebook else [],
            "Late": [row.who for row in counting if row.late and row.adjustment.score is None],
            "Handed in nothing": [str(each) for each in people if each not in present and not each.excused],
            "Handed in a file that could not be run, to mark by hand": [
                row.who for row in counting if not row.stored.report.marks and row.total is None
            ],
            "Files that match nobody": [
                row.stored.file for row in self.rows if self.gradebook and not row.person
            ],
            "Marks kept for files or questions that are not here": sorted(
                {*self.orphans, *(mark.file for mark in self.waiting)}
            ),
        }
        return {title: names for title, names in lists.items() if names}

    def notes(self) -> dict[str, list[str]]:
        """Every note, with whom it is about. The commonest comes first."""
        notes = defaultdict(list)
        for row in self.rows:
            for note in row.all_notes if row.counts else []:
                notes[note].append(row.who)
        notes.pop("late", None)
        return dict(sorted(notes.items(), key=lambda item: -len(item[1])))


def _tally(files: list[StoredFile]) -> Counter[tuple[str, str]]:
    return Counter((stored.report.assignment, stored.report.term) for stored in files if stored.report.marks)


def _answer_in(row: Row | None, mark: HandMark) -> Answer | None:
    return next((answer for answer in row.markable if answer.key == mark.question), None) if row else None


def _doubts_of_the_owner(row: Row) -> list[str]:
    doubts = []
    known = row.person.identifiers if row.person else frozenset()
    if known and row.student_id and comparable(row.student_id) not in known:
        doubts.append("the typed ID is none of the uploader's: the version is that of the typed ID")
    if row.person and row.person.unread_status:
        doubts.append(
            f"may be late: lateness cannot be read in this language from {row.person.unread_status!r}"
        )
    return doubts
