"""How many deals a suit permutation fixes, without listing them: the method of lesson 09.

The suit permutation moves cards round cycles, and a permutation of the players moves seats round
cycles. A deal that the two fix together hands out whole cycles of cards to cycles of seats. So we deal
to one seat cycle at a time, and remember only the stock: how many card cycles of each kind are left.
"""

from collections import Counter, defaultdict
from math import comb, gcd

from cardmath.core import JOKER, CardMathError, big
from cardmath.symmetry._group import cycles, holdings
from cardmath.symmetry._shape import Shape

Kind = tuple[int, int]  # a card cycle's length, and how many copies of each of its cards are left
Stock = int  # the number of cycles of each kind, as the digits of a number in base 128
Ways = dict[Stock, int]

MOST_CARDS = 500
MOST_STEPS = 50_000_000


def card_cycles(shape: Shape, permutation: str) -> Counter[Kind]:
    """The cycles in which the permutation moves the deck's cards. Copies beyond the deal's size are idle."""
    held, dealt = holdings(shape.deck), sum(shape.sizes)
    kinds = [(len(cycle), copies) for cycle in cycles(permutation) for copies in held.get(cycle[0], ())]
    kinds.append((1, shape.deck.counts.get(JOKER, 0)))
    return Counter([(length, min(copies, dealt)) for length, copies in kinds if copies and dealt])


def fixed_deals(shape: Shape, start: Counter[Kind]) -> int:
    """The number of deals fixed by a suit permutation that has these card cycles."""
    kinds = sorted({(length, left) for length, copies in start for left in range(1, copies + 1)})
    digit = {kind: 128**place for place, kind in enumerate(kinds)}
    ways = {sum(count * digit[kind] for kind, count in start.items()): 1}
    for team in shape.teams():
        ways = _deal_to_team(ways, digit, len(team), shape.sizes[team[0]])
    return sum(ways.values())


def _deal_to_team(ways: Ways, digit: dict[Kind, int], players: int, size: int) -> Ways:
    """Deal to interchangeable players, averaging over every permutation of their seats.

    Among the permutations of n seats, the cycle through the last seat is equally likely to have any
    length from 1 to n, and the other seats are permuted in every way. So the average for n seats
    comes from the averages for fewer.
    """
    longest = max((length * left for length, left in digit), default=0) if size else players
    averages = [ways]
    for n in range(1, players + 1):
        total: Ways = defaultdict(int)
        for seats in range(1, min(n, longest) + 1):
            for stock, count in _deal_to_cycle(averages[n - seats], digit, seats, size).items():
                total[stock] += count
        averages.append({stock: count // n for stock, count in total.items()})
    return averages[players]


def _deal_to_cycle(ways: Ways, digit: dict[Kind, int], seats: int, size: int) -> Ways:
    """Deal `size` cards to each seat of one cycle. The first seat's hand settles all the others."""
    holding: list[Ways] = [ways, *({} for _ in range(size))]  # by the number of cards in the first hand
    for (length, left), unit in digit.items():  # fewest copies first, so no cycle is drawn on twice
        # A card cycle meets the seat cycle in one of `phases` ways. Each use of it gives every seat
        # length / phases cards, and takes seats / phases copies of every card in the cycle.
        phases = gcd(length, seats)
        for uses in range(1, min(left * phases // seats, size * phases // length) + 1):
            cards, choices = uses * length // phases, comb(uses + phases - 1, uses)
            change = digit.get((length, left - uses * seats // phases), 0) - unit
            for held in range(size - cards, -1, -1):
                for stock, count in holding[held].items():
                    available = stock // unit % 128
                    for taken in range(1, min(available, (size - held) // cards) + 1):
                        count = count * choices * (available - taken + 1) // taken
                        after, key = holding[held + taken * cards], stock + taken * change
                        after[key] = after.get(key, 0) + count
    return holding[size]


def refuse_if_slow(shape: Shape, starts: list[Counter[Kind]]) -> None:
    """Estimate the steps of `fixed_deals` beforehand, and refuse a count that would take too long."""
    dealt = sum(shape.sizes)
    if dealt > MOST_CARDS:
        raise CardMathError(f"This deal has {dealt:,} cards; the limit is {MOST_CARDS}. Deal fewer cards.")
    if max(shape.deck.counts.values(), default=1) == 1:
        return  # with one copy of each card there are never more than a few hundred stocks
    steps = sum(_steps(shape, start) for start in starts)
    if steps > MOST_STEPS:
        raise CardMathError(
            f"{shape}: the count needs an estimated {big(steps)} steps; the limit is {MOST_STEPS:,}. "
            "Deal fewer cards, or take a deck with fewer copies."
        )


def _steps(shape: Shape, start: Counter[Kind]) -> int:
    dealt = sum(shape.sizes)
    stocks = [1] + [0] * dealt  # at most how many stocks there are after each number of cards
    for (length, copies), count in start.items():  # multiply by a Gaussian binomial coefficient
        for i in range(1, min(copies, count) + 1):
            up, down = length * (max(copies, count) + i), length * i
            for k in range(dealt, up - 1, -1):
                stocks[k] -= stocks[k - up]
            for k in range(down, dealt + 1):
                stocks[k] += stocks[k - down]
    kinds = {(length, left) for length, copies in start for left in range(1, copies + 1)}
    steps = done = 0
    for team in shape.teams():
        size = shape.sizes[team[0]]
        moves = sum(min(left, size) for _, left in kinds)
        for _ in team:
            steps += moves * sum(stocks[done + held] * (2 + (size - held) // 8) for held in range(size + 1))
            done += size
    return steps
