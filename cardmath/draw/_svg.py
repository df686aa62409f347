"""The pieces of an SVG drawing. Suits are paths, so they look the same whatever fonts are installed."""

from html import escape

from cardmath.core import Card
from cardmath.draw._picture import Picture, image

WIDTH, HEIGHT = 46, 64  # of a card at scale 1
PAGE = 700  # the widest that a drawing may be
MARGIN = 10
INK, RED, BLUE, GOLD, FELT = "#1b1b1b", "#c1121f", "#0b5cad", "#ffe08a", "#e6efe8"

_SUITS = {  # each fills the square from -10 to 10
    "S": "M0-10C3-5 9-2 9 3C9 7 3 8 1 4Q1 8 4 10H-4Q-1 8-1 4C-3 8-9 7-9 3C-9-2-3-5 0-10Z",
    "H": "M0 10C-3 5-10 1-10-4C-10-10-2-11 0-5C2-11 10-10 10-4C10 1 3 5 0 10Z",
    "D": "M0-10Q3-4 8 0Q3 4 0 10Q-3 4-8 0Q-3-4 0-10Z",
    "C": "M-2.4-1.8A4.4 4.4 0 1 1 2.4-1.8A4.5 4.5 0 1 1 1 4Q1 8 4 10H-4Q-1 8-1 4A4.5 4.5 0 1 1-2.4-1.8Z",
    "J": "M0-10L3-3H10L4 2L6 10L0 5L-6 10L-4 2L-10-3H-3Z",
}


def card(face: Card, x: float, y: float, scale: float = 1, marked: bool = False) -> str:
    """One card. Its top strip shows rank and suit, so that it can be read in a fanned pile."""
    paper = f'fill="{GOLD}" stroke="{INK}" stroke-width="3"' if marked else 'fill="#fff" stroke="#666"'
    suit = face.suit or "J"
    rank = f'<text x="4" y="20" font-size="19" font-weight="bold">{face.rank.replace("T", "10")}</text>'
    corner = f'{rank}<use href="#{suit}" transform="translate(37 13) scale(.6)"/>'
    joker = '<text x="23" y="18" font-size="13" font-weight="bold" text-anchor="middle">Joker</text>'
    ink = RED if face.color == "red" else INK
    return (
        f'<g transform="translate({x:g} {y:g}) scale({scale:g})" fill="{ink}">'
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="5" {paper}/>{corner if face.value else joker}'
        f'<use href="#{suit}" transform="translate(23 43) scale(1.4)"/></g>'
    )


def label(text: object, x: float, y: float, anchor: str = "middle", size: int = 14, color: str = INK) -> str:
    place = f'x="{x:g}" y="{y:g}" text-anchor="{anchor}"'
    return f'<text {place} font-size="{size}" fill="{color}">{escape(str(text))}</text>'


def line(x1: float, y1: float, x2: float, y2: float, width: float = 1.5, color: str = INK) -> str:
    return f'<path d="M{x1:g} {y1:g}L{x2:g} {y2:g}" stroke="{color}" stroke-width="{width:g}"/>'


def box(x: float, y: float, width: float, height: float, fill: str, stroke: str = "none") -> str:
    size = f'width="{width:g}" height="{height:g}"'
    return f'<rect x="{x:g}" y="{y:g}" {size} rx="3" fill="{fill}" stroke="{stroke}"/>'


def dot(x: float, y: float, radius: float, fill: str = INK) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:g}" fill="{fill}" stroke="{INK}"/>'


def drawing(parts: list[str], width: float, height: float, description: str) -> Picture:
    """The parts on a painted background, which keeps them visible in a dark theme."""
    width, height = width + 2 * MARGIN, height + 2 * MARGIN
    suits = "".join(f'<path id="{suit}" d="{path}"/>' for suit, path in _SUITS.items())
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-MARGIN} {-MARGIN} {width:g} {height:g}" '
        f'width="{width:g}" height="{height:g}" font-family="Arial,Helvetica,sans-serif"><defs>{suits}</defs>'
        f"{box(-MARGIN, -MARGIN, width, height, FELT)}{''.join(parts)}</svg>"
    )
    return image(svg.encode(), "svg+xml", width, description)
