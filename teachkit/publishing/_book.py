"""The book: the lessons with their stored outputs. Sphinx gives it contents, search and themes."""

import re
import shutil
import subprocess
import sys
from html import escape, unescape
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from nbformat.v4 import new_markdown_cell

from teachkit.core import CardMathError
from teachkit.course import Handout, Stock
from teachkit.pages import Page, read_page
from teachkit.publishing._still import address, live, still_page

_PAGES = Path(__file__).parent / "book"
_OWN_NAMES = ("index", "your-work", "reference", "search", "genindex", "self")  # the last two are Sphinx's
_ONLY_A_WIDGET = re.compile(r"(guess = widgets\.guess|guess\.beside|widgets\.\w+)\(.*(\n .*)*(\nguess)?")
_SETTINGS = {
    "html_theme": "furo",
    "html_static_path": ["static"],
    "html_css_files": ["book.css"],
    "html_js_files": ["book.js"],
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_use_index": False,
    "pygments_style": "a11y-high-contrast-light",
    "pygments_dark_style": "a11y-high-contrast-dark",
    "rst_prolog": ".. role:: html(raw)\n   :format: html\n",
    "smartquotes": False,
}


def build_book(handout: Handout, stock: Stock, out: Path) -> None:
    course = handout.course
    for lesson in course.lessons:
        if lesson.lower() in _OWN_NAMES:
            course.refuse(lesson, f"the site has its own page called {lesson}. Rename the lesson.")
    beside = {"your-work": _your_work(handout)}
    if set(course.lessons) & set(stock.course.lessons):
        beside["reference"] = _reference(stock)
    with TemporaryDirectory(prefix="cardmath-") as scratch:
        source = Path(scratch, "source")
        shutil.copytree(_PAGES / "static", source / "static")
        settings = _SETTINGS | {"project": course.title, "html_title": escape(course.title)}
        conf = "".join(f"{name} = {value!r}\n" for name, value in settings.items())
        (source / "conf.py").write_text(conf, encoding="utf-8")
        _write_front(source, handout, [*course.parts, ("Beside the lessons", tuple(beside))])
        for lesson in course.lessons:
            ways = (
                f'<a class="button" href="{live(f"{lesson}.ipynb")}">Open this lesson live</a> '
                f'<a href="slides/{quote(lesson)}.html">Slides</a> '
                "<small>Live, the pictures move and your answers are checked.</small>"
            )
            _write(source, lesson, still_page(handout, lesson, _shows_code), ways)
        for name, page in beside.items():
            _write(source, name, page)
        command = [sys.executable, "-m", "sphinx", "-q", "--fail-on-warning", "-d", "cache", "source", "html"]
        built = subprocess.run(command, cwd=scratch, capture_output=True, encoding="utf-8", errors="replace")
        if built.returncode:
            raise CardMathError(f"The book could not be built:\n{(built.stdout + built.stderr)[-2000:]}")
        unused = shutil.ignore_patterns("*.map", ".buildinfo", "_sources")
        shutil.copytree(Path(scratch, "html"), out, ignore=unused, dirs_exist_ok=True)


def _shows_code(cell: Any) -> bool:
    return not (cell.outputs and _ONLY_A_WIDGET.fullmatch(cell.source))


def _heading(html: str, level: int) -> str:
    """In reStructuredText, as its words and formulas, so that the contents and the search have it."""
    pieces = []
    for piece in re.split(r"(<math.*?</math>)", " ".join(html.split())):
        if piece.startswith("<math"):
            pieces.append(rf"\ :html:`{piece}`\ ")  # an escaped space is not shown
        else:
            pieces.append(re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", unescape(re.sub(r"<[^>]*>", "", piece))))
    text = "".join(pieces).removesuffix("\\ ").strip()
    return f"{text}\n{'=-~^+*'[level - 1] * (2 * len(text) + 4)}\n\n" if text else ""


def _write(source: Path, name: str, page: Page, ways: str = "", ending: str = "") -> None:
    """Sphinx reads the headings, and passes on the HTML between them as it is."""
    headings = [_heading(page.title, 1) or _heading(escape(name), 1)]
    bodies = [f'<p class="ways">{ways}</p>' if ways else ""]
    for passage in page.passages:
        if passage.level:
            bodies[-1] += f'<span id="{passage.anchor}"></span>'
            headings.append(_heading(passage.body, passage.level))
            bodies.append("")
        else:
            bodies[-1] += passage.html
    text = ""
    for number, (heading, body) in enumerate(zip(headings, bodies)):
        (source / f"{name}.{number}.html").write_text(f"{body}\n", encoding="utf-8")
        text += f"{heading}.. raw:: html\n   :file: ./{name}.{number}.html\n\n"
    (source / f"{name}.rst").write_text(text + ending, encoding="utf-8")


def _write_front(source: Path, handout: Handout, parts: list[tuple[str, tuple[str, ...]]]) -> None:
    course = handout.course
    passages = still_page(handout, course.front, lambda cell: False).passages if course.front else []
    ways = (
        f'<a class="button" href="{quote(course.lessons[0])}.html">Start the course</a> '
        f'<a href="{live(f"{course.lessons[0]}.ipynb")}">Open it live</a> '
        "<small>Each lesson is a page to read or print, and a notebook that runs in your browser.</small>"
    )
    contents = _heading("Contents", 2)
    for title, pages in parts:
        caption = f"   :caption: {' '.join(title.split())}\n" if title.strip() else ""
        entries = "".join(f"   /{page}.rst\n" for page in pages)
        contents += f".. toctree::\n   :maxdepth: 1\n{caption}\n{entries}\n"
    _write(source, "index", Page(escape(course.title), passages), ways, contents)


def _your_work(handout: Handout) -> Page:
    items = []
    if "practice.ipynb" in handout.files:
        said = "problems from every lesson, with fresh numbers each time"
        items.append(f'<li><a href="practice.ipynb">Practice</a>: {said}</li>')
    for file in handout.files:
        if file.startswith("homework/") and file.endswith(".ipynb"):
            items.append(f'<li><a href="{quote(file)}">Homework: {escape(Path(file).stem)}</a></li>')
    opening = f"These open in the live course, which runs in your browser.\n\n<ul>{''.join(items)}</ul>"
    template = Template((_PAGES / "your-work.md").read_text(encoding="utf-8"))
    text = template.substitute(opening=opening if items else "")
    return read_page("your-work", [new_markdown_cell(text)], lambda file: address(handout, file))


def _reference(stock: Stock) -> Page:
    """The helper's manual. The other docs are not in the book, so a link to one becomes its name."""
    text = stock.reference.read_text(encoding="utf-8")
    text = re.sub(r"\[([^\]]+)\]\(([\w./-]+\.md)(#[^)]*)?\)", r"\1 (`docs/\2` in the repository)", text)
    return read_page("reference", [new_markdown_cell(text)], lambda file: "")
