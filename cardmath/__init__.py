"""Helpers for the cardmath course: they deal, draw and confirm what the lessons derive.

`cardmath.draw` and `cardmath.widgets` load matplotlib and ipywidgets, so they are imported on request.
"""

from cardmath import showdown, solitaire, symmetry
from cardmath._card import Card
from cardmath._deck import Deck
from cardmath._errors import CardMathError
from cardmath._exercises import check
from cardmath._notation import parse_cards

__all__ = ["Card", "CardMathError", "Deck", "check", "parse_cards", "showdown", "solitaire", "symmetry"]
