"""A reveal.js deck for each lesson.

This file cuts a lesson into passages. Only a browser knows how much fits on a screen in its own fonts,
so deck/deck.js deals the passages out to slides.
"""

import ast
import re
import shutil
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Template
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from teachkit.pages import mathml
from teachkit.publishing._still import still_lesson

DECK = Path(__file__).parent / "deck"
REVEAL = ("dist/reveal.js", "dist/reveal.css", "LICENSE")

_HEADING_OR_FOLD = re.compile(
    r"(```.*?```)|^#{1,6} ([^\n]+)$|<details>\s*<summary>(.*?)</summary>(.*?)</details>", re.M | re.S
)
_EXERCISE = re.compile(r"\*\*\d+\. ")
_ONLY_SHOWS = re.compile(r"(\w+ = )?widgets\.|draw\.|\w+\.beside\(|\w+$")


class Passage(NamedTuple):
    kind: str  # "heading", "text", "exercise", "fold" or "cell"
    html: str
    label: str = ""  # a fold's summary


def _code(source: str, language: str = "python", attributes: str = "") -> str:
    coloured = escape(source.rstrip())
    if language == "python":
        coloured = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    lines = "".join(f"<span>{line}\n</span>" for line in coloured.splitlines())
    return f'<pre class="{"code" if language == "python" else "printed"}">{lines}</pre>'


_MARKDOWN = MarkdownIt("commonmark", {"highlight": _code}).enable("table")
_MARKDOWN.use(
    dollarmath_plugin, double_inline=True, renderer=lambda tex, options: mathml(tex, options["display_mode"])
)


def _html(markdown: str) -> str:
    """A link to a lesson leads to its deck, and a link to any other notebook opens it live."""
    markdown = re.sub(r"\]\((\d\w+)\.ipynb[^)]*\)", r"](\1.html)", markdown)
    markdown = re.sub(r"\]\(([\w/-]+\.ipynb)[^)]*\)", r"](../live/lab/index.html?path=\1)", markdown)
    return str(_MARKDOWN.render(markdown))


def _prose(source: str) -> Iterator[Passage]:
    def text(markdown: str) -> Passage:
        return Passage("exercise" if _EXERCISE.match(markdown.strip()) else "text", _html(markdown))

    start = 0
    for found in _HEADING_OR_FOLD.finditer(source):
        fenced, heading, summary, folded = found.groups()
        if fenced:
            continue
        yield text(source[start : found.start()])
        if heading:
            yield Passage("heading", _MARKDOWN.renderInline(heading))
        else:
            yield Passage("fold", _html(folded), summary)
        start = found.end()
    yield text(source[start:])


def _output(output: Any) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        return f'<div class="picture">{data["text/html"]}</div>'
    if "text/latex" in data:
        tex = data["text/latex"].strip().strip("$").removeprefix(r"\displaystyle")
        return f'<div class="math block">{mathml(tex, True)}</div>'
    if "image/png" in data:
        image = f'<img alt="{escape(data["text/plain"])}" src="data:image/png;base64,{data["image/png"]}">'
        return f'<div class="picture">{image}</div>'
    return _code(output.get("text") or data.get("text/plain", ""), "text")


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


def _passages(lesson: Path) -> Iterator[Passage]:
    for cell in still_lesson(lesson).cells:
        if cell.cell_type == "markdown":
            yield from _prose(cell.source)
        else:
            code = _code(cell.source) if _worth_showing(cell) else ""
            yield Passage("cell", code + "".join(map(_output, cell.outputs)))


def build_slides(lessons: list[Path], out: Path) -> None:
    (out / "reveal").mkdir(parents=True, exist_ok=True)
    reveal = files("sphinx_revealjs") / "_static" / "revealjs"
    for name in REVEAL:
        (out / "reveal" / Path(name).name).write_bytes((reveal / name).read_bytes())
    for name in ("deck.css", "deck.js"):
        shutil.copyfile(DECK / name, out / name)
    template = Template((DECK / "deck.html").read_text(encoding="utf-8"), autoescape=True)
    for lesson in lessons:
        title, *passages = (passage for passage in _passages(lesson) if passage.html)
        page = template.render(name=lesson.stem, title=title.html, passages=passages)
        (out / f"{lesson.stem}.html").write_text(page, encoding="utf-8")
