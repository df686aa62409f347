"""Versions and keys for the homework on Part I."""

from collections.abc import Sequence
from itertools import combinations, product
from math import ceil, comb

from cardmath._deck import Deck
from cardmath._exercises.judging import Count, Function, Key
from cardmath.homework._version import Version
from cardmath.solitaire import no_move_count, no_move_probability


def _covering(piles: Sequence[int], k: int) -> int:
    """The hands of k cards that use every pile, by how many cards the first pile gives."""
    if not piles:
        return int(k == 0)
    return sum(comb(piles[0], i) * _covering(piles[1:], k - i) for i in range(1, min(k, piles[0]) + 1))


def _apart(piles: Sequence[int], k: int, distance: int) -> int:
    """The hands of k cards whose piles are at least `distance` apart."""
    return sum(
        _covering([piles[i] for i in used], k)
        for size in range(len(piles) + 1)
        for used in combinations(range(len(piles)), size)
        if all(b - a >= distance for a, b in zip(used, used[1:]))
    )


class Solitaire(Version):
    _NAME = "solitaire"
    _CHOICES = {
        "ranks": range(8, 14),
        "copies": range(3, 11),
        "hand_size": range(5, 10),
        "build": ("alternate", "color", "suit"),
        "value": range(3, 7),
    }
    _PRACTICE = {"ranks": 7, "copies": 3, "hand_size": 6, "build": "alternate", "value": 3}

    ranks: int
    copies: int
    hand_size: int
    build: str
    value: int

    @property
    def deck(self) -> Deck:
        return Deck(self.ranks, copies=self.copies)

    @property
    def _pile(self) -> int:
        return self.copies * (1 if self.build == "suit" else 2)

    def _stuck(self, size: int, deck: Deck) -> int:
        return no_move_count(size, deck, build=self.build)

    def _row(self, piles: int, size: int) -> int:
        """The stuck hands in one chain of this many piles."""
        return no_move_count(size, Deck(piles, "S", self._pile))

    def _q1(self) -> Key:
        return Count(self._stuck(self.hand_size, self.deck))

    def _q2(self) -> Key:
        p = no_move_probability(self.hand_size, self.deck, build=self.build)
        trials = ceil(p * (1 - p) * 10**10)
        return Count(trials, {"You rounded down, which leaves the error a little too large.": trials - 1})

    def _q3(self) -> Key:
        sets, each = comb(self.ranks - 3, 4), _covering([self._pile] * 4, self.hand_size)
        return Count(
            sets * each,
            {
                "This is for one set of four piles. Multiply by the number of spaced sets.": each,
                "You let a chosen pile go unused.": sets * comb(4 * self._pile, self.hand_size),
                "You let the four piles be neighbours.": comb(self.ranks, 4) * each,
            },
        )

    def _q4(self) -> Key:
        piles = [[2, 1, 3], [4], [1, 1, 1], [3, 3], [2, 5, 1, 4], [1, 2, 3, 4, 5]]
        return Function(
            _covering,
            {"You counted all the hands, also those that miss a pile.": lambda piles, k: comb(sum(piles), k)},
            cases=[([2, 1, 3], 4), *product(piles, range(9))],
        )

    def _q5(self) -> Key:
        others = Deck(self.ranks, "HDC" if self.build == "suit" else "SC", self.copies)
        rest = no_move_count(self.hand_size - 2, others, build="suit" if self.build == "suit" else "any")
        return Count(
            self._row(self.ranks, 2) * rest,
            {"You let the two cards be any two of the chain.": comb(self.ranks * self._pile, 2) * rest},
        )

    def _q6(self) -> Key:
        without = self.deck.without([card for card in self.deck if card.value == self.value])
        every, none = self._stuck(self.hand_size, self.deck), self._stuck(self.hand_size, without)
        return Count(every - none, {"These are the stuck hands with no card of that value.": none})

    def _q7(self) -> Key:
        piles = [[2], [1, 3], [1] * 7, [2, 1, 3, 2, 2], [3, 0, 2, 1, 4, 2, 1, 2]]
        return Function(
            lambda piles, k: _apart(piles, k, 3),
            cases=[([2, 1, 3, 2], 2), *product(piles, range(9))],
        )

    def _q8(self) -> Key:
        n, k = self.ranks, self.hand_size

        def ring(rest: int) -> int:
            used = (comb(self._pile, i) * self._row(rest, k - i) for i in range(1, k + 1))
            return self._row(n - 1, k) + sum(used)

        return Count(
            ring(n - 3),
            {
                "This is the classmate's count, with the mistake still in it.": ring(n - 2),
            },
        )
