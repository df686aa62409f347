"""How many deals a suit permutation fixes, without listing them: the method of lesson 09.

The suit permutation cuts the deck into blocks, and a permutation of the players cuts the table into
cycles of seats. A deal that the two fix together gives whole blocks to each cycle of seats. So we deal
to one cycle at a time, and remember only how many blocks of each kind are left.

The lesson's kinds are the four lengths. Here a kind also says how many copies of the block are left.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import comb, gcd
from typing import NamedTuple

from cardmath.core import JOKER
from cardmath.symmetry._group import cycles, holdings
from cardmath.symmetry._shape import Shape

Kind = tuple[int, int]  # a block's length, and how many copies of it are left
Blocks = tuple[int, ...]  # how many blocks there are of each kind
Ways = dict[Blocks, int]  # how many ways of dealing so far leave these blocks


class Share(NamedTuple):
    """What one block can give to a cycle of seats. Kinds are named by their places in `Blocks`."""

    kind: int
    kind_after: int
    cards: int  # for each seat
    ways: int


def blocks_of(shape: Shape, permutation: str) -> Counter[Kind]:
    """One block for each rank and cycle of suits, and one for the jokers. Spare copies are left out."""
    held = holdings(shape.deck)
    dealt = sum(shape.sizes)
    blocks = [(len(cycle), copies) for cycle in cycles(permutation) for copies in held.get(cycle[0], ())]
    blocks.append((1, shape.deck.counts.get(JOKER, 0)))
    return Counter([(length, min(copies, dealt)) for length, copies in blocks if copies and dealt])


def fixed_deals(shape: Shape, blocks: Counter[Kind]) -> int:
    """The number of deals fixed by a suit permutation that has these blocks."""
    kinds = sorted({(length, left) for length, copies in blocks for left in range(copies + 1)})
    ways = {tuple(blocks[kind] for kind in kinds): 1}
    for team in shape.teams():
        if size := shape.sizes[team[0]]:
            ways = _deal_to_team(ways, kinds, len(team), size)
    return sum(ways.values())


def _deal_to_team(ways: Ways, kinds: list[Kind], players: int, size: int) -> Ways:
    """Deal to interchangeable players, averaging over every permutation of their seats.

    The lesson lists the cycle types, but there is a quicker way. Among the permutations of n seats, the
    cycle through the last seat is equally likely to have any length from 1 to n, and the other seats
    are permuted in every way. So the average for n seats comes from the averages for fewer.
    """
    shares = {seats: list(_shares(kinds, seats, size)) for seats in range(1, players + 1)}
    averages = [ways]
    for n in range(1, players + 1):
        total: Counter[Blocks] = Counter()
        for seats in range(1, n + 1):
            total.update(_deal_to_cycle(averages[n - seats], shares[seats], size))
        averages.append({blocks: count // n for blocks, count in total.items()})
    return averages[players]


def _shares(kinds: list[Kind], seats: int, size: int) -> Iterator[Share]:
    """The lesson's three facts, for any number of copies.

    Going round the block and the seats together takes `seats / starts` copies of the block. With one
    copy, then, `seats` must divide the length, each seat gets `length / seats` cards, and there are
    `seats` ways to start. With more copies there can be several rounds, each with any start.
    """
    for place, (length, copies) in enumerate(kinds):  # fewest copies first, so no block is shared twice
        starts = gcd(length, seats)
        used = seats // starts
        cards = length // starts
        for rounds in range(1, min(copies // used, size // cards) + 1):
            yield Share(place, place - rounds * used, rounds * cards, comb(starts + rounds - 1, rounds))


def _deal_to_cycle(ways: Ways, shares: list[Share], size: int) -> Ways:
    """Give blocks to one cycle of seats, until each of its hands has `size` cards.

    The lesson lists whole helpings. With copies there are too many, so we build them one share at a time.
    """
    holding: list[Ways] = [defaultdict(int) for _ in range(size + 1)]  # by the cards in each hand so far
    holding[0].update(ways)
    for share in shares:
        for held in reversed(range(size - share.cards + 1)):  # fullest first, so a share is offered once
            _offer(share, holding, held)
    return holding[size]


def _offer(share: Share, holding: list[Ways], held: int) -> None:
    """To hands of `held` cards, let one block give this share, or two, for as long as there is room."""
    size = len(holding) - 1
    room = (size - held) // share.cards
    for blocks, count in holding[held].items():
        have = blocks[share.kind]
        if have == 0:
            continue
        for taken in range(1, min(have, room) + 1):
            choices = comb(have, taken) * share.ways**taken  # which blocks, and where each one starts
            fuller = holding[held + taken * share.cards]
            fuller[_left(blocks, share, taken)] += count * choices


def _left(blocks: Blocks, share: Share, taken: int) -> Blocks:
    """The blocks, once `taken` of them have given this share and so have fewer copies left."""
    left = list(blocks)
    left[share.kind] -= taken
    left[share.kind_after] += taken
    return tuple(left)
