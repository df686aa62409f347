"""The rules of a move, and the count that applies them to one hand after another."""

from collections.abc import Callable
from functools import cache
from itertools import combinations, permutations, product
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
    counted,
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

MOST_CARDS_TO_PAIR = 2_000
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
        return f"{counted(hand_size, 'card')} from {describe(deck)}; {self}."

    def __str__(self) -> str:
        if not isinstance(self.build, str):
            return f"moves follow the function {getattr(self.build, '__name__', 'given')}"
        words = f"a card goes on the next value up {BUILDS[self.build][0]}"
        return f"{words}, a king on an ace" if self.wrap else words


def _ask(function: Fits, card: Card, target: Card) -> bool:
    try:
        answer = function(card, target)
    except Exception as error:
        raise CardMathError(
            f"Your rule failed on ({card}, {target}) with {type(error).__name__}: {error}. "
            "It must take two cards, and return True if the first may go on the second."
        ) from error
    if isinstance(answer, bool):  # as nearly always; naming the cards takes longer than asking
        return answer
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


def clashes(deck: Deck, rule: Rule) -> dict[Card, frozenset[Card]]:
    """For each different card, those that it fits on or that fit on it.

    A card is in its own set if it fits on its own copy, whether or not the deck holds a second.
    """
    moves = {pair for pair in product(deck.counts, repeat=2) if rule.allows(*pair)}
    return {a: frozenset(b for b in deck.counts if (a, b) in moves or (b, a) in moves) for a in deck.counts}


def legal_moves(
    hand: Cards, deck: Deck | str = "standard", *, build: Build = None, wrap: bool = False
) -> list[tuple[Card, Card]]:
    """Every pair (card, target) in the hand such that the card may go on the target.

    >>> legal_moves("6h 7s 7d Kh As")
    [(6♥, 7♠)]
    >>> legal_moves("6h 7s 7d Kh As", wrap=True)
    [(6♥, 7♠), (K♥, A♠)]
    """
    deck = as_deck(deck)
    rule = rule_for(deck, build, wrap)
    cards = held_by(deck, hand)
    if len(cards) > MOST_CARDS_TO_PAIR:
        raise CardMathError(
            f"legal_moves takes a hand of up to {MOST_CARDS_TO_PAIR:,} cards, not {len(cards):,}. "
            "Two copies of each card are enough to show every kind of move."
        )
    allows = cache(rule.allows)  # copies of a card ask the same question
    return [pair for pair in permutations(cards, 2) if allows(*pair)]


def brute_force_count(
    hand_size: int = 8, deck: Deck | str = "standard", *, build: Build = None, wrap: bool = False
) -> int:
    """The number of hands with no move, found by looking at every hand. For small cases only.

    >>> brute_force_count(3, Deck(ranks=4), build=lambda card, target: card.value == target.value)
    256
    """
    deck = as_deck(deck)
    size = hand_size_in(deck, hand_size)
    rule = rule_for(deck, build, wrap)
    _refuse_if_too_many(len(deck), size)
    clash = clashes(deck, rule)
    return sum(_is_stuck(hand, clash) for hand in combinations(deck, size))


def _is_stuck(hand: tuple[Card, ...], clash: dict[Card, frozenset[Card]]) -> bool:
    earlier: set[Card] = set()
    for card in hand:
        if clash[card] & earlier:
            return False
        earlier.add(card)
    return True


def _refuse_if_too_many(cards: int, size: int) -> None:
    steps = min(size, cards - size)
    hands = comb(cards, min(steps, 100))  # a lower bound will do, and the true number can be slow to find
    if hands > MOST_HANDS or hands * size > MOST_CARDS_IN_ALL_HANDS:
        how_many = f"more than {big(hands)}" if steps > 100 else big(hands)
        raise CardMathError(
            f"Brute force would look at {how_many} hands of {size:,} cards; "
            f"the limit is {MOST_HANDS:,} hands, with {MOST_CARDS_IN_ALL_HANDS:,} cards among them. "
            "Take a smaller deck such as Deck(ranks=5), or use simulate or no_move_count."
        )
