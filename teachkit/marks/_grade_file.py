"""Writing the grade file.

Each row ends with a token, under which the store remembers what the row held. So a changed cell is known for
an edit however the file was sorted or saved, and even if the spreadsheet had an older copy open. The token
ends with the row's edition, which tells another marker's store what was marked.
"""

import json
from hashlib import sha256
from typing import Any

from teachkit.marks._answer import ADJUSTMENT, Answer
from teachkit.marks._rows import Row
from teachkit.marks._sheet import Sheet
from teachkit.masters import whole_of
from teachkit.platforms import inert, mark_text, write_table

FIRST = ["file", "student_id", "assignment", "score", "max_score", "note"]
LAST = ["total", "max_total", "student", ADJUSTMENT, "reason", "row"]
TOKEN_LENGTH = 11  # without the edition


def grade_file(sheet: Sheet) -> tuple[bytes, dict[str, Any]]:
    """The CSV, and what to remember of each row."""
    names = {question.name for questions in sheet.questions.values() for question in questions.values()}
    header = [*FIRST, *sorted(names, key=lambda name: (len(whole_of(name)), name)), *LAST]
    lines = [header]
    printed = {}
    for row in sheet.rows:
        cells = _cells(row)
        record = {
            "cells": cells,
            "given": {
                answer.question.name: answer.mark(answer.score, answer.comment) for answer in row.markable
            },
            "changes": {answer.question.name: answer.changes for answer in row.markable},
        }
        token = f"r{sha256(json.dumps(record).encode()).hexdigest()}"[:TOKEN_LENGTH] + row.edition
        printed[token] = record
        cells = cells | {"row": token}
        lines.append([cells.get(heading, "") for heading in header])
    return write_table(lines), printed


def _cells(row: Row) -> dict[str, str]:
    report = row.stored.report
    automatic = [answer for answer in row.answers if not answer.question.written]
    cells = {
        "file": inert(row.stored.file),
        "student_id": inert(row.student_id),
        "assignment": report.assignment,
        "note": inert("; ".join(row.all_notes)),
        "total": mark_text(row.total),
        ADJUSTMENT: mark_text(row.adjustment.score),
        "reason": inert(row.adjustment.comment),
        "student": inert(row.person.name if row.person else ""),
    }
    if report.marks or row.total is not None:
        cells["score"] = mark_text(sum(answer.score or 0 for answer in automatic))
        cells["max_score"] = mark_text(sum(answer.question.points for answer in automatic))
        cells["max_total"] = mark_text(row.max_total)
    return cells | {answer.question.name: _entry(row, answer) for answer in row.answers}


def _entry(row: Row, answer: Answer) -> str:
    if answer.score is not None or not answer.found or not row.counts:
        return mark_text(answer.score)
    aside = " (changed)" if answer.flag else " (blank)" if answer.blank else ""
    return f"to mark, out of {mark_text(answer.question.points)}{aside}"
