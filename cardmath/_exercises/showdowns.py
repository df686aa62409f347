"""Keys for the exercises of lesson 10."""

from fractions import Fraction
from math import comb

from cardmath._exercises.judging import Count, Key, Probability, by_name
from cardmath.showdown import matchup, table


def dominated_ace() -> Key:
    result, boards = matchup("As 2h", "Ad 7c"), comb(48, 5)
    return Probability(
        result.equity,
        {
            "You left out the ties. Each is worth half the pot.": Fraction(result.wins, boards),
            "You counted a tie as a whole win.": Fraction(result.wins + result.ties, boards),
            "You threw the ties away. They are boards too.": Fraction(result.wins, boards - result.ties),
            "This is the other player's equity.": 1 - result.equity,
        },
    )


def board_weight() -> Key:
    return Count(
        3 * 2 * comb(4, 2) * 4,
        {
            "The players hold an ace and two queens, so those cannot come on the board.": 4**3 * comb(4, 2),
            "The two sevens have no order.": 3 * 2 * (4 * 3) * 4,
            "The second player holds two of the queens.": 3 * 3 * comb(4, 2) * 4,
        },
    )


def split_pot() -> Key:
    rows, boards = table(), comb(48, 5)
    unweighted = Fraction(sum(row.ties for row in rows), len(rows) * boards)
    mirrors = Fraction(sum(row.wins == row.losses for row in rows), len(rows))
    return Probability(
        Fraction(sum(row.size * row.ties for row in rows), sum(row.size for row in rows) * boards),
        {
            "You gave every class the same weight. Larger classes are dealt more often.": unweighted,
            "These are the mirror classes. Any matchup can end in a tie, on the right board.": mirrors,
        },
    )


EXERCISES = by_name(dominated_ace, board_weight, split_pot)
