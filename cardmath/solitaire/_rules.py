"""The rules of a move, and the count that applies them to one hand after another."""

from collections.abc import Callable
from itertools import combinations, permutations
from math import comb
from typing import NamedTuple

from cardmath.core import (
    JOKER,
    Card,
    CardMathError,
    Cards,
    Deck,
    as_deck,
    big,
    describe,
    flag,
    hand_size_in,
    held_by,
)

Fits = Callable[[Card, Card], bool]
Build = str | Fits | None

BUILDS: dict[str, tuple[str, Fits]] = {
    "alternate": ("in the opposite colour", lambda card, target: card.color != target.color),
    "any": ("in any suit", lambda card, target: True),
    "suit": ("in the same suit", lambda card, target: card.suit == target.suit),
    "color": ("in the same colour", lambda card, target: card.color == target.color),
}

MOST_HANDS = 5_000_000
MOST_CARDS_IN_ALL_HANDS = 100_000_000


class Rule(NamedTuple):
    """A checked build rule: a key of BUILDS, or a student's function."""

    build: str | Fits
    wrap: bool

    def allows(self, card: Card, target: Card) -> bool:
        """May `card` go on `target`?"""
        if JOKER in (card, target):
            return False
        if not isinstance(self.build, str):
            return _ask(self.build, card, target)
        one_higher = target.value == card.value + 1 or (self.wrap and (card.value, target.value) == (13, 1))
        return one_higher and BUILDS[self.build][1](card, target)

    def statement(self, hand_size: int, deck: Deck) -> str:
        """The whole question in a sentence, to stand above a result."""
        return f"{hand_size} cards from {describe(deck)}; {self}."

    def __str__(self) -> str:
        if not isinstance(self.build, str):
            return f"moves follow the function {getattr(self.build, '__name__', 'given')}"
        return f"a card goes on the next value up {BUILDS[self.build][0]}" + ", a king on an ace" * self.wrap


def _ask(function: Fits, card: Card, target: Card) -> bool:
    try:
        answer = function(card, target)
    except Exception as error:
        raise CardMathError(
            f"Your rule failed on ({card}, {target}) with {type(error).__name__}: {error}. "
            "It must take two cards, and return True if the first may go on the second."
        ) from error
    return flag(answer, f"What your rule returns for ({card}, {target})")


def rule_for(deck: Deck, build: Build, wrap: bool) -> Rule:
    """The rule that the arguments `build` and `wrap` mean for this deck."""
    wrap = flag(wrap, "wrap")
    if callable(build):
        if wrap:
            raise CardMathError("wrap=True goes with a named rule. Let your function allow a king on an ace.")
        return Rule(build, wrap)
    if build is None:
        suits = {card.suit for card in deck.counts}
        return Rule("alternate" if suits & {"H", "D"} and suits & {"S", "C"} else "any", wrap)
    name = str(build).strip().lower().replace("colour", "color")
    if name not in BUILDS:
        raise CardMathError(
            f"Unknown build rule {build!r}. Give one of {', '.join(BUILDS)}, or a function of two cards."
        )
    return Rule(name, wrap)


def legal_moves(
    hand: Cards, deck: Deck | str = "standard", *, build: Build = None, wrap: bool = False
) -> list[tuple[Card, Card]]:
    """Every pair (card, target) in the hand such that the card may go on the target."""
    deck = as_deck(deck)
    rule = rule_for(deck, build, wrap)
    return [pair for pair in permutations(held_by(deck, hand), 2) if rule.allows(*pair)]


def brute_force_count(
    hand_size: int = 8, deck: Deck | str = "standard", *, build: Build = None, wrap: bool = False
) -> int:
    """The number of hands with no move, found by looking at every hand. For small cases only."""
    deck = as_deck(deck)
    size, rule = hand_size_in(deck, hand_size), rule_for(deck, build, wrap)
    _refuse_if_too_many(len(deck), size)
    bit = {card: 1 << place for place, card in enumerate(deck.counts)}
    clash = {a: sum(bit[b] for b in bit if rule.allows(a, b) or rule.allows(b, a)) for a in bit}

    def stuck(hand: tuple[tuple[int, int], ...]) -> bool:
        earlier = 0
        for card, clashes in hand:
            if earlier & clashes:
                return False
            earlier |= card
        return True

    return sum(map(stuck, combinations([(bit[card], clash[card]) for card in deck], size)))


def _refuse_if_too_many(cards: int, size: int) -> None:
    steps = min(size, cards - size)
    hands = comb(cards, min(steps, 100))  # a lower bound will do, and the true number can be slow to find
    if hands > MOST_HANDS or hands * size > MOST_CARDS_IN_ALL_HANDS:
        raise CardMathError(
            f"Brute force would look at {'more than ' * (steps > 100)}{big(hands)} hands of {size:,} cards; "
            f"the limit is {MOST_HANDS:,} hands, with {MOST_CARDS_IN_ALL_HANDS:,} cards among them. Take a "
            "smaller deck such as Deck(ranks=5), or use simulate, or no_move_count for a named rule."
        )
