"""Knowing a question again after its master has been reworded or renumbered."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from teachkit.masters._master import Question

_OPENING = 60  # words of the wording that are compared
_ALIKE = 0.8


class Asked(NamedTuple):
    """A question as it once stood."""

    name: str
    title: str
    wording: str


def match_questions(earlier: Mapping[str, Asked], questions: Sequence[Question]) -> dict[str, str]:
    """For each of today's questions, by name, the key of the earlier one that it is.

    That is the one that reads most like it, or else the one with its number.
    """
    pairs = []
    for key, asked in earlier.items():
        for question in questions:
            likeness = _likeness(asked, question)
            same_number = asked.name == question.name
            if likeness >= _ALIKE or same_number:
                pairs.append((likeness, same_number, question.name, key))
    matched: dict[str, str] = {}
    for _, _, name, key in sorted(pairs, reverse=True):
        if name not in matched and key not in matched.values():
            matched[name] = key
    return matched


def _likeness(asked: Asked, question: Question) -> float:
    """A student may have typed below the wording, so only as much is compared as both have."""
    then = asked.wording.split()[:_OPENING]
    now = question.wording.split()[:_OPENING]
    shared = min(len(then), len(now))
    likeness = SequenceMatcher(None, then[:shared], now[:shared], autojunk=False).ratio() if shared else 0
    if asked.title and asked.title == question.title:
        return likeness + _ALIKE
    return likeness
