"""Rows of red and black cards: what a choice of states remembers, and whether that is enough."""

from collections.abc import Callable
from itertools import permutations, product
from typing import NamedTuple

Arrow = tuple[str, str]

RULES = {  # what may not lie side by side
    "no three alike": ("RRR", "BBB"),
    "no three reds": ("RRR",),
    "no red, black, red": ("RBR",),
}


class Memory(NamedTuple):
    """The states, in the order in which they are drawn, and the state of a row of two cards or more."""

    states: tuple[str, ...]
    of: Callable[[str], str]


def _reds_at_the_end(row: str) -> str:
    if row.endswith("RR"):
        return "2+"
    return "1" if row.endswith("R") else "0"


MEMORIES = {
    "last card": Memory(("B", "R"), lambda row: row[-1]),
    "reds among the last two": Memory(("0", "1", "2"), lambda row: str(row[-2:].count("R"))),
    "reds since the last black": Memory(("0", "1", "2+"), _reds_at_the_end),
    "last two cards": Memory(("RR", "RB", "BB", "BR"), lambda row: row[-2:]),
}


class Witness(NamedTuple):
    """Two histories with one state. The future may follow the first, and may not follow the second."""

    first: str
    second: str
    future: str


def allowed(row: str, rule: str) -> bool:
    return not any(banned in row for banned in RULES[rule])


def rows(length: int, rule: str) -> list[str]:
    return [row for row in map("".join, product("RB", repeat=length)) if allowed(row, rule)]


def witness(memory: Memory, rule: str) -> Witness | None:
    """Proof that the states forget too much. A rule spans three cards, so it looks at most two ahead."""
    for future in rows(1, rule) + rows(2, rule):
        for first, second in permutations(rows(3, rule), 2):
            alike = memory.of(first) == memory.of(second)
            if alike and allowed(first + future, rule) and not allowed(second + future, rule):
                return Witness(first, second, future)
    return None


def arrows(memory: Memory, rule: str) -> dict[Arrow, str]:
    """Each step that one more card can make, with a row whose last card makes it."""
    return {(memory.of(row[:-1]), memory.of(row)): row for row in rows(3, rule)}
