"""A deck for each lesson: the book's own page, presented."""

from pathlib import Path

from teachkit.course import Handout


def build_slides(handout: Handout, site: Path) -> None:
    (site / "slides").mkdir()
    for lesson in handout.course.lessons:
        page = (site / f"{lesson}.html").read_text(encoding="utf-8")
        start = '<base href="../"><link rel="stylesheet" href="_static/deck.css"><script type="module" src="_static/deck.js"></script>'
        (site / f"slides/{lesson}.html").write_text(
            page.replace("<head>", f"<head>{start}", 1), encoding="utf-8"
        )
