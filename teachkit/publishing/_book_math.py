"""A Sphinx extension that writes every formula as MathML."""

from typing import Any

from docutils.nodes import SkipNode

from teachkit.pages import mathml


def _inline(writer: Any, node: Any) -> None:
    writer.body.append(mathml(node.astext(), display=False))
    raise SkipNode


def _displayed(writer: Any, node: Any) -> None:
    writer.body.append(f'<div class="formula">{mathml(node.astext(), display=True)}</div>')
    raise SkipNode


def setup(app: Any) -> None:
    app.add_html_math_renderer("mathml", (_inline, None), (_displayed, None))
