"""Keys for the exercises of lesson 10."""

from fractions import Fraction
from math import comb

from cardmath.judging import Count, Key, Mistake, Probability
from cardmath.showdown import matchup, table


def dominated_ace() -> Key:
    result, boards = matchup("As 2h", "Ad 7c"), comb(48, 5)
    return Probability(
        result.equity,
        [
            Mistake(Fraction(result.wins, boards), "You left out the ties. Each is worth half the pot."),
            Mistake(Fraction(result.wins + result.ties, boards), "You counted a tie as a whole win."),
            Mistake(
                Fraction(result.wins, boards - result.ties), "You threw the ties away. They are boards too."
            ),
            Mistake(1 - result.equity, "This is the other player's equity."),
        ],
    )


def board_weight() -> Key:
    return Count(
        3 * 2 * comb(4, 2) * 4,
        [
            Mistake(
                4**3 * comb(4, 2),
                "The players hold an ace and two queens, so those cannot come on the board.",
            ),
            Mistake(3 * 2 * (4 * 3) * 4, "The two sevens have no order."),
            Mistake(3 * 3 * comb(4, 2) * 4, "The second player holds two of the queens."),
        ],
    )


def split_pot() -> Key:
    rows, boards = table(), comb(48, 5)
    unweighted = Fraction(sum(row.ties for row in rows), len(rows) * boards)
    mirrors = Fraction(sum(row.wins == row.losses for row in rows), len(rows))
    return Probability(
        Fraction(sum(row.size * row.ties for row in rows), sum(row.size for row in rows) * boards),
        [
            Mistake(unweighted, "You gave every class the same weight. Larger classes are dealt more often."),
            Mistake(
                mirrors, "These are the mirror classes. Any matchup can end in a tie, on the right board."
            ),
        ],
    )


EXERCISES = (dominated_ace, board_weight, split_pot)
