"""The pages: a student's feedback, the list of written answers, and the summary of a class."""

from collections import Counter
from math import floor
from pathlib import Path
from statistics import mean, median
from typing import Any

import jinja2

from teachkit.core import replace_file
from teachkit.marks._results import Results, Row
from teachkit.pages import prose
from teachkit.platforms import shown

_PAGES = jinja2.Environment(loader=jinja2.PackageLoader("teachkit.marks"), autoescape=True)
_PAGES.filters |= {"prose": prose, "shown": shown}


def page(template: str, **values: Any) -> bytes:
    return _PAGES.get_template(template).render(values).encode("utf-8", "replace")


def by_question(results: Results) -> dict[tuple[str, str], list[tuple[Row, Any]]]:
    """The answers that count, by assignment and question."""
    answers: dict[tuple[str, str], list[tuple[Row, Any]]] = {}
    for row in results.rows:
        for final in row.finals if row.counts else []:
            answers.setdefault((row.assignment, final.question.name), []).append((row, final))
    return answers


def summary_page(results: Results, lessons: Path) -> bytes:
    parts, answers = [], by_question(results)
    for name in sorted({name for name, _ in answers}):
        rows = [
            r for r in results.rows if r.assignment == name and r.counts and (r.filed.marked.marks or r.total)
        ]
        totals = [sum(final.score or 0 for final in row.finals) for row in rows]
        if not rows:
            continue
        most = max(row.max_total for row in rows)
        step = max(1, round(most / 10))
        spread = Counter(floor(total / step) * step for total in totals)
        questions = []
        for finals in ([final for _, final in each] for key, each in answers.items() if key[0] == name):
            scores = [final.score for final in finals if final.score is not None]
            made = Counter((f.found.mistake, f.found.lesson) for f in finals if f.found and f.found.mistake)
            mistakes = [
                (said, n, lesson, _lesson_page(results.lessons.get(str(lesson)), lessons))
                for (said, lesson), n in made.most_common()
            ]
            questions.append(
                (finals[0].question, round(mean(scores), 2) if scores else None, len(scores), mistakes)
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
    return page("summary.html", parts=parts, lists=results.lists())


def _lesson_page(notebook: str | None, folder: Path) -> str:
    """A link to the lesson as a page that a browser can show, which is written the first time."""
    if not notebook or not Path(notebook).is_file():
        return ""
    target = folder / f"{Path(notebook).stem}.html"
    if not target.exists():
        from nbconvert import HTMLExporter

        replace_file(target, HTMLExporter().from_filename(notebook)[0].encode())
    return f"{folder.name}/{target.name}"
