"""What every drawing function returns: HTML, and plain text that says the same.

JupyterLab strips <style> and <svg> from a notebook that it does not trust yet, but keeps inline
styles and <img src="data:...">. So every picture is an <img>, with its description as the alt text.
"""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from cardmath.core import Layout, Report, paragraph


@dataclass(frozen=True, repr=False)
class Picture:
    html: str = ""
    text: str = ""

    def __add__(self, other: "Picture") -> "Picture":
        return Picture(self.html + other.html, "\n".join(filter(None, [self.text, other.text])))

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f'<div class="tex2jax_ignore mathjax_ignore">{self.html}</div>'


def image(data: bytes, kind: str, width: float, description: str) -> Picture:
    source = f"data:image/{kind};base64,{b64encode(data).decode()}"
    style = "display:block;max-width:100%;height:auto;margin:4px 0"
    tag = f'<img alt="{escape(description)}" width="{width:.0f}" style="{style}" src="{source}">'
    return Picture(tag, description)


def sentence(text: str) -> Picture:
    return Picture(paragraph(text), text)


def shown(result: Report | Layout) -> Picture:
    layout = result._layout() if isinstance(result, Report) else result
    return Picture(layout.html(), layout.text())


def table(header: Sequence[str], rows: Iterable[Iterable[object]], caption: str = "") -> Picture:
    """A table, with commas in its whole numbers and the caption below."""
    return shown(Layout("", [*map(str, header)], [list(row) for row in rows], caption))
