"""A lesson's links, its map and its "Next", made to follow the course's contents."""

import posixpath
import re
from collections.abc import Collection, Mapping
from typing import Any
from urllib.parse import quote, unquote

from teachkit.course._contents import Course

Cell = dict[str, Any]

_CODE = r"(?P<code>```.*?```|`[^`\n]+`|\$\$.*?\$\$|\$[^$\n]+\$)"  # what only looks like a link
_LINKS = [
    re.compile(f"{_CODE}|{link}", re.S | re.I)
    for link in (
        r"\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]\(\s*(?P<to><[^>\n]*>|[^)\s]+)[^)\n]*\)",
        r"""<a\s[^>]*?href=["'](?P<to>[^"']+)[^>]*>(?P<text>.*?)</a>""",
        r"""<img\s[^>]*?src=["'](?P<to>[^"']+)[^>]*>(?P<text>)""",
        r"""(?m:^ {0,3}\[(?P<label>[^\]\n^]+)\]: *(?P<to>\S+)(?: +["'(][^\n]*)? *$(?P<text>))""",
    )
]


def _file(link: re.Match[str], folder: str) -> str:
    """The file that a link leads to, by its place in the course, or "" if it leads to none."""
    if link["code"]:
        return ""
    path = re.split("[#?]", link["to"].strip("<>"))[0]
    if not path or re.match(r"/|[\w+.-]+:", path):
        return ""
    return posixpath.normpath(posixpath.join(folder, unquote(path)))


def linked(markdown: str, folder: str = "") -> list[str]:
    """The files that this text, in a notebook in `folder`, links to or shows."""
    return [
        file for pattern in _LINKS for link in pattern.finditer(markdown) if (file := _file(link, folder))
    ]


def source(cell: Cell) -> str:
    return "".join(cell["source"])


def follow_the_contents(
    cells: list[Cell], name: str, course: Course, titles: Mapping[str, str], notebooks: Collection[str]
) -> list[Cell]:
    """The cells of the notebook `name`, for a course that hands out only these `notebooks`."""
    later = course.lessons[course.lessons.index(name) + 1 :] if name in course.lessons else []
    has_next = any(_has_tag(cell, "next") for cell in cells)
    if later and not has_next and f"{later[0]}.ipynb" not in linked(source(cells[-1])):
        added = {"cell_type": "markdown", "metadata": {"tags": ["next"]}, "source": []}
        cells = [*cells, added | {"id": "next-lesson"} if "id" in cells[0] else added]
    followed = []
    for cell in cells:
        if cell["cell_type"] == "markdown":
            text = source(cell)
            if _has_tag(cell, "next"):
                text = f"Next: {_link(later[0], titles)}." if later else "This is the last lesson."
            elif _has_tag(cell, "map"):
                text = _map(text, name, course, titles)
            text = _without_dead_links(text, notebooks)
            if text != source(cell):
                cell = cell | {"source": text.splitlines(keepends=True)}
        followed.append(cell)
    return followed


def _without_dead_links(text: str, notebooks: Collection[str]) -> str:
    """A link to a notebook that is not among `notebooks` becomes its words."""

    def is_dead(link: re.Match[str]) -> bool:
        return _file(link, "").endswith(".ipynb") and _file(link, "") not in notebooks

    for label in [re.escape(link["label"]) for link in _LINKS[-1].finditer(text) if is_dead(link)]:
        uses = rf"\[([^\[\]]+)\]\[{label}\]|\[({label})\](?:\[\]|(?![:(\[]))"
        text = re.sub(uses, r"\1\2", text, flags=re.I)
    for pattern in _LINKS:
        text = pattern.sub(lambda link: link["text"] if is_dead(link) else link[0], text)
    return text


def _has_tag(cell: Cell, tag: str) -> bool:
    return tag in cell["metadata"].get("tags", [])


def _link(lesson: str, titles: Mapping[str, str]) -> str:
    return f"[{titles[lesson]}]({quote(lesson)}.ipynb)"


def _map(table: str, here: str, course: Course, titles: Mapping[str, str]) -> str:
    """A table of the other lessons. What its second column said of a lesson stays."""
    rows = [row.strip() for row in table.splitlines() if row.strip().startswith("|")]
    said: dict[str, str] = {}
    for row in rows:
        first, _, rest = row.strip("|").partition("|")
        said |= dict.fromkeys(linked(first), rest.strip())
    lines = rows[:2] or ["| lesson | |", "|---|---|"]
    for part in course.parts:
        lessons = [lesson for lesson in part.lessons if lesson != here]
        if lessons:
            lines.append(f"| **{part.title}** | |")
        lines += [f"| {_link(lesson, titles)} | {said.get(f'{lesson}.ipynb', '')} |" for lesson in lessons]
    return "\n".join(lines)
