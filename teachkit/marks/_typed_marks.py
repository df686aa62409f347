"""Taking in the marks that were typed into a copy of the grade file.

A typed mark is taken if its marker had seen the mark that stands. If not, that one stays, and both are named.
"""

import re
from typing import Any

from teachkit.core import CardMathError
from teachkit.marks._answer import ADJUSTMENT, Answer, refusal
from teachkit.marks._grade_file import FIRST, LAST, TOKEN_LENGTH
from teachkit.marks._rows import Row
from teachkit.marks._sheet import Sheet
from teachkit.marks._store import HandMark, Store
from teachkit.platforms import Table, mark_text, number, plain, read_table

Cells = dict[str, str]

_QUESTION = re.compile(r"q\d+[a-z]?")


def _offer(store: Store, sheet: Sheet, answer: Answer, mark: HandMark, seen: bool, why: str = "") -> None:
    """`seen` says whether whoever typed this mark had seen the answer and the mark that stand."""
    if answer.key != ADJUSTMENT:  # whose reason is the one comment that the grade file holds
        mark = mark._replace(comment=answer.comment)
    if mark.score == answer.by_hand and (mark.comment == answer.comment or not seen):
        return
    if not seen:
        stands = f"{mark_text(answer.score)} was kept" if answer.score is not None else "it was not taken"
        mark = answer.doubted(
            f"conflict: another copy of the grade file has {mark_text(mark.score)}{why}, and {stands}"
        )
    store.give(mark)
    sheet.add(mark)


def take_marks(data: bytes, name: str, store: Store, ours: bool = True) -> list[str]:
    """Store the marks that were typed in. Returns whatever else was changed, which cannot be taken in.

    Raises CardMathError for a mark that cannot be right; the caller's `store.change` then keeps nothing.
    A file that is not `ours` is another marker's copy.
    """
    table = read_table(data, name, lambda header, _: {"file", "student id"} <= set(header))
    if not table and not ours:
        raise CardMathError(f"{name} is not a grade file. Nothing was changed.")
    if not table:
        return ["it has no heading of a grade file"]
    headings = [plain(heading).replace(" ", "_") for heading in table.header]
    questions = [heading for heading in headings if _QUESTION.fullmatch(heading) or heading == ADJUSTMENT]
    if twice := [heading for heading in questions if questions.count(heading) > 1]:
        raise CardMathError(f"{name} has two columns called {twice[0]}. Nothing was changed.")
    others = [f"the column {table.header[p]!r} is your own" for p in _own_columns(table, headings, questions)]
    rows = {line: dict(zip(headings, map(str.strip, cells))) for line, cells in table.rows.items()}
    records = {line: store.printed(cells.get("row", "").lower()) for line, cells in rows.items()}
    files = {record["cells"]["file"] for record in records.values() if record}
    taking = _Taking(store, (store.setting("unwritten") or {}) if ours else {})
    faults = []
    for line, cells in rows.items():
        record = records[line]
        if not (record or cells.get("row") or cells.get("assignment") or taking.has_file(cells["file"])):
            others.append(f"row {line} is no file's")  # such as a row of sums
        elif record and cells["file"] != record["cells"]["file"] and cells["file"] in files:
            faults.append(f"row {line}, column row: it belongs to another file. Was only a part sorted?")
        else:
            cells = _with_a_total_as_an_adjustment(cells, record["cells"], questions) if record else cells
            for question in filter(cells.get, dict.fromkeys([*questions, ADJUSTMENT])):
                try:
                    taking.cell(cells, question, record)
                except CardMathError as fault:
                    faults.append(f"row {line}, column {question}: {fault}")
            changed = _changed(cells, record["cells"], questions) if record else []
            others += [f"row {line}, column {heading}, was changed" for heading in changed]
            others += [] if record else ["it has rows that were not written from this marks file"]
    if faults:
        more = f" (and {len(faults) - 10} more)" if len(faults) > 10 else ""
        raise CardMathError(f"{name}, {'; '.join(faults[:10])}{more}. Nothing was changed.")
    if ours:
        store.set("unwritten", taking.unwritten)
    return list(dict.fromkeys(others))


class _Taking:
    """`unwritten` is for a grade file that is edited again before we can write it, as when it is locked.

    It has each score that was taken from it, with the count of changes that its marker has now seen.
    """

    def __init__(self, store: Store, unwritten: dict[str, tuple[float, int | None]]) -> None:
        self._store = store
        self._sheet = Sheet(store)
        self._typed: dict[str, float] = {}
        self.unwritten = unwritten

    def has_file(self, cell: str) -> bool:
        return bool(self._sheet.named(cell.removeprefix("'")))

    def cell(self, cells: Cells, question: str, record: Any) -> None:
        """An emptied cell changes nothing."""
        text = cells[question]
        score = number(text)
        if not text or plain(text).startswith("to mark"):
            return
        if score is None:
            raise CardMathError(f"{text[:40]!r} is not a mark")
        if not record:
            return self._from_elsewhere(cells, question, score)
        place = f"{cells['row'].lower()} {question}"
        printed = number(record["cells"].get(question, ""))
        earlier = _reason(record["cells"], question)
        reason = _reason(cells, question) or earlier
        if "?" in reason and _letters(reason) == _letters(earlier):  # a letter was lost in saving
            reason = earlier
        reworded = reason.split() != earlier.split()
        if score == printed and place not in self.unwritten and not reworded:
            return
        mark = _as_printed(record, question)._replace(score=score, comment=reason)
        _refuse_out_of_range(mark)
        if self._typed.setdefault(place, score) != score:
            raise CardMathError("another copy of this row has a different mark")
        before, saw = self.unwritten.get(place, (printed, record.get("changes", {}).get(question)))
        if score == before and not reworded:
            return
        answer = next((each for each in self._sheet.answers_for(mark) if each.is_meant_by(mark)), None)
        if not answer:  # the doubt is shown if that answer comes back
            self._store.give(mark._replace(doubt="this mark came in while the answer was another"))
            return
        if score == printed and not reworded:  # typed back, or an old copy restored: there is no telling
            seen = False
        elif saw is None:  # format 2 kept no count
            seen = answer.by_hand in (None, printed)
        else:
            seen = answer.changes == saw
        _offer(self._store, self._sheet, answer, mark, seen)
        self.unwritten[place] = score, answer.changes if seen else saw

    def _from_elsewhere(self, cells: Cells, question: str, score: float) -> None:
        """A row of format 1, or from another marks file. The mark waits until its file has been run."""
        file, student_id, assignment = (cells.get(key, "").removeprefix("'") for key in FIRST[:3])
        points = [
            each.points
            for (name, _), listed in self._sheet.questions.items()
            for each in listed.values()
            if each.name == question and assignment in (name, "")
        ]
        edition = cells.get("row", "").lower()[TOKEN_LENGTH:]
        most = max(points, default=None)
        mark = HandMark(
            "",
            file,
            student_id,
            assignment,
            question,
            None,
            most,
            score,
            _reason(cells, question),
            "",
            edition,
        )
        _refuse_out_of_range(mark)
        self._store.give(mark)


def _refuse_out_of_range(mark: HandMark) -> None:
    if fault := refusal(mark.question, mark.score or 0, mark.points, mark.comment):
        raise CardMathError(fault)


def _own_columns(table: Table, headings: list[str], questions: list[str]) -> list[int]:
    ours = {*FIRST, *LAST, *questions}
    return [
        p
        for p, name in enumerate(headings)
        if name not in ours and any(row[p] for row in table.rows.values())
    ]


def _changed(cells: dict[str, str], printed: dict[str, str], questions: list[str]) -> list[str]:
    """Sums that are neither what we wrote nor what the row's marks add up to, and notes with words added."""
    added = round(sum(number(cells.get(column, "")) or 0 for column in {*questions, ADJUSTMENT}), 4)
    changed = [
        heading
        for heading in ("score", "total")
        if cells.get(heading) and number(cells[heading]) not in (number(printed.get(heading, "")), added)
    ]
    if len(_letters(cells.get("note", ""))) > len(_letters(printed.get("note", ""))):
        changed.append("note")
    if cells.get("reason") and not cells.get(ADJUSTMENT) and not printed.get("reason"):
        changed.append("reason")
    return changed


def _letters(text: str) -> str:
    """What any spreadsheet gives back as it was."""
    return re.sub("[^A-Za-z0-9]", "", text)


def _reason(cells: Cells, question: str) -> str:
    return cells.get("reason", "").removeprefix("'") if question == ADJUSTMENT else ""


def _with_a_total_as_an_adjustment(cells: Cells, printed: Cells, questions: list[str]) -> Cells:
    """A finished total that was changed by hand is kept, as the adjustment that would give it."""
    total = number(cells.get("total", ""))
    if total is None or number(printed.get("total", "")) in (None, total):
        return cells
    if any(number(cells[question]) != number(printed.get(question, "")) for question in questions):
        return cells  # the total may be from before that mark was changed
    added = sum(number(text) or 0 for heading, text in printed.items() if _QUESTION.fullmatch(heading))
    if abs(total - added) < 0.005 or not 0 <= total <= (number(printed["max_total"]) or 0):
        return cells  # a spreadsheet's own sum, or its percentage
    reason = cells.get("reason") or "Your instructor set the total."
    return cells | {ADJUSTMENT: mark_text(total - added), "reason": reason}


def _as_printed(record: Any, question: str) -> HandMark:
    """The mark that a row was written with. One of format 2 has no adjustment."""
    if question in record["given"]:
        return HandMark(*record["given"][question])
    if question != ADJUSTMENT or not record["given"]:
        raise CardMathError("this homework has no such question")
    marks = [HandMark(*fields) for fields in record["given"].values()]
    most = sum(mark.points or 0 for mark in marks)
    return marks[0]._replace(question=ADJUSTMENT, answer=ADJUSTMENT, points=most, doubt="")


def place_waiting_marks(store: Store) -> None:
    """Give the marks of rows from elsewhere to their files, once every file has been run."""
    if not store.has_waiting():
        return
    sheet = Sheet(store)
    if not all(row.stored.stamp or row.stored.report.try_again for row in sheet.rows if row.stored.digest):
        return
    arrivals = store.arrivals()
    for mark in sheet.waiting:
        named = [row for row in sheet.named(mark.file) if row.counts]
        row = named[0] if len(named) == 1 else sheet.heir(mark.file, mark.student_id, mark.assignment)
        answer = next((a for a in row.markable if a.question.name == mark.question), None) if row else None
        if row and answer:
            store.settle(mark)
            _place(store, sheet, row, answer, mark, came_later=arrivals[row.stored.digest] > 1)


def _place(store: Store, sheet: Sheet, row: Row, answer: Answer, mark: HandMark, came_later: bool) -> None:
    """Nothing says what such a row was printed with, so a score that is the automatic one is nobody's."""
    if mark.score == answer.automatic:
        return
    doubt = ""
    taken = f"{mark_text(mark.score)} is from the earlier grade file"
    if answer.automatic is not None:
        doubt = f"{taken}; it would now get {mark_text(answer.automatic)}"
    elif came_later and not mark.digest:
        doubt = f"{taken}, which may be older than this answer"
    why = "" if mark.digest in ("", row.edition) else " for another version of the file or the master"
    seen = not why and not answer.changes
    _offer(store, sheet, answer, answer.mark(mark.score, mark.comment, doubt), seen, why)
