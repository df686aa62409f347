"""The pages: a student's feedback, the list of written answers, and the summary of a class."""

from collections import Counter
from math import floor
from pathlib import Path
from statistics import mean, median
from typing import Any

import jinja2

from teachkit.core import replace_file
from teachkit.marks._rows import Row
from teachkit.marks._sheet import Sheet
from teachkit.pages import plain_page, prose
from teachkit.platforms import mark_text

_PAGES = jinja2.Environment(loader=jinja2.PackageLoader("teachkit.marks"), autoescape=True)
_PAGES.filters |= {"prose": prose, "mark_text": mark_text}


def page(template: str, **values: Any) -> bytes:
    return _PAGES.get_template(template).render(values).encode("utf-8", "replace")


def by_question(sheet: Sheet) -> dict[tuple[str, str], list[tuple[Row, Any]]]:
    """The answers that count, by assignment and question."""
    answers: dict[tuple[str, str], list[tuple[Row, Any]]] = {}
    for row in sheet.rows:
        for answer in row.answers if row.counts else []:
            answers.setdefault((row.assignment, answer.question.name), []).append((row, answer))
    return answers


def summary_page(sheet: Sheet, lessons: Path) -> bytes:
    parts, answers = [], by_question(sheet)
    for name in sorted({name for name, _ in answers}):
        rows = [
            r for r in sheet.rows if r.assignment == name and r.counts and (r.stored.report.marks or r.total)
        ]
        totals = [sum(answer.score or 0 for answer in row.answers) for row in rows]
        if not rows:
            continue
        most = max(row.max_total for row in rows)
        step = max(1, round(most / 10))
        spread = Counter(floor(total / step) * step for total in totals)
        questions = []
        for alike in ([answer for _, answer in each] for key, each in answers.items() if key[0] == name):
            scores = [answer.score for answer in alike if answer.score is not None]
            made = Counter((f.found.mistake, f.found.lesson) for f in alike if f.found and f.found.mistake)
            mistakes = [
                (said, n, lesson, _lesson_page(sheet.lessons.get(str(lesson)), lessons))
                for (said, lesson), n in made.most_common()
            ]
            questions.append(
                (alike[0].question, round(mean(scores), 2) if scores else None, len(scores), mistakes)
            )
        parts.append(
            {
                "name": name,
                "students": len(rows),
                "unfinished": sum(row.total is None for row in rows),
                "mean": round(mean(totals), 2),
                "median": median(totals),
                "most": most,
                "spread": [(low, low + step, spread[low]) for low in range(0, floor(most) + 1, step)],
                "questions": questions,
            }
        )
    return page("summary.html", parts=parts, lists=sheet.lists())


def _lesson_page(notebook: str | None, folder: Path) -> str:
    """A link to the lesson as a page that a browser can show, which is written the first time."""
    if not notebook or not Path(notebook).is_file():
        return ""
    target = folder / f"{Path(notebook).stem}.html"
    if not target.exists():
        replace_file(target, plain_page(Path(notebook)).encode())
    return f"{folder.name}/{target.name}"
