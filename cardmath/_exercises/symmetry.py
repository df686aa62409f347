"""Keys for the exercises of Part II. Each works out its answer when it is asked."""

from fractions import Fraction
from math import comb, gcd

from cardmath.core import Deck
from cardmath.judging import Count, Key, Mistake
from cardmath.symmetry import BurnsideTable, burnside_table, count_classes, orbit, stabiliser

DIVIDED = "You divided by the number of permutations. That works only if every orbit is full size."
UNWEIGHTED = "You took each cycle type once. Weight each by how many permutations it has."


def _divided(table: BurnsideTable) -> Fraction:
    return Fraction(table[0].fixed, table._order)


def _mirrors(deck: Deck | str) -> int:
    return 2 * count_classes((2, 2), deck) - count_classes((2, 2), deck, ordered=True)


# Lesson 05


def orbit_size() -> Key:
    return Count(
        len(orbit("As Ks Qh")),
        [
            Mistake(24, "You counted permutations. Several of them give the same hand."),
            Mistake(
                len(stabiliser("As Ks Qh")),
                "This is the size of the stabiliser. The orbit is the set of hands.",
            ),
            Mistake(4 * 4, "You let the queen take the suit of the ace. Different suits stay different."),
        ],
    )


def stabiliser_size() -> Key:
    hand = "As Ah Kd Kc"
    return Count(
        len(stabiliser(hand)),
        [
            Mistake(1, "You kept every card in place. The hand is also fixed if its cards change places."),
            Mistake(
                len(orbit(hand)), "This is the size of the orbit. Count the permutations that fix the hand."
            ),
            Mistake(8, "You let the aces' suits change places with the kings'. That gives other cards."),
            Mistake(2, "You found one swap. The other pair can be swapped too, alone or with it."),
        ],
    )


def short_deck_hands() -> Key:
    return Count(
        count_classes((2,), "short"),
        [
            Mistake(_divided(burnside_table((2,), "short")), DIVIDED),
            Mistake(
                9 + comb(9, 2), "You merged suited and offsuit hands. No renaming turns one into the other."
            ),
            Mistake(comb(36, 2), "These are the hands themselves. Count their classes."),
            Mistake(count_classes((2,)), "This is the count for the full deck."),
            Mistake(count_classes((2,), Deck(8)), "Six to ace is nine ranks: count the ace."),
        ],
    )


def three_ranks() -> Key:
    patterns = count_classes((1, 1, 1), Deck(1, copies=3), ordered=True)
    return Count(
        patterns,
        [
            Mistake(3, "You merged the hands with two suits. It matters which card is the odd one out."),
            Mistake(Fraction(4**3, 24), DIVIDED),
            Mistake(4**3, "These are the hands themselves. Count their classes."),
        ],
    )


# Lesson 06


def necklace_eight() -> Key:
    def dots(beads: int, colors: int) -> int:
        return sum(pow(colors, gcd(turn, beads)) for turn in range(beads))

    return Count(
        dots(8, 3) // 8,
        [
            Mistake(Fraction(3**8, 8), DIVIDED),
            Mistake(dots(8, 2) // 8, "This is the count for two colours."),
            Mistake(dots(6, 3) // 6, "This is the count for six beads."),
            Mistake(dots(8, 3), "This is the number of dots. Divide by the number of turns."),
            Mistake(
                (dots(8, 3) + 4 * 3**4 + 4 * 3**5) // 16,
                "You let the ring be flipped over. Here it only turns.",
            ),
            Mistake(
                Fraction(3**8 + 7 * 3, 8), "Turns by 2, 4 and 6 places have several cycles, so they fix more."
            ),
        ],
    )


def swap_fixes_three() -> Key:
    return Count(
        burnside_table((3,))[1].fixed,
        [
            Mistake(
                comb(26, 3),
                "You kept every card in place. A diamond and a club of one rank may change places.",
            ),
            Mistake(13 * 26, "You left out the hands that have no diamond or club at all."),
            Mistake(
                6 * burnside_table((3,))[1].fixed,
                "This is for all six swaps together. The question is about one.",
            ),
        ],
    )


def flops() -> Key:
    table = burnside_table((3,))
    return Count(
        table.classes,
        [
            Mistake(_divided(table), DIVIDED),
            Mistake(Fraction(sum(row.fixed for row in table), 24), UNWEIGHTED),
            Mistake(table._dots, "This is the number of dots. Divide by the number of permutations."),
            Mistake(
                Fraction(table._dots - 8 * 13, 24),
                "A 3-cycle also fixes three cards of one rank in the suits that it moves.",
            ),
        ],
    )


def square_corners() -> Key:
    turns, flips = 3**4 + 2 * 3 + 3**2, 2 * 3**2 + 2 * 3**3
    return Count(
        (turns + flips) // 8,
        [
            Mistake(turns // 4, "You used only the turns. The tile can also be flipped over."),
            Mistake(Fraction(3**4, 8), DIVIDED),
            Mistake(
                Fraction(turns + 4 * 3**2, 8),
                "The flips are of two kinds: about a diagonal, two corners stay put.",
            ),
        ],
    )


# Lesson 07


def heads_up() -> Key:
    table, hands, classes = burnside_table(), comb(52, 2), count_classes((2,))
    return Count(
        table.classes,
        [
            Mistake(_divided(table), DIVIDED),
            Mistake(table[0].fixed, "These are the matchups themselves, before any suits are renamed."),
            Mistake(
                comb(hands, 2), "You let the two hands share a card, and you have not renamed suits yet."
            ),
            Mistake(
                classes * comb(50, 2),
                "You renamed suits for the first hand only. Many second hands are then alike.",
            ),
            Mistake(
                comb(classes + 1, 2),
                "You paired up classes of hands. That forgets whether the two hands share suits.",
            ),
            Mistake(comb(classes, 2), "Two classes of hands do not settle a matchup, and they may be equal."),
            Mistake(
                2 * table[0].fixed,
                "These are the matchups with the players told apart, before any suits are renamed.",
            ),
            Mistake(
                2 * _divided(table),
                "You told the players apart, and then divided as if every orbit were full size.",
            ),
            Mistake(
                classes**2, "You multiplied classes of hands. That forgets whether the two hands share suits."
            ),
            Mistake(count_classes(ordered=True), "You told the players apart. Here they may change places."),
            Mistake(2 * table.classes, "You doubled the count. Here the players may change places."),
            Mistake(
                (table._dots - 6 * (table[1].fixed - 49_231) - 3 * (table[2].fixed - 819)) // 24,
                "You averaged the post's table with its misprints.",
            ),
        ],
    )


def short_deck_matchups() -> Key:
    table = burnside_table((2, 2), "short")
    return Count(
        table.classes,
        [
            Mistake(_divided(table), DIVIDED),
            Mistake(count_classes((2, 2), Deck(8)), "Six to ace is nine ranks: count the ace."),
            Mistake(
                36 * (15 * 36**3 - 26 * 36**2 + 29 * 36 - 10) // 8, "n is the number of ranks, not of cards."
            ),
        ],
    )


def two_swaps_six() -> Key:
    fixed = burnside_table((2, 2), Deck(6))[2].fixed
    return Count(
        fixed,
        [
            Mistake(comb(2 * 6, 2), "You kept both hands in place. The permutation may also exchange them."),
            Mistake(fixed - 2 * 6**2, "With one card of each suit, there are three ways to pair them up."),
            Mistake(fixed - 3 * 6, "With one card of each suit, the two ranks may be equal."),
            Mistake(fixed - 3 * comb(6, 2), "No spade and two spades are separate subcases. Count both."),
        ],
    )


def three_suits() -> Key:
    table = burnside_table((2, 2), Deck(suits="SHD"))
    return Count(
        table.classes,
        [
            Mistake(_divided(table), DIVIDED),
            Mistake(table.classes - 3 * 2 * comb(13, 2) // 6, "A swap can also exchange the two hands."),
            Mistake(Fraction(table._dots, 24), "You divided by 24. Three suits have fewer permutations."),
            Mistake(Fraction(sum(row.fixed for row in table), 6), UNWEIGHTED),
            Mistake(
                table.classes + 2 * burnside_table()[3].fixed // 6,
                "A 3-cycle now has no fourth suit to leave alone.",
            ),
        ],
    )


# Lesson 08


ONE_FIRST_HAND = "This is for one first hand. Multiply by the number of classes of first hands."


def suited_against_suited() -> Key:
    every, left = comb(13, 2), comb(11, 2)
    return Count(
        every * (left + every),
        [
            Mistake(left + every, ONE_FIRST_HAND),
            Mistake(every * 2 * every, "Two spades are gone, so a second hand in spades has fewer ranks."),
            Mistake(every * 2 * left, "In a new suit, the second hand may use the first hand's ranks too."),
            Mistake(every * (left + 3 * every), "The stabiliser makes the three new suits alike."),
        ],
    )


def pair_against_pair() -> Key:
    return Count(
        13 * (1 + 12 * 3),
        [
            Mistake(1 + 12 * 3, ONE_FIRST_HAND),
            Mistake(13 * 12 * 3, "You left out the other pair of the same rank."),
            Mistake(13 * (1 + 12 * 2), "A pair of another rank can have two old suits, one, or none."),
            Mistake(
                13 * (1 + 12 * 4), "A pair has no higher card, so old and new is the same as new and old."
            ),
            Mistake(
                13 * (1 + 12 * 6), "You kept all six pairs of a rank apart. The stabiliser makes some alike."
            ),
        ],
    )


def pair_against_offsuit() -> Key:
    sharing, apart = 12 * 2, comb(12, 2) * 4
    return Count(
        13 * (sharing + apart),
        [
            Mistake(sharing + apart, ONE_FIRST_HAND),
            Mistake(13 * apart, "You left out the second hands that hold a card of the pair's rank."),
            Mistake(13 * (12 + apart), "Beside the Q♦, the other card may be in an old suit or a club."),
            Mistake(
                13 * (sharing + comb(12, 2) * 3), "It matters whether the higher or lower card's suit is old."
            ),
        ],
    )


def suited_against_offsuit() -> Key:
    every = comb(13, 2)
    return Count(
        every * (11 * 12 + every),
        [
            Mistake(11 * 12 + every, ONE_FIRST_HAND),
            Mistake(every * 11 * 12, "You left out the second hands with no spade."),
            Mistake(
                every * (11 * 13 + every), "You let the second hand be a pair. Its two ranks must differ."
            ),
            Mistake(every * (11 * 12 + 2 * every), "With no spade, all choices of two new suits are alike."),
        ],
    )


def short_deck_mirrors() -> Key:
    mirrors = _mirrors("short")
    return Count(
        mirrors,
        [
            Mistake(
                mirrors - comb(9, 2),
                "An offsuit hand has two mirror classes: one with its own suits, one with the others.",
            ),
            Mistake(
                mirrors + 2 * comb(9, 2),
                "Sharing exactly one suit gives two classes that are mirror images of each other.",
            ),
            Mistake(_mirrors("standard"), "This is the count for the full deck."),
            Mistake(mirrors - 9, "You left out a pair against the other pair of its rank."),
        ],
    )


def short_deck_ordered() -> Key:
    doubled, mirrors = 2 * count_classes((2, 2), "short"), _mirrors("short")
    return Count(
        count_classes((2, 2), "short", ordered=True),
        [
            Mistake(doubled, "Doubling counts each mirror class twice."),
            Mistake(
                doubled + mirrors,
                "You added the mirror classes. Doubling has already counted them too often.",
            ),
            Mistake(
                doubled - 2 * mirrors, "You removed the mirror classes altogether. Each still counts once."
            ),
            Mistake(doubled - _mirrors("standard"), "You used the full deck's mirror classes."),
        ],
    )


def both_suits_shared() -> Key:
    n = 9
    return Count(
        comb(n, 2) * (n - 1 + (n - 2) ** 2),
        [
            Mistake(
                comb(n, 2) * (n - 1) ** 2, "You let the second hand be a pair. Its two ranks must differ."
            ),
            Mistake(
                comb(n, 2) * (n - 1) * (n - 2),
                "When the spade takes the first hand's lower rank, the heart has one more choice.",
            ),
            Mistake(
                n - 1 + (n - 2) ** 2, "This is for one first hand. Multiply by the number of offsuit classes."
            ),
        ],
    )


def hand_and_card() -> Key:
    return Count(
        count_classes((2,), board=(1,)),
        [
            Mistake(
                count_classes((3,)),
                "You counted three-card hands. Here it matters which card is on the table.",
            ),
            Mistake(
                50 * count_classes((2,)),
                "You kept all the other cards apart. The hand's stabiliser makes some alike.",
            ),
            Mistake(13 * count_classes((2,)), "You ignored the suit of the card on the table."),
            Mistake(_divided(burnside_table((2,), board=(1,))), DIVIDED),
        ],
    )


# Lesson 09


def three_omaha() -> Key:
    table = burnside_table((4, 4, 4))
    return Count(
        table.classes,
        [
            Mistake(
                count_classes((4, 4, 4), ordered=True),
                "You told the players apart. Here they may change seats.",
            ),
            Mistake(
                count_classes((3, 3, 3, 3)), "You exchanged the arguments: it is three hands of four cards."
            ),
            Mistake(count_classes((2, 2, 2)), "This is for hands of two cards."),
            Mistake(_divided(table), DIVIDED),
        ],
    )


def three_cycles() -> Key:
    return Count(
        comb(13, 2) * 3**2,
        [
            Mistake(comb(13, 2), "Each block can be dealt in three ways, by which card the first seat gets."),
            Mistake(comb(13, 2) * 3, "The two blocks choose their starting cards separately."),
            Mistake(
                comb(13, 2) * 6**2, "Once the first seat has its card, the rest of the block has no choice."
            ),
            Mistake(13 * 12 * 3**2, "The two cards of a hand have no order."),
        ],
    )


def two_jokers() -> Key:
    none, one, two = (count_classes((size,)) for size in (5, 4, 3))
    return Count(
        count_classes((5,), "jokers"),
        [
            Mistake(
                none + 2 * one + two, "You told the jokers apart. They are alike, so one joker is one case."
            ),
            Mistake(none + one, "You left out the hands with both jokers."),
            Mistake(one + two, "You left out the hands with no joker."),
        ],
    )


EXERCISES = (
    *(orbit_size, stabiliser_size, short_deck_hands, three_ranks),
    *(necklace_eight, swap_fixes_three, flops, square_corners),
    *(heads_up, short_deck_matchups, two_swaps_six, three_suits),
    *(suited_against_suited, pair_against_pair, pair_against_offsuit, suited_against_offsuit),
    *(short_deck_mirrors, short_deck_ordered, both_suits_shared, hand_and_card),
    *(three_omaha, three_cycles, two_jokers),
)
