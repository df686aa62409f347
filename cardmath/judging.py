"""Judging an answer against a key, and naming the mistake."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from cardmath.core import PLACE, Card, CardMathError, spell
from cardmath.symmetry import Deal, read_deal
from teachkit import judging
from teachkit.judging import Choice, Count, Feedback, Formula, Function, Mistake, Number, Probability, judge

__all__ = [
    "Choice",
    "Count",
    "Feedback",
    "Formula",
    "Function",
    "Mistake",
    "Number",
    "Probability",
    "Set",
    "judge",
]


def spelling(thing: Any) -> str | None:
    """One spelling for a card, a hand or a deal, however it was given. Cards and players have no order."""
    is_a_hand = isinstance(thing, tuple | list | set | frozenset) and all(
        isinstance(each, Card | str) for each in thing
    )
    if isinstance(thing, Deal | Card | str) or (is_a_hand and thing and len(thing) <= 52):
        with suppress(CardMathError):
            deal = read_deal(thing)
            if is_a_hand and len(deal.hands) > 1:
                return None  # a set of hands
            return " | ".join([" v ".join(sorted(map(_in_order, deal.hands))), *map(_in_order, deal.board)])
    return None


def _in_order(cards: Iterable[Card]) -> str:
    return spell(tuple(sorted(cards, key=PLACE.__getitem__)))


@dataclass(frozen=True)
class Set(judging.Set):
    """A set of numbers, words, tuples, hands or further sets, in any order."""

    spell: Callable[[Any], str | None] | None = spelling
