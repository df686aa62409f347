"""Helpers for the cardmath course: they deal, draw and confirm what the lessons derive.

`cardmath.draw` and `cardmath.widgets` load matplotlib and ipywidgets, so they are imported on request.
"""

from cardmath import showdown, solitaire, symmetry
from cardmath._exercises import check
from cardmath.core import Card, CardMathError, Deck, parse_cards

__all__ = ["Card", "CardMathError", "Deck", "check", "parse_cards", "showdown", "solitaire", "symmetry"]
