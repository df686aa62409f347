"""The picture of lesson 08: the second hands that share both suits with A♠ K♥."""

from cardmath.draw import Picture, svg

__all__ = ["both_suits"]

_RANKS = ("A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2")
_SIDE = 24
_LEFT = 36
_TOP = 42


def both_suits() -> Picture:
    """A grid with a row for each spade and a column for each heart, and a dot for each offsuit hand left.

    >>> "K♠: 12; Q♠: 11" in both_suits().text
    True
    """
    length = len(_RANKS) * _SIDE
    right = _LEFT + length
    parts = [
        svg.label("the heart", _LEFT + length / 2, 14, color=svg.RED),
        svg.label("dots", right + 22, _TOP - 6, size=13),
        svg.box(_LEFT, _TOP + _SIDE, length, _SIDE, svg.GOLD),
        svg.box(_LEFT, _TOP, length, _SIDE, "#ccc"),
        svg.box(_LEFT + _SIDE, _TOP, _SIDE, length, "#ccc"),
        svg.box(_LEFT, _TOP, length, length, "none", "#666"),
        svg.label("grey: a card is taken", _LEFT, _TOP + length + 20, "start", size=13),
        svg.label("×: a pair", right, _TOP + length + 20, "end", size=13),
    ]
    counts = []
    for row, spade in enumerate(_RANKS):
        middle = (row + 0.5) * _SIDE
        y = _TOP + middle
        free = [column for column, heart in enumerate(_RANKS) if spade != "A" and heart not in ("K", spade)]
        parts += [svg.dot(_LEFT + (column + 0.5) * _SIDE, y, 4, svg.BLUE) for column in free]
        parts += [
            svg.label(f"{spade}♠", _LEFT - 4, y + 5, "end", size=13),
            svg.label(spade, _LEFT + middle, _TOP - 6, size=13, color=svg.RED),
            svg.label("×", _LEFT + middle, y + 5, size=16),
            svg.label(len(free), right + 22, y + 5, size=13),
        ]
        counts.append(f"{spade}♠: {len(free)}")
    words = f"A grid of spades against hearts. The hearts that go with each spade: {'; '.join(counts)}."
    return svg.drawing(parts, right + 40, _TOP + length + 26, words)
