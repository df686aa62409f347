"""What all the mathematics shares: cards, decks, refusals, and results that show themselves."""

from cardmath.core._card import (
    HIGH_TO_LOW as HIGH_TO_LOW,
    JOKER as JOKER,
    PLACE as PLACE,
    SUITS as SUITS,
    SYMBOLS as SYMBOLS,
    Card as Card,
    Hand as Hand,
    spell as spell,
)
from cardmath.core._deck import (
    NAMED as NAMED,
    Deck as Deck,
    as_deck as as_deck,
    describe as describe,
    hand_size_in as hand_size_in,
    held_by as held_by,
)
from cardmath.core._errors import CardMathError as CardMathError, big as big, flag as flag, whole as whole
from cardmath.core._notation import Cards as Cards, parse_cards as parse_cards
from cardmath.core._progress import progress as progress
from cardmath.core._report import (
    Layout as Layout,
    Report as Report,
    Rows as Rows,
    cell as cell,
    counted as counted,
    paragraph as paragraph,
    percent as percent,
)
