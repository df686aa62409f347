import csv
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import numpy as np
import pytest
from hypothesis import given, strategies as st

from cardmath import CardMathError, Deck, showdown, symmetry
from cardmath.showdown import _ranking as ranking


def plain_scores(counts):
    return ranking.plain_scores(ranking.layers(counts))


def tally(result):
    return result.wins, result.ties, result.losses


@pytest.mark.parametrize(
    "a, b, expected",
    [
        ("A♠A♥", "K♠K♥", (1410336, 9308, 292660)),
        ("A♠A♥", "K♦K♣", (1388072, 6538, 317694)),
        ("AhKh", "queen of spades, Qc", (787966, 6732, 917606)),
        ("A♠K♠", ["Ah", "Kh"], (122556, 1467192, 122556)),
        ("5♥4♥", "A♠K♦", (713484, 8312, 990508)),
        ("K♦2♣", "K♥K♣", (73825, 26192, 1612287)),
    ],
)
def test_reference_matchups(a, b, expected):
    result = showdown.matchup(a, b)
    assert tally(result) == expected == tally(showdown.matchup(b, a))[::-1]
    assert result.equity == Fraction(2 * expected[0] + expected[1], 2 * comb(48, 5))
    assert tuple(map(sum, zip(*map(tally, showdown.breakdown(a, b))))) == expected
    assert f"{expected[0]:,}" in repr(result) and f"{expected[0]:,}" in result._repr_html_()


@pytest.mark.parametrize(
    "a, b, named",
    [("AsKs", "AsQd", "A♠.*2 times"), ("As joker", "2c2d", "Joker"), ("As", "2c2d", "A♠] has 1")]
    + [("AsKs", "2c2d2h", "2♥] has 3"), ("AKs", "2c2d", "class of hands")],
)
def test_refusals(a, b, named):
    with pytest.raises(CardMathError, match=named):
        showdown.matchup(a, b)


def test_five_card_categories_and_values():
    counts = ranking.multisets(5)
    flushes = 4 * (counts.max(axis=1) == 1)
    ways = np.array([comb(4, k) for k in range(5)])[counts].prod(axis=1) - flushes
    scores = np.concatenate([plain_scores(counts), ranking.flush_scores()[(counts > 0) @ ranking.BITS]])
    hands = np.bincount(scores >> 26, np.concatenate([ways, flushes]))
    assert hands.tolist() == [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40]
    assert len(set(ranking.all_scores().tolist())) == 7462


@given(st.lists(st.sampled_from([0, 1, 2, 3, 4, 7, 11, 12]), min_size=7, max_size=7))
def test_seven_cards_score_as_their_best_five(ranks):
    ranks = [rank if ranks[:i].count(rank) < 4 else 9 for i, rank in enumerate(ranks)]
    fives = np.array([np.bincount(five, minlength=13) for five in combinations(ranks, 5)])
    assert plain_scores(np.bincount(ranks, minlength=13)[None])[0] == plain_scores(fives).max()


def test_the_tables_headline_figures():
    table = showdown.table()
    assert table is showdown.table()
    assert (len(table), sum(row.size for row in table)) == (47008, 812175)
    assert len({(max(row.wins, row.losses), row.ties) for row in table}) == 46485
    assert min(min(row.wins, row.losses) + row.ties / 2 for row in table) == 73825 + 26192 / 2
    assert all(min(tally(row)) >= 0 and sum(tally(row)) == comb(48, 5) for row in table)


def test_exactly_the_mirror_classes_are_even():
    even = [(row.first, row.second) for row in showdown.table() if row.wins == row.losses]
    assert len(even) == 247
    assert all(symmetry.canonical([b, a], ordered=True).hands == (a, b) for a, b in even)


def test_aces_against_a_random_hand():
    total = Counter()
    for row in showdown.table():
        for hand, result in ((row.first, tally(row)), (row.second, tally(row)[::-1])):
            if hand[0].value == hand[1].value == 1:
                total.update(dict(enumerate(row.size * boards for boards in result)))
    assert [total[i] / comb(4, 2) for i in range(3)] == [1781508418, 11402312, 304661670]


@given(st.permutations(list(Deck())))
def test_a_matchup_has_the_result_of_its_class(cards):
    a, b = cards[:2], cards[2:4]
    same = symmetry.canonical([a, b], ordered=True).hands
    assert tally(showdown.matchup(a, b)) == tally(showdown.matchup(*same))


def test_csv(tmp_path):
    path = tmp_path / "showdowns.csv"
    showdown.table().to_csv(path)
    with path.open(encoding="ascii", newline="") as file:
        rows = list(csv.DictReader(file))
    row = next(row for row in rows if (row["first"], row["second"]) == ("AsAh", "KsKh"))
    assert len(rows) == 47008
    assert list(row.values())[2:] == ["6", "1410336", "9308", "292660", "0.826366113"]
    path.write_bytes(b"mine")
    with pytest.raises(CardMathError, match="overwrite=True"):
        showdown.table().to_csv(path)
    assert path.read_bytes() == b"mine"
    with pytest.raises(CardMathError, match="Cannot write"):
        showdown.table().to_csv(tmp_path / "missing" / "showdowns.csv")
