"""The widgets of lesson 10."""

from functools import cache
from typing import Any

from cardmath import draw, showdown
from cardmath.core import Hand, percent
from cardmath.draw import HIGH_RANKS, Picture, hand_name, read_hand_name, sentence, shown
from cardmath.widgets._controls import State, Text
from cardmath.widgets._panel import Panel

__all__ = ["two_hands", "heat_map"]


_NAMES = [hand_name(row, column) for row in range(13) for column in range(13)]


def two_hands() -> Panel:
    """The exact result of any two hands, and where it comes from.

    >>> "46.21 %" in two_hands().picture.text
    True
    """

    def view(s: State) -> Picture:
        result = showdown.matchup(s.first, s.second)
        equity = sentence(f"The first hand's equity is {percent(result.equity)}.")
        return (
            draw.deals([(result.first, result.second)])
            + shown(showdown.breakdown(s.first, s.second))
            + equity
        )

    return Panel(view, first=Text("First hand", "Ah Kh"), second=Text("Second hand", "Qs Qc"))


def _place(hand: Hand) -> int:
    high, low = sorted(HIGH_RANKS.index(card.rank) for card in hand)
    return 13 * high + low if hand[0].suit == hand[1].suit else 13 * low + high


@cache
def _equities() -> tuple[Any, Any]:
    """The equity of each starting hand against each other one, and against a random hand."""
    import numpy as np

    won, matchups = np.zeros((2, len(_NAMES), len(_NAMES)))
    for row in showdown.table():
        i, j, equity = _place(row.first), _place(row.second), float(row.equity)
        for place, share in (((i, j), equity), ((j, i), 1 - equity)):
            won[place] += row.size * share
            matchups[place] += row.size
    return won / matchups, won.sum(axis=1) / matchups.sum(axis=1)


def heat_map() -> Panel:
    """Every starting hand against every other, with one square picked out.

    >>> "85.20 %" in heat_map().act("first", "aa").picture.text
    True
    """
    grid, overall = _equities()
    order = (-overall).argsort().tolist()
    names = [_NAMES[place] for place in order]

    def view(s: State) -> Picture:
        i, j = (_NAMES.index(read_hand_name(typed)) for typed in (s.first, s.second))
        rows = [(_NAMES[a], percent(grid[a, b]), percent(overall[a])) for a, b in ((i, j), (j, i))]
        ax = draw.axes("second hand, strongest to weakest", "first hand", height=4.6)
        ax.figure.colorbar(ax.imshow(grid[order][:, order], "cividis", vmin=0, vmax=1), label="equity")
        ax.plot(order.index(j), order.index(i), "wo", fillstyle="none", markersize=9)
        ax.set_xticks(range(0, len(names), 24), names[::24])
        ax.set_yticks(range(0, len(names), 24), names[::24])
        words = f"The first hand's equity; lighter is better. The ring marks {_NAMES[i]} v {_NAMES[j]}."
        return draw.table(("hand", "equity against the other", "against a random hand"), rows) + draw.plot(
            ax, words
        )

    return Panel(view, first=Text("First hand", "AKo", names), second=Text("Second hand", "22", names))
