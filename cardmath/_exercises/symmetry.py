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
    return Fraction(table[0].fixed, table._order)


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
            "This is the count for the full deck.": count_classes((2,)),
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
    def dots(beads: int, colors: int) -> int:
        return sum(pow(colors, gcd(turn, beads)) for turn in range(beads))

    return Count(
        dots(8, 3) // 8,
        {
            DIVIDED: Fraction(3**8, 8),
            "This is the count for two colours.": dots(8, 2) // 8,
            "This is the count for six beads.": dots(6, 3) // 6,
            "This is the number of dots. Divide by the number of turns.": dots(8, 3),
            "You let the ring be flipped over. Here it only turns.": (dots(8, 3) + 4 * 3**4 + 4 * 3**5) // 16,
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
            "This is the number of dots. Divide by the number of permutations.": table._dots,
            "A 3-cycle also fixes three cards of one rank in the suits that it moves.": Fraction(
                table._dots - 8 * 13, 24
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
            "Two classes of hands do not settle a matchup, and they may be equal.": comb(classes, 2),
            "These are the matchups with the players told apart, before any suits are renamed.": 2
            * table[0].fixed,
            "You told the players apart, and then divided as if every orbit were full size.": 2
            * _divided(table),
            "You multiplied classes of hands. That forgets whether the two hands share suits.": classes**2,
            "You told the players apart. Here they may change places.": count_classes(ordered=True),
            "You doubled the count. Here the players may change places.": 2 * table.classes,
            "You averaged the post's table with its misprints.": (
                table._dots - 6 * (table[1].fixed - 49_231) - 3 * (table[2].fixed - 819)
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
            "A swap can also exchange the two hands.": table.classes - 3 * 2 * comb(13, 2) // 6,
            "You divided by 24. Three suits have fewer permutations.": Fraction(table._dots, 24),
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
            "This is the count for the full deck.": _mirrors("standard"),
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


# Lesson 09


def three_omaha() -> Key:
    table = burnside_table((4, 4, 4))
    return Count(
        table.classes,
        {
            "You told the players apart. Here they may change seats.": count_classes((4, 4, 4), ordered=True),
            "You exchanged the arguments: it is three hands of four cards.": count_classes((3, 3, 3, 3)),
            "This is for hands of two cards.": count_classes((2, 2, 2)),
            DIVIDED: _divided(table),
        },
    )


def three_cycles() -> Key:
    return Count(
        comb(13, 2) * 3**2,
        {
            "Each block can be dealt in three ways, by which card the first seat gets.": comb(13, 2),
            "The two blocks choose their starting cards separately.": comb(13, 2) * 3,
            "Once the first seat has its card, the rest of the block has no choice.": comb(13, 2) * 6**2,
            "The two cards of a hand have no order.": 13 * 12 * 3**2,
        },
    )


def two_jokers() -> Key:
    none, one, two = (count_classes((size,)) for size in (5, 4, 3))
    return Count(
        count_classes((5,), "jokers"),
        {
            "You told the jokers apart. They are alike, so one joker is one case.": none + 2 * one + two,
            "You left out the hands with both jokers.": none + one,
            "You left out the hands with no joker.": one + two,
        },
    )


EXERCISES = by_name(
    *(orbit_size, stabiliser_size, short_deck_hands, three_ranks),
    *(necklace_eight, swap_fixes_three, flops, square_corners),
    *(heads_up, short_deck_matchups, two_swaps_six, three_suits),
    *(short_deck_mirrors, short_deck_ordered, both_suits_shared, hand_and_card),
    *(three_omaha, three_cycles, two_jokers),
)
