"""The pictures of lesson 06: who fixes what, necklaces and the cube."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from cardmath.core import counted, parse_cards, spell, whole
from cardmath.draw import Picture, at_most, svg

__all__ = ["cube", "fixed_grid", "necklaces"]


def fixed_grid(
    permutations: Iterable[str], hands: Iterable[Any], fixes: Callable[[str, Any], bool]
) -> Picture:
    """A row for each permutation, a column for each hand, and a dot where `fixes(permutation, hand)`.

    >>> fixed_grid(["SHDC"], ["As", "Ah"], lambda g, hand: True)
    Who fixes what.
    SHDC fixes 2: A♠, A♥
    """
    rows, columns = at_most(permutations, 120, "permutations"), at_most(hands, 500, "hands")
    faces = [tuple(at_most(parse_cards(hand), 52, "cards in a hand")) for hand in columns]
    marks = [[bool(fixes(g, hand)) for hand in columns] for g in rows]
    left, wide, tall, scale = 56, 38, 27, 0.7
    top = (svg.HEIGHT + 24 * (max(map(len, faces), default=1) - 1)) * scale + 8
    right, bottom = left + wide * len(columns), top + tall * len(rows)
    parts = [svg.label("dots", right + 20, top - 8), svg.label("dots", left - 8, bottom + 18, "end")]
    for j, hand in enumerate(faces):
        parts += [svg.card(card, left + j * wide + 2, 24 * scale * k, scale) for k, card in enumerate(hand)]
        parts.append(svg.label(sum(row[j] for row in marks), left + j * wide + 18, bottom + 18))
    for i, g in enumerate(rows):
        y = top + i * tall
        parts += [svg.label(g, left - 8, y + 18, "end"), svg.label(sum(marks[i]), right + 20, y + 18)]
        for j, mark in enumerate(marks[i]):
            parts.append(svg.box(left + j * wide, y, wide - 2, tall - 2, "#fff"))
            parts.append(svg.dot(left + j * wide + 18, y + 12.5, 6) if mark else "")
    parts.append(svg.label(sum(map(sum, marks)), right + 20, bottom + 18))
    words = [
        f"{g} fixes {sum(row)}: " + (", ".join(spell(h) for h, m in zip(faces, row) if m) or "none")
        for g, row in zip(rows, marks)
    ]
    return svg.drawing(parts, right + 40, bottom + 22, "\n".join(["Who fixes what.", *words]))


def necklaces(colorings: Iterable[Sequence[int]]) -> Picture:
    """Rings of beads. Colours 0, 1, 2 and 3 are white, black, gold and blue; 4 and 5 are red and purple.

    >>> necklaces([(0, 0, 1), (0, 1, 1)])
    2 necklaces: 001, 011
    """
    listed, size, columns = (
        [at_most(beads, 60, "beads") for beads in at_most(colorings, 500, "necklaces")],
        88,
        7,
    )
    parts = []
    for i, beads in enumerate(listed):
        x, y = (i % columns + 0.5) * size, (i // columns + 0.5) * size
        parts.append(svg.dot(x, y, 28, "none"))
        for bead, spot in zip(beads, svg.ring(len(beads), (x, y), 28, 28)):
            color = whole(bead, "A bead's colour", 0, len(svg.BEADS) - 1)
            parts.append(svg.bead(color, *spot, 8))
    words = f"{counted(len(listed), 'necklace')}: " + ", ".join("".join(map(str, beads)) for beads in listed)
    return svg.drawing(parts, min(len(listed), columns) * size, -(-len(listed) // columns) * size, words)


def cube() -> Picture:
    """Three cubes, one for each kind of axis that a cube can turn about.

    >>> cube()
    A cube with an axis through two opposite faces, ...
    """
    axes = {"two faces": (0, 1, 0), "two edges": (1, 1, 0), "two corners": (1, 1, -1)}
    corners = [(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]

    def flat(which: int, point: Sequence[float], stretch: float = 1) -> tuple[float, float]:
        x, y, z = (stretch * coordinate for coordinate in point)
        return round(95 + 200 * which + 36 * x + 15 * z, 1), round(70 - 36 * y - 11 * z, 1)

    parts = []
    for which, (name, axis) in enumerate(axes.items()):
        for a in corners:
            for b in corners:
                if a < b and sum(p != q for p, q in zip(a, b)) == 1:
                    color = "#9aa89d" if (-1, -1, 1) in (a, b) else svg.INK
                    parts.append(svg.line(*flat(which, a), *flat(which, b), color=color))
        parts.append(svg.line(*flat(which, axis, 1.7), *flat(which, axis, -1.7), 3, svg.BLUE))
        parts += [svg.dot(*flat(which, axis, end), 4.5, svg.BLUE) for end in (1, -1)]
        parts.append(svg.label(f"through {name}", 95 + 200 * which, 158))
    words = "A cube with an axis through two opposite faces, two opposite edges, and two opposite corners."
    return svg.drawing(parts, 590, 164, words)
