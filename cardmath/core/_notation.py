"""Reading cards as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Set

from cardmath.core._card import JOKER, PLACE, RANKS, SUITS, Card, Hand
from teachkit.core import CardMathError

Cards = str | Card | Iterable[str | Card]

_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_VALUE = {"10": 10, "deuce": 2} | {
    name: value for names in (_NAMES.split(), RANKS.lower()) for value, name in enumerate(names, 1)
}
_SUIT = {
    name: suit
    for suit, word, signs in zip(SUITS, ("spade", "heart", "diamond", "club"), ("♠♤", "♥♡❤", "♦♢", "♣♧"))
    for name in (word + "s", word, word[0], *signs)
}
# Unicode has a row of sixteen places for each suit, with a knight between the jack and the queen.
_WHOLE = {"joker": JOKER, "jk": JOKER, "🃏": JOKER, "🂿": JOKER, "🃟": JOKER} | {
    chr(0x1F0A0 + 16 * row + value + (value > 11)): Card(value, suit)
    for row, suit in enumerate(SUITS)
    for value in range(1, 14)
}

_V, _S, _W = ("|".join(sorted(names, key=len, reverse=True)) for names in (_VALUE, _SUIT, _WHOLE))
_PLURAL = f"(?:{'|'.join(_NAMES.split())}|deuce)s\\b"  # "aces" is not the ace of spades
_CARD = re.compile(rf"({_W})|(?!{_PLURAL})({_V})(?:[\s_-]*of[\s_-]*|\s*)({_S})|({_S})\s*({_V})")
_PUNCTUATION = r"\s,;.|/&+()\[\]{}'\"‘’“”_–—-"
_GAP = re.compile(rf"(?:[{_PUNCTUATION}]|\b(?:and|the)\b)*")
_WORD = re.compile(rf"[^{_PUNCTUATION}]+")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b-\u200f\ufeff]")
_HOW = 'Write a rank (A, 2 to 10 or T, J, Q, K) and a suit (s, h, d, c or ♠ ♥ ♦ ♣), as in "As 10h".'


def parse_cards(cards: Cards) -> Hand:
    """The cards in the order typed, from text such as "AsKh", "10♥, A♠" or "ace of spades".

    Cards, and lists of cards or of such texts, are accepted too. A set has no order, so it comes back high
    cards first.

    >>> parse_cards("AsKh, ten of clubs")
    (A♠, K♥, 10♣)
    """
    if isinstance(cards, Card):
        return (cards,)
    if isinstance(cards, str):
        return _read(_INVISIBLE.sub("", unicodedata.normalize("NFKC", cards)))
    if isinstance(cards, bytes) or not isinstance(cards, Iterable):
        raise CardMathError(f"{cards!r} is not a card. {_HOW}")
    hand = tuple(card for item in cards for card in parse_cards(item))
    return tuple(sorted(hand, key=PLACE.__getitem__)) if isinstance(cards, Set) else hand


def _read(typed: str) -> Hand:
    text = "".join(letter.lower() if letter.isascii() else letter for letter in typed)
    cards: list[Card] = []
    position = _past_gap(text, 0)
    while position < len(text):
        match = _CARD.match(text, position)
        if not match:
            word = next(word[0] for word in _WORD.finditer(typed) if word.end() > position)
            raise CardMathError(f"{_fault(word)} {_HOW}")
        whole, value, suit = match[1], match[2] or match[5], match[3] or match[4]
        cards.append(_WHOLE[whole] if whole else Card(_VALUE[value], _SUIT[suit]))
        position = _past_gap(text, match.end())
    if not cards:
        raise CardMathError(f"There is nothing to read in {typed!r}. {_HOW}")
    return tuple(cards)


def _past_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _fault(word: str) -> str:
    """Why `word` cannot be read."""
    for letter in word:
        if not letter.isascii() and letter not in _SUIT and letter not in _WHOLE:
            name = unicodedata.name(letter, "unnamed character").title()
            return f"{word!r} holds {letter!r}, the {name} (U+{ord(letter):04X}), which is no rank or suit."
    if word.lower() in _VALUE:
        return f"{word!r} is missing its suit."
    if word.lower() in _SUIT:
        return f"{word!r} is missing its rank."
    if re.fullmatch(r"(10|[2-9tjqka]){2}[so]?", word.lower()):
        return f"{word!r} names a class of hands, not two cards: give each card its own suit."
    return f"{word!r} is not a card."
