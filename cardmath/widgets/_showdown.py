"""Widgets for the showdowns."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardmath import draw, showdown
from cardmath.core import Hand, percent
from cardmath.draw import HIGH_RANKS, Picture, hand_name, sentence, shown
from cardmath.widgets._panel import Panel, menu, text

_NAMES = [hand_name(row, column) for row in range(13) for column in range(13)]


def two_hands() -> Panel:
    """The exact result of any two hands, and where it comes from."""

    def view(first: str, second: str) -> Iterator[Picture]:
        result = showdown.matchup(first, second)
        equity = sentence(f"The first hand's equity is {percent(result.equity)}.")
        yield draw.deals([(result.first, result.second)]) + shown(showdown.breakdown(first, second)) + equity

    return Panel(view, first=text("First hand", "Ah Kh"), second=text("Second hand", "Qs Qc"))


def _place(hand: Hand) -> int:
    high, low = sorted(HIGH_RANKS.index(card.rank) for card in hand)
    return 13 * high + low if hand[0].suit == hand[1].suit else 13 * low + high


@cache
def _equities() -> tuple[NDArray[Any], NDArray[Any]]:
    """The equity of each starting hand against each other one, and against a random hand."""
    won, matchups = np.zeros((2, len(_NAMES), len(_NAMES)))
    for row in showdown.table():
        i, j, equity = _place(row.first), _place(row.second), float(row.equity)
        for place, share in (((i, j), equity), ((j, i), 1 - equity)):
            won[place] += row.size * share
            matchups[place] += row.size
    return won / matchups, won.sum(axis=1) / matchups.sum(axis=1)


def heat_map() -> Panel:
    """Every starting hand against every other, with one square picked out."""
    grid, overall = _equities()
    order = np.argsort(-overall).tolist()
    names = [_NAMES[place] for place in order]

    def view(first: str, second: str) -> Iterator[Picture]:
        i, j = _NAMES.index(first), _NAMES.index(second)
        rows = [(_NAMES[a], percent(grid[a, b]), percent(overall[a])) for a, b in ((i, j), (j, i))]
        yield draw.table(("hand", "equity against the other", "against a random hand"), rows)
        ax = draw.axes("second hand, strongest to weakest", "first hand", height=4.6)
        ax.figure.colorbar(ax.imshow(grid[np.ix_(order, order)], "cividis", vmin=0, vmax=1), label="equity")
        ax.plot([-0.5, order.index(j), order.index(j)], [order.index(i), order.index(i), 168.5], "w--", lw=1)
        ax.plot(order.index(j), order.index(i), "wo", fillstyle="none", markersize=9)
        ax.set_xticks(range(0, len(names), 24), names[::24])
        ax.set_yticks(range(0, len(names), 24), names[::24])
        yield draw.plot(ax, f"The first hand's equity; lighter is better. The ring marks {first} v {second}.")

    first, second = menu("First hand", _NAMES, value="AKo"), menu("Second hand", _NAMES, value="22")
    return Panel(view, first=first, second=second)
