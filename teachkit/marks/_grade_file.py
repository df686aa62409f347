"""The grade file: writing it, and taking in the marks that were typed into it.

Each row ends with a token, under which the store remembers what the row held. So a changed cell is known for
an edit however the file was sorted or saved, and even if the spreadsheet had an older copy open.
"""

import json
from hashlib import sha256
from typing import Any

from teachkit.core import CardMathError
from teachkit.marks._rows import Answer, Row
from teachkit.marks._sheet import Sheet
from teachkit.marks._store import HandMark, Store
from teachkit.platforms import Table, inert, mark_text, number, plain, read_table, write_table

_FIRST = ["file", "student_id", "assignment", "score", "max_score", "note"]
_LAST = ["total", "max_total", "student", "row"]


def grade_file(sheet: Sheet) -> tuple[bytes, dict[str, Any]]:
    """The CSV, and what to remember of each row once it has been written."""
    names = {question.name for questions in sheet.questions.values() for question in questions}
    header = [*_FIRST, *sorted(names, key=lambda name: (len(name), name)), *_LAST]
    lines, printed = [header], {}
    for row in sheet.rows:
        cells = _cells(row)
        given = {f.question.name: row.given(f, f.score, f.comment) for f in row.answers}
        record = {"cells": cells, "given": given}
        printed[token := "r" + sha256(json.dumps(record).encode()).hexdigest()[:10]] = record
        lines.append([(cells | {"row": token}).get(heading, "") for heading in header])
    return write_table(lines), printed


def _cells(row: Row) -> dict[str, str]:
    marked = row.stored.report
    automatic = [answer for answer in row.answers if not answer.question.written]
    cells = {
        "file": inert(row.stored.file),
        "student_id": inert(row.student_id),
        "assignment": marked.assignment,
        "note": inert("; ".join(marked.notes + row.notes)),
        "total": mark_text(row.total),
        "student": inert(row.person.name if row.person else ""),
    }
    if marked.marks or row.total is not None:
        cells["score"] = mark_text(sum(answer.score or 0 for answer in automatic))
        cells["max_score"] = mark_text(sum(answer.question.points for answer in automatic))
        cells["max_total"] = mark_text(row.max_total)
    return cells | {answer.question.name: _entry(row, answer) for answer in row.answers}


def _entry(row: Row, answer: Answer) -> str:
    if answer.score is not None or not answer.found or not row.counts:
        return mark_text(answer.score)
    aside = " (changed)" if answer.flag else " (blank)" if answer.blank else ""
    return f"to mark, out of {mark_text(answer.question.points)}{aside}"


def take_marks(data: bytes, name: str, store: Store) -> list[str]:
    """Store the marks that were typed in. Returns whatever else was changed, which cannot be taken in.

    Raises CardMathError for a mark that cannot be right; the caller's `store.change` then keeps nothing.
    """
    table = read_table(data, name, lambda header, _: {"file", "student id"} <= set(header))
    if not table:
        return ["it has no heading of a grade file"]
    headings = [plain(heading).replace(" ", "_") for heading in table.header]
    questions = [heading for heading in headings if heading[:1] == "q" and heading[1:].isdigit()]
    if twice := [heading for heading in questions if questions.count(heading) > 1]:
        raise CardMathError(f"{name} has two columns called {twice[0]}. Nothing was changed.")
    others = [f"the column {table.header[p]!r} is your own" for p in _own_columns(table, headings, questions)]
    rows = {line: dict(zip(headings, (cell.strip() for cell in cells))) for line, cells in table.rows.items()}
    records = {line: store.printed(cells.get("row", "").lower()) for line, cells in rows.items()}
    files = {record["cells"]["file"] for record in records.values() if record}
    current = {row.stored[:2]: row for row in Sheet(store).rows} if any(records.values()) else {}
    faults, typed = [], dict[tuple[str, str], float]()
    for line, cells in rows.items():
        record = records[line]
        if not (record or cells["file"] or cells["student_id"]):  # such as a row of sums
            continue
        if record and cells["file"] != record["cells"]["file"] and cells["file"] in files:
            faults.append(f"row {line}, column row: it belongs to another file. Was only a part sorted?")
            continue
        for question in questions:
            try:
                mark = _typed_mark(cells, question, record, store)
                if (
                    mark
                    and typed.setdefault((cells.get("row") or str(line), question), mark.score or 0)
                    != mark.score
                ):
                    raise CardMathError("another copy of this row has a different mark")
            except CardMathError as fault:
                faults.append(f"row {line}, column {question}: {fault}")
                continue
            if mark:
                store.give(_with_doubt(mark, record, current.get(mark[:2])))
        if record:
            others += [
                f"row {line}, column {heading}, was changed"
                for heading in _changed(cells, record["cells"], questions)
            ]
    if faults:
        more = f" (and {len(faults) - 10} more)" if len(faults) > 10 else ""
        raise CardMathError(f"{name}, {'; '.join(faults[:10])}{more}. Nothing was changed.")
    for line, record in records.items():
        if record:  # so that the same edit is not taken in twice
            taken = {q: rows[line][q] for q in questions if number(rows[line][q]) is not None}
            store.print(rows[line]["row"].lower(), record | {"cells": record["cells"] | taken})
    return others + (["it has rows from before this record was kept"] if None in records.values() else [])


def _own_columns(table: Table, headings: list[str], questions: list[str]) -> list[int]:
    ours = {*_FIRST, *_LAST, *questions}
    return [
        p
        for p, name in enumerate(headings)
        if name not in ours and any(row[p] for row in table.rows.values())
    ]


def _typed_mark(cells: dict[str, str], question: str, record: Any, store: Store) -> HandMark | None:
    """The mark in this cell, if it is not the one that we wrote there. An emptied cell changes nothing."""
    text, score = cells[question], number(cells[question])
    if not text or plain(text).startswith("to mark"):
        return None
    if score is None:
        raise CardMathError(f"{text[:40]!r} is not a mark")
    if record:
        if score == number(record["cells"].get(question, "")):
            return None
        if question not in record["given"]:
            raise CardMathError("this homework has no such question")
        mark = HandMark(*record["given"][question])._replace(score=score)
    else:  # a row of format 1: the mark waits until its file has been run
        file, student_id, assignment = (cells.get(key, "").removeprefix("'") for key in _FIRST[:3])
        points = [
            fields[2]
            for key, listed in store.setting("questions").items()
            for fields in listed
            if fields[0] == question and assignment in (json.loads(key)[0], "")
        ]
        mark = HandMark("", file, student_id, assignment, question, None, max(points, default=None), score)
    if score < 0 or (mark.points is not None and score > mark.points):
        raise CardMathError(f"{text} is not from 0 to {mark_text(mark.points)}")
    return mark


def _with_doubt(mark: HandMark, record: Any, row: Row | None) -> HandMark:
    """A mark typed into an older copy wins over one given since, with a note. The comment stays."""
    for answer in row.answers if row and record else []:
        if (answer.question.name, answer.fingerprint) == (mark.question, mark.answer):
            seen = number(record["cells"].get(mark.question, ""))
            doubt = f"{mark_text(mark.score)} from the spreadsheet replaced {mark_text(answer.score)}, given since"
            return mark._replace(
                comment=answer.comment, doubt="" if answer.score in (seen, mark.score) else doubt
            )
    return mark


def _changed(cells: dict[str, str], printed: dict[str, str], questions: list[str]) -> list[str]:
    """Sums that are neither what we wrote nor what the row's marks add up to, and notes with words added."""
    added = sum(number(cells[question]) or 0 for question in questions)
    changed = [
        heading
        for heading in ("score", "total")
        if cells.get(heading) and number(cells[heading]) not in (number(printed.get(heading, "")), added)
    ]
    words = [sum(c.isascii() and c.isalnum() for c in each.get("note", "")) for each in (cells, printed)]
    return changed + (["note"] if words[0] > words[1] else [])


def place_waiting_marks(store: Store) -> None:
    """Give the marks from rows of format 1 to their files, once every file has been run."""
    if all(mark.answer is not None for mark in store.given()):
        return
    sheet = Sheet(store)
    if not all(row.stored.stamp or row.stored.report.try_again for row in sheet.rows if row.stored.digest):
        return
    heirs: dict[tuple[str, ...], Row | None] = {}
    for mark in sheet.waiting:
        if mark[1:4] not in heirs:
            named = [row for row in sheet.rows if row.stored.file == mark.file]
            heirs[mark[1:4]] = named[0] if len(named) == 1 else sheet.heir(*mark[1:4])
        row = heirs[mark[1:4]]
        for answer in row.answers if row else []:
            if row and answer.question.name == mark.question:
                store.settle(mark)
                then, now = mark_text(mark.score), mark_text(answer.score)
                doubt = f"{then} is from the earlier grade file; it would now get {now}"
                if mark.score != answer.score:
                    store.give(
                        row.given(answer, mark.score, answer.comment, "" if answer.score is None else doubt)
                    )
