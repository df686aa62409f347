"""The grade file, the feedback pages and the list of written answers. A student's text stays text."""

import csv
import io
from collections.abc import Mapping

import jinja2

from cardmath.instructor._marking import Mark, Marked
from cardmath.instructor._master import Master

_PAGES = jinja2.Environment(loader=jinja2.PackageLoader("cardmath.instructor"), autoescape=True)


def grade_file(rows: Mapping[str, Marked], masters: list[Master]) -> bytes:
    """CSV in UTF-8 with a byte order mark, which Excel needs to read accents."""
    names = {question.name for master in masters for question in master.questions}
    questions = sorted(names, key=lambda name: (len(name), name))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["file", "student_id", "assignment", "score", "max_score", "note", *questions])
    for file, row in rows.items():
        automatic = [(mark.score, mark.points) for mark in row.marks if mark.score is not None]
        totals = [f"{sum(pair[i] for pair in automatic):g}" if row.marks else "" for i in (0, 1)]
        marks = {mark.question: _entry(mark) for mark in row.marks}
        who, note = [_inert(file), _inert(row.student_id), row.assignment], _inert("; ".join(row.notes))
        writer.writerow([*who, *totals, note, *(marks.get(name, "") for name in questions)])
    return text.getvalue().encode("utf-8-sig", "replace")


def _entry(mark: Mark) -> str:
    if mark.score is not None:
        return f"{mark.score:g}"
    return f"to mark, out of {mark.points:g}" + ("" if mark.answer else " (blank)")


def _inert(text: str) -> str:
    """A spreadsheet takes a cell that starts with = + - or @ for a formula, unless an apostrophe leads."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) or text[:1] in ("\t", "\r") else text


def feedback_page(file: str, row: Marked) -> bytes:
    return _PAGES.get_template("feedback.html").render(file=file, row=row).encode("utf-8", "replace")


def written_page(rows: Mapping[str, Marked], masters: list[Master]) -> bytes:
    return _PAGES.get_template("written.html").render(rows=rows, masters=masters).encode("utf-8", "replace")
