"""Markdown as HTML, with its paragraphs and formulas and nothing that could run, load or link."""

from functools import lru_cache
from html import escape
from typing import Any

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

_MATHML = "math mi mn mo mtext mspace mrow mfrac msqrt mroot mstyle msub msup msubsup munder mover munderover"
_TAGS = f"p br em strong code pre ul ol li blockquote table thead tbody tr th td mtable mtr mtd {_MATHML}"
_ATTRIBUTES = {"*": {"display", "linethickness", "mathvariant", "stretchy", "minsize", "maxsize", "start"}}


def _formula(tex: str, options: dict[str, Any]) -> str:
    try:
        if "\\text" in tex and "<" in tex:  # the converter would take it for a tag
            raise ValueError
        return str(convert(tex, display="block" if options["display_mode"] else "inline"))
    except Exception:  # whatever a student typed, it is shown
        return f"<code>${escape(tex)}$</code>"


_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
# Without emphasis, so that 2*3*4 keeps its stars.
_MARKDOWN.disable(["link", "image", "autolink", "reference", "heading", "lheading", "hr", "emphasis"])
_MARKDOWN.use(dollarmath_plugin, renderer=_formula, double_inline=True, allow_labels=False)


@lru_cache(maxsize=2000)
def prose(markdown: str) -> Markup:
    html = _MARKDOWN.render(markdown)
    return Markup(nh3.clean(html, tags=set(_TAGS.split()), attributes=_ATTRIBUTES))
