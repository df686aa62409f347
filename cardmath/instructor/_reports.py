"""The grade file, the feedback pages and the list of written answers. A student's text stays text."""

import csv
import io
from collections.abc import Sequence
from html import escape

from cardmath.instructor._marking import Mark, Marked
from cardmath.instructor._masters import masters

_STYLE = (
    "body{font:16px/1.5 sans-serif;max-width:46em;margin:2em auto;padding:0 1em}"
    "pre{background:#f3f3f3;padding:.6em;white-space:pre-wrap;overflow-wrap:anywhere}"
)


def grade_file(rows: Sequence[Marked]) -> bytes:
    """CSV in UTF-8 with a byte order mark, which Excel needs to read accents."""
    names = {question.name for master in masters().values() for question in master.questions}
    questions = sorted(names, key=lambda name: (len(name), name))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["file", "student_id", "assignment", "score", "max_score", "note", *questions])
    for row in rows:
        totals = [f"{row.score:g}", f"{row.max_score:g}"] if row.marks else ["", ""]
        marks = {mark.question.name: _entry(mark) for mark in row.marks}
        who, note = [_inert(row.file), _inert(row.student_id), row.assignment], _inert("; ".join(row.notes))
        writer.writerow([*who, *totals, note, *(marks.get(name, "") for name in questions)])
    return text.getvalue().encode("utf-8-sig", "replace")


def _entry(mark: Mark) -> str:
    if mark.score is not None:
        return f"{mark.score:g}"
    return f"to mark, out of {mark.question.points:g}" + ("" if mark.answer else " (blank)")


def _inert(text: str) -> str:
    """A spreadsheet takes a cell that starts with = + - or @ for a formula, unless an apostrophe leads."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) or text[:1] in ("\t", "\r") else text


def _page(title: str, parts: list[str]) -> bytes:
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{_STYLE}</style>'
    body = "\n".join([f"<h1>{escape(title)}</h1>", *parts])
    return f'<!DOCTYPE html>\n<html lang="en"><head>{head}</head><body>\n{body}\n</body></html>\n'.encode(
        "utf-8", "replace"
    )


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def feedback_page(row: Marked) -> bytes:
    total = (
        f"Automatic marks: {row.score:g} of {row.max_score:g}." if row.marks else "This file was not marked."
    )
    parts = [
        _tag("p", f"File: {row.file}"),
        _tag("p", total),
        *(_tag("p", f"Note: {note}.") for note in row.notes),
    ]
    for question, score, answer, comment in row.marks:
        worth = (
            f"written, worth {question.points:g}" if score is None else f"{score:g} of {question.points:g}"
        )
        parts += [
            _tag("h2", f"{question.name}: {worth}"),
            _tag("p", comment),
            _tag("pre", answer) if answer else "",
        ]
    return _page(
        f"Feedback for {row.student_id or row.file}" + f": {row.assignment}" * bool(row.assignment), parts
    )


def written_page(rows: Sequence[Marked]) -> bytes:
    """Every written answer, question by question, under the model answer."""
    parts = []
    for master in masters().values():
        theirs = [row for row in rows if row.assignment == master.name and row.marks]
        for place, question in enumerate(master.questions):
            if question.written and theirs:
                parts.append(_tag("h2", f"{master.name} {question.name}, out of {question.points:g}"))
                parts.append(_tag("p", master.cells[question.name].source))
                for row in theirs:
                    parts.append(_tag("h3", f"{row.student_id or 'no ID'} ({row.file})"))
                    parts.append(_tag("pre", row.marks[place].answer or "(blank)"))
    return _page("Written answers to mark", parts)
