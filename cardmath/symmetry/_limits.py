"""Refusing, before it starts, a count that would take too long."""

from collections import Counter

from cardmath.core import CardMathError, big
from cardmath.symmetry._fixed import Kind
from cardmath.symmetry._shape import Shape

MOST_CARDS = 500
MOST_STEPS = 50_000_000


def refuse_if_slow(shape: Shape, rows: list[Counter[Kind]]) -> None:
    """Estimate the steps of `fixed_deals` for the blocks of each row of the table."""
    dealt = sum(shape.sizes)
    if dealt > MOST_CARDS:
        raise CardMathError(f"This deal has {dealt:,} cards; the limit is {MOST_CARDS}. Deal fewer cards.")
    if shape.copies == 1:
        return  # the blocks can then be left in only a few hundred ways
    steps = sum(_steps(shape, blocks) for blocks in rows)
    if steps > MOST_STEPS:
        raise CardMathError(
            f"{shape}: the count needs an estimated {big(steps)} steps; the limit is {MOST_STEPS:,}. "
            "Deal fewer cards, or take a deck with fewer copies."
        )


def _steps(shape: Shape, blocks: Counter[Kind]) -> int:
    states = _states(blocks, sum(shape.sizes))
    kinds = {(length, left) for length, copies in blocks for left in range(1, copies + 1)}
    steps = done = 0
    for team in shape.teams():
        size = shape.sizes[team[0]]
        shares = sum(min(left, size) for _, left in kinds)
        for _ in team:
            steps += shares * sum(states[done + held] * (2 + (size - held) // 8) for held in range(size + 1))
            done += size
    return steps


def _states(blocks: Counter[Kind], dealt: int) -> list[int]:
    """At most how many ways the blocks can be left, after each number of cards up to `dealt`."""
    states = [1] + [0] * dealt
    for (length, copies), count in blocks.items():  # multiply by a Gaussian binomial coefficient
        for i in range(1, min(copies, count) + 1):
            up, down = length * (max(copies, count) + i), length * i
            for k in range(dealt, up - 1, -1):
                states[k] -= states[k - up]
            for k in range(down, dealt + 1):
                states[k] += states[k - down]
    return states
