"""Keys for the exercises of Part II. Each works out its answer when it is asked."""

from fractions import Fraction
from math import comb, gcd

from cardmath._deck import Deck
from cardmath._exercises.judging import Count, Key, by_name
from cardmath.symmetry import burnside_table, count_classes, orbit, stabiliser
from cardmath.symmetry._table import BurnsideTable

DIVIDED = "You divided by the number of permutations. That works only if every orbit is full size."
UNWEIGHTED = "You took each cycle type once. Weight each by how many permutations it has."


def _divided(table: BurnsideTable) -> Fraction:
    return Fraction(table[0].fixed, sum(row.permutations for row in table))


def _dots(table: BurnsideTable) -> int:
    return sum(row.permutations * row.fixed for row in table)


def _mirrors(deck: Deck | str) -> int:
    return 2 * count_classes((2, 2), deck) - count_classes((2, 2), deck, ordered=True)


# Lesson 05


def orbit_size() -> Key:
    return Count(
        len(orbit("As Ks Qh")),
        {
            "You counted permutations. Several of them give the same hand.": 24,
            "This is the size of the stabiliser. The orbit is the set of hands.": len(stabiliser("As Ks Qh")),
            "You let the queen take the suit of the ace. Different suits stay different.": 4 * 4,
        },
    )


def stabiliser_size() -> Key:
    hand = "As Ah Kd Kc"
    return Count(
        len(stabiliser(hand)),
        {
            "You kept every card in place. The hand is also fixed if its cards change places.": 1,
            "This is the size of the orbit. Count the permutations that fix the hand.": len(orbit(hand)),
            "You let the aces' suits change places with the kings'. That gives other cards.": 8,
            "You found one swap. The other pair can be swapped too, alone or with it.": 2,
        },
    )


def short_deck_hands() -> Key:
    return Count(
        count_classes((2,), "short"),
        {
            DIVIDED: _divided(burnside_table((2,), "short")),
            "You merged suited and offsuit hands. No renaming turns one into the other.": 9 + comb(9, 2),
            "These are the hands themselves. Count their classes.": comb(36, 2),
            "Six to ace is nine ranks: count the ace.": count_classes((2,), Deck(8)),
        },
    )


def three_ranks() -> Key:
    patterns = count_classes((1, 1, 1), Deck(1, copies=3), ordered=True)
    return Count(
        patterns,
        {
            "You merged the hands with two suits. It matters which card is the odd one out.": 3,
            DIVIDED: Fraction(4**3, 24),
            "These are the hands themselves. Count their classes.": 4**3,
        },
    )


# Lesson 06


def necklace_eight() -> Key:
    return Count(
        sum(3 ** gcd(turn, 8) for turn in range(8)) // 8,
        {
            DIVIDED: Fraction(3**8, 8),
            "This is the count for two colours.": sum(2 ** gcd(turn, 8) for turn in range(8)) // 8,
            "This is the count for six beads.": sum(3 ** gcd(turn, 6) for turn in range(6)) // 6,
            "Turns by 2, 4 and 6 places have several cycles, so they fix more.": Fraction(3**8 + 7 * 3, 8),
        },
    )


def swap_fixes_three() -> Key:
    return Count(
        burnside_table((3,))[1].fixed,
        {
            "You kept every card in place. A diamond and a club of one rank may change places.": comb(26, 3),
            "You left out the hands that have no diamond or club at all.": 13 * 26,
            "This is for all six swaps together. The question is about one.": 6
            * burnside_table((3,))[1].fixed,
        },
    )


def flops() -> Key:
    table = burnside_table((3,))
    return Count(
        table.classes,
        {
            DIVIDED: _divided(table),
            UNWEIGHTED: Fraction(sum(row.fixed for row in table), 24),
            "This is the number of dots. Divide by the number of permutations.": _dots(table),
            "A 3-cycle also fixes three cards of one rank in the suits that it moves.": Fraction(
                _dots(table) - 8 * 13, 24
            ),
        },
    )


def square_corners() -> Key:
    turns, flips = 3**4 + 2 * 3 + 3**2, 2 * 3**2 + 2 * 3**3
    return Count(
        (turns + flips) // 8,
        {
            "You used only the turns. The tile can also be flipped over.": turns // 4,
            DIVIDED: Fraction(3**4, 8),
            "The flips are of two kinds: about a diagonal, two corners stay put.": Fraction(
                turns + 4 * 3**2, 8
            ),
        },
    )


# Lesson 07


def heads_up() -> Key:
    table, hands, classes = burnside_table(), comb(52, 2), count_classes((2,))
    return Count(
        table.classes,
        {
            DIVIDED: _divided(table),
            "These are the matchups themselves, before any suits are renamed.": table[0].fixed,
            "You let the two hands share a card, and you have not renamed suits yet.": comb(hands, 2),
            "You renamed suits for the first hand only. Many second hands are then alike.": classes
            * comb(50, 2),
            "You paired up classes of hands. That forgets whether the two hands share suits.": comb(
                classes + 1, 2
            ),
            "You multiplied classes of hands. That forgets whether the two hands share suits.": classes**2,
            "You told the players apart. Here they may change places.": count_classes(ordered=True),
            "You doubled the count. Here the players may change places.": 2 * table.classes,
            "You averaged the post's table with its misprints.": (
                _dots(table) - 6 * (table[1].fixed - 49_231) - 3 * (table[2].fixed - 819)
            )
            // 24,
        },
    )


def short_deck_matchups() -> Key:
    table = burnside_table((2, 2), "short")
    return Count(
        table.classes,
        {
            DIVIDED: _divided(table),
            "Six to ace is nine ranks: count the ace.": count_classes((2, 2), Deck(8)),
            "n is the number of ranks, not of cards.": 36 * (15 * 36**3 - 26 * 36**2 + 29 * 36 - 10) // 8,
        },
    )


def two_swaps_six() -> Key:
    fixed = burnside_table((2, 2), Deck(6))[2].fixed
    return Count(
        fixed,
        {
            "You kept both hands in place. The permutation may also exchange them.": comb(2 * 6, 2),
            "With one card of each suit, there are three ways to pair them up.": fixed - 2 * 6**2,
            "With one card of each suit, the two ranks may be equal.": fixed - 3 * 6,
            "No spade and two spades are separate subcases. Count both.": fixed - 3 * comb(6, 2),
        },
    )


def three_suits() -> Key:
    table = burnside_table((2, 2), Deck(suits="SHD"))
    return Count(
        table.classes,
        {
            DIVIDED: _divided(table),
            "You divided by 24. Three suits have fewer permutations.": Fraction(_dots(table), 24),
            UNWEIGHTED: Fraction(sum(row.fixed for row in table), 6),
            "A 3-cycle now has no fourth suit to leave alone.": table.classes
            + 2 * burnside_table()[3].fixed // 6,
        },
    )


# Lesson 08


def short_deck_mirrors() -> Key:
    mirrors = _mirrors("short")
    return Count(
        mirrors,
        {
            "An offsuit hand has two mirror classes: one with its own suits, one with the others.": mirrors
            - comb(9, 2),
            "Sharing exactly one suit gives two classes that are mirror images of each other.": mirrors
            + 2 * comb(9, 2),
            "You left out a pair against the other pair of its rank.": mirrors - 9,
        },
    )


def short_deck_ordered() -> Key:
    doubled, mirrors = 2 * count_classes((2, 2), "short"), _mirrors("short")
    return Count(
        count_classes((2, 2), "short", ordered=True),
        {
            "Doubling counts each mirror class twice.": doubled,
            "You added the mirror classes. Doubling has already counted them too often.": doubled + mirrors,
            "You removed the mirror classes altogether. Each still counts once.": doubled - 2 * mirrors,
            "You used the full deck's mirror classes.": doubled - _mirrors("standard"),
        },
    )


def both_suits_shared() -> Key:
    n = 9
    return Count(
        comb(n, 2) * (n - 1 + (n - 2) ** 2),
        {
            "You let the second hand be a pair. Its two ranks must differ.": comb(n, 2) * (n - 1) ** 2,
            "When the spade takes the first hand's lower rank, the heart has one more choice.": comb(n, 2)
            * (n - 1)
            * (n - 2),
            "This is for one first hand. Multiply by the number of offsuit classes.": n - 1 + (n - 2) ** 2,
        },
    )


def hand_and_card() -> Key:
    return Count(
        count_classes((2,), board=(1,)),
        {
            "You counted three-card hands. Here it matters which card is on the table.": count_classes((3,)),
            "You kept all the other cards apart. The hand's stabiliser makes some alike.": 50
            * count_classes((2,)),
            "You ignored the suit of the card on the table.": 13 * count_classes((2,)),
            DIVIDED: _divided(burnside_table((2,), board=(1,))),
        },
    )


EXERCISES = by_name(
    *(orbit_size, stabiliser_size, short_deck_hands, three_ranks),
    *(necklace_eight, swap_fixes_three, flops, square_corners),
    *(heads_up, short_deck_matchups, two_swaps_six, three_suits),
    *(short_deck_mirrors, short_deck_ordered, both_suits_shared, hand_and_card),
)
