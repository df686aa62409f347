"""A reveal.js deck for each lesson.

Only a browser knows how much fits on a screen in its own fonts, so deck/deck.js deals the passages out.
"""

import ast
import re
import shutil
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Template

from teachkit.course import Handout
from teachkit.publishing._still import still_page

DECK = Path(__file__).parent / "deck"
REVEAL = ("dist/reveal.js", "dist/reveal.css", "LICENSE")

_ONLY_SHOWS = re.compile(r"(\w+ = )?widgets\.|draw\.|\w+\.beside\(|\w+$")


def _worth_showing(cell: Any) -> bool:
    """Code is left out if it only imports, or only asks for the picture that the slide shows."""
    try:
        statements = ast.parse(cell.source).body
    except SyntaxError:  # IPython's own commands
        return True
    work = [ast.unparse(each) for each in statements if not isinstance(each, ast.Import | ast.ImportFrom)]
    if any("text/html" in output.get("data", {}) for output in cell.outputs):
        return not all(_ONLY_SHOWS.match(statement) for statement in work)
    return bool(work)


def build_slides(handout: Handout, out: Path) -> None:
    (out / "reveal").mkdir(parents=True, exist_ok=True)
    reveal = files("sphinx_revealjs") / "_static" / "revealjs"
    for name in REVEAL:
        (out / "reveal" / Path(name).name).write_bytes((reveal / name).read_bytes())
    for name in ("deck.css", "deck.js"):
        shutil.copyfile(DECK / name, out / name)
    template = Template((DECK / "deck.html").read_text(encoding="utf-8"), autoescape=True)
    for lesson in handout.course.lessons:
        title, passages = still_page(handout, lesson, _worth_showing, root="../")
        deck = template.render(name=lesson, title=title, passages=passages)
        (out / f"{lesson}.html").write_text(deck, encoding="utf-8")
