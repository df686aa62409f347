"""The book: the lessons with their stored outputs, built by Sphinx."""

import re
import shutil
import subprocess
import sys
from html import escape
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from urllib.parse import quote

import nbformat

import cardmath
from cardmath import draw
from teachkit.core import CardMathError
from teachkit.publishing._still import still_lesson

_PAGES = Path(__file__).parent / "book"
_PARTS = {
    "00": "Start",
    "01": "Part I. Solitaire",
    "05": "Part II. Suit symmetry",
    "11": "Part III. Beyond cards",
}
_LINK = re.compile(r"\[([^\]]+)\]\(([^)\s]+)\)")
_ONLY_A_WIDGET = re.compile(r"(guess = widgets\.guess|guess\.beside|widgets\.\w+)\(.*(\n .*)*(\nguess)?")
_SETTINGS = {
    "project": "cardmath",
    "extensions": ["myst_nb", "teachkit.publishing._book_math"],
    "nb_execution_mode": "off",
    "nb_merge_streams": True,
    "myst_enable_extensions": ["dollarmath"],
    "myst_heading_anchors": 3,
    "html_math_renderer": "mathml",
    "html_theme": "furo",
    "html_title": "cardmath",
    "html_static_path": ["static"],
    "html_css_files": ["book.css"],
    "html_js_files": ["book.js"],
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_use_index": False,
    "pygments_style": "a11y-high-contrast-light",
    "pygments_dark_style": "a11y-high-contrast-dark",
}


def build_book(lessons: list[Path], homework: list[str], out: Path) -> None:
    """`homework` names each notebook by its place in the student's folder."""
    with TemporaryDirectory(prefix="cardmath-") as scratch:
        source = Path(scratch, "source")
        shutil.copytree(_PAGES / "static", source / "static")
        for path in lessons:
            _write_lesson(path, [lesson.name for lesson in lessons], source)
        pages = {
            "conf.py": "".join(f"{name} = {value!r}\n" for name, value in _SETTINGS.items()),
            "index.md": _front_page(lessons),
            "your-work.md": _your_work(homework),
            "reference.md": _reference(),
        }
        for name, text in pages.items():
            (source / name).write_text(text, encoding="utf-8")
        command = [
            sys.executable,
            "-m",
            "sphinx",
            "--quiet",
            "--fail-on-warning",
            "-d",
            "cache",
            "source",
            "html",
        ]
        built = subprocess.run(command, cwd=scratch, capture_output=True, encoding="utf-8", errors="replace")
        if built.returncode:
            report = built.stdout + built.stderr
            refusals = re.findall(r"CardMathError: (.*)", report)
            raise CardMathError(
                f"The book could not be built:\n{refusals[-1] if refusals else report[-2000:]}"
            )
        unused = shutil.ignore_patterns("*.map", ".buildinfo", "_sources")
        shutil.copytree(Path(scratch, "html"), out, ignore=unused, dirs_exist_ok=True)


def _live(name: str) -> str:
    return f"live/lab/index.html?path={quote(name)}"


def _write_lesson(path: Path, in_book: list[str], source: Path) -> None:
    def relink(link: re.Match[str]) -> str:
        if link[2] in in_book or not link[2].endswith(".ipynb") or "://" in link[2]:
            return link[0]
        return f'<a href="{_live(link[2])}">{link[1]}</a>'

    notebook = still_lesson(path)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _LINK.sub(relink, cell.source)
        elif _ONLY_A_WIDGET.fullmatch(cell.source):
            cell.metadata.tags = ["remove-input"]
    title, _, opening = notebook.cells[0].source.partition("\n")
    ways = (
        f'<p class="ways"><a class="button" href="{_live(path.name)}">Open this lesson live</a> '
        f'<a href="slides/{path.stem}.html">Slides</a> '
        "<small>Live, the pictures move and your answers are checked.</small></p>"
    )
    notebook.cells[0].source = f"{title}\n\n{ways}\n\n{opening}"
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "python"}
    nbformat.write(notebook, source / path.name)


def _page(name: str, **values: str) -> str:
    return Template((_PAGES / name).read_text(encoding="utf-8")).substitute(values)


def _front_page(lessons: list[Path]) -> str:
    parts: dict[str, list[str]] = {}
    for path in lessons:
        parts.setdefault(_PARTS[max(first for first in _PARTS if first <= path.name)], []).append(path.stem)
    parts["Beside the lessons"] = ["your-work", "reference"]
    contents = [
        "\n".join(["```{toctree}", f":caption: {part}", ":maxdepth: 1", "", *pages, "```"])
        for part, pages in parts.items()
    ]
    return _page(
        "index.md",
        hand=draw.cards("9c 4h Ks 7d 10s 3d Ah 8c").html,
        matchups=draw.deals(["AsKs v QhQd", "AhKh v QsQc"]).html,
        first=f"{lessons[0].stem}.html",
        live=_live(lessons[0].name),
        contents="\n\n".join(contents),
    )


def _your_work(homework: list[str]) -> str:
    items = [f'<li><a href="{_live(name)}">Homework: {escape(Path(name).stem)}</a></li>' for name in homework]
    return _page("your-work.md", practice=_live("practice.ipynb"), homework="".join(items))


def _reference() -> str:
    """The package's reference. The other docs are not in the book, so a link to one becomes its name."""

    def unlink(link: re.Match[str]) -> str:
        elsewhere = re.fullmatch(r"([\w./-]+\.md)(#.*)?", link[2])
        return f"{link[1]} (`docs/{elsewhere[1]}` in the repository)" if elsewhere else link[0]

    package = Path(cardmath.__file__).parent
    docs = package / "_docs" if (package / "_docs").is_dir() else package.parent / "docs"
    return _LINK.sub(unlink, (docs / "reference.md").read_text(encoding="utf-8"))
