"""A deal, as the package prints it and as people type it."""

import re
import unicodedata
from collections.abc import Iterable, Set
from typing import NamedTuple

from cardmath.core import Card, CardMathError, Cards, Hand, parse_cards, spell

Hands = Cards | Iterable[Cards]

NO_CARDS, NO_HANDS = "no cards", "no hands"
_VERSUS = re.compile(r"(?<![a-z])(?:versus|against|vs|v)(?![a-z])\.?", re.IGNORECASE)
_BRACKET = re.compile(r"[][(){}]")
_EMPTY_BRACKETS = re.compile(r"\[\s*\]|\(\s*\)")
_FILLER = re.compile(r"(?:[\s,;.'\"/&+–—-]|and)*")
_HOW = 'Write a deal as "As Kh v Qd Qc | Qh 9d 3h | 5s".'


class Deal(NamedTuple):
    """The players' hands, and the groups of cards on the board."""

    hands: tuple[Hand, ...]
    board: tuple[Hand, ...] = ()

    def __repr__(self) -> str:
        players = " v ".join(spell(hand) or NO_CARDS for hand in self.hands) or NO_HANDS
        return " | ".join([players, *(spell(cards) or NO_CARDS for cards in self.board)])


def read_deal(hands: Hands | Deal, board: Hands = ()) -> Deal:
    """The deal that is meant. Its board may follow the hands, after "|", or be given apart.

    >>> read_deal("[As Kh] [Qd Qc]", board="[Qh 9d 3h] [5s]")
    A♠ K♥ v Q♦ Q♣ | Q♥ 9♦ 3♥ | 5♠
    """
    if isinstance(hands, Deal):
        deal = hands
    elif isinstance(hands, str):
        players, *groups = unicodedata.normalize("NFKC", hands).split("|")
        deal = Deal(read_hands(players), _read_board("|".join(groups)) if groups else ())
    else:
        deal = Deal(read_hands(hands))
    apart = _read_board(board)
    if deal.board and apart:
        raise CardMathError(f"{deal} has a board already, so board={board!r} is a second one. Give only one.")
    return Deal(deal.hands, deal.board or apart)


def read_hands(hands: Hands) -> tuple[Hand, ...]:
    """Hands from "AsKs v QhQd", "[As Ks] [Qh Qd]" or a list. A flat list of single cards is one hand."""
    if isinstance(hands, str):
        return _read_text(unicodedata.normalize("NFKC", hands))
    if isinstance(hands, Card) or not isinstance(hands, Iterable):
        return (parse_cards(hands),)
    items = list(hands)
    if any(isinstance(item, Deal) for item in [hands, *items]):
        raise CardMathError(f"{hands!r} holds a whole deal where hands belong. Give one deal by itself.")
    groups = [read_hands(item) if isinstance(item, str) else (parse_cards(item),) for item in items]
    parsed = sum(groups, ())
    flat = all(isinstance(item, str | Card) for item in items) and len(parsed) == len(items)
    if parsed and flat and all(len(cards) == 1 for cards in parsed):
        cards = sum(parsed, ())
        return (parse_cards(set(cards)) if isinstance(hands, Set) else cards,)
    return parsed


def _read_board(board: Hands) -> tuple[Hand, ...]:
    if not isinstance(board, str):
        return read_hands(board)
    parts = unicodedata.normalize("NFKC", board).split("|")
    return tuple(cards for part in parts for cards in read_hands(part))


def _read_text(text: str) -> tuple[Hand, ...]:
    if "|" in text:
        raise CardMathError(f'{text!r} has a board, after "|", where only hands belong. {_HOW}')
    if text.strip() == NO_HANDS:
        return ()
    sides = [_bracketed_groups(side) for side in _VERSUS.split(text)]
    if len(sides) > 1 and any(len(side) > 1 for side in sides):
        raise CardMathError(f'{text!r} has several groups of cards on one side of a "v". {_HOW}')
    return tuple(cards for side in sides for cards in side)


def _bracketed_groups(text: str) -> list[Hand]:
    pieces = _BRACKET.split(_EMPTY_BRACKETS.sub(f"[{NO_CARDS}]", text))
    groups = [piece.strip() for piece in pieces if not _FILLER.fullmatch(piece)] or [text]
    return [() if cards == NO_CARDS else parse_cards(cards) for cards in groups]
