"""The whole curve for a rule given as a function, beside brute force on hands of five."""

import random
import time
from collections.abc import Callable
from itertools import product
from math import comb
from statistics import median
from typing import Any

from report import Result

from cardmath import Card, Deck, solitaire

Fits = Callable[[Card, Card], bool]

REPEATS = 3
SHARE = 0.1  # of the pairs that a random rule allows; sparser and denser rules are quicker to count


def regular_rule(card: Card, target: Card) -> bool:
    """A card goes on its own value, or on the next one up in its suit."""
    return card.value == target.value or (card.suit == target.suit and target.value == card.value + 1)


def random_rule(seed: int) -> Fits:
    chance = random.Random(seed)
    moves = {pair for pair in product(Deck(), repeat=2) if chance.random() < SHARE}
    return lambda card, target: (card, target) in moves


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """The median CPU time, and the answer. Neither count remembers anything from one call to the next."""
    seconds = []
    for _ in range(REPEATS):
        start = time.process_time()
        answer = work()
        seconds.append(time.process_time() - start)
    return median(seconds), answer


def compare(work: str, rule: Fits) -> Result:
    ours, curve = timed(lambda: solitaire.no_move_curve(build=rule))
    theirs, count = timed(lambda: solitaire.brute_force_count(5, build=rule))
    return Result(work, ours, theirs, 10, 0, curve[5] * comb(52, 5) == count)


def any_rule() -> list[Result]:
    return [
        compare("whole curve, a regular rule", regular_rule),
        compare("whole curve, a random rule", random_rule(1)),
    ]
