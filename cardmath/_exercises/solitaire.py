"""Keys for the exercises of lesson 00 and Part I. Each works out its answer when it is asked."""

from fractions import Fraction
from itertools import combinations, product
from math import comb, perm, prod

from cardmath.core import Deck
from cardmath.judging import Count, Function, Key, Mistake, Polynomial, Probability
from cardmath.solitaire import klondike_no_move_probability, no_move_count, no_move_probability

ORDER = "You counted the cards in the order dealt. A hand is the same in any order: divide the orders out."
OPPOSITE = "This is the probability of the opposite event. Check what your program counts as a hit."

# Lesson 00


def two_card_hands() -> Key:
    return Count(
        comb(52, 2),
        [
            Mistake(perm(52, 2), ORDER),
            Mistake(52**2, "You let the same card come twice."),
        ],
    )


def five_card_hands() -> Key:
    return Count(
        comb(52, 5),
        [
            Mistake(perm(52, 5), ORDER),
            Mistake(comb(52, 2), "This is still the count for two cards. Change the hand size."),
        ],
    )


def no_aces() -> Key:
    return Count(
        comb(48, 8),
        [
            Mistake(comb(51, 8), "You took out only one ace. The deck has one in each suit."),
            Mistake(comb(52, 8) - comb(48, 8), "These are the hands that do hold an ace. Count the others."),
            Mistake(perm(48, 8), ORDER),
        ],
    )


def pocket_pair() -> Key:
    hands = comb(52, 2)
    return Probability(
        Fraction(13 * comb(4, 2), hands),
        [
            Mistake(
                Fraction(6, hands),
                "This is the chance of one particular pair, such as aces. Any rank will do.",
            ),
            Mistake(
                Fraction(4, 52), "You put the first card back. Once it is dealt, fewer of its rank are left."
            ),
            Mistake(Fraction(3, 52), "The first card is gone, so the second comes from a smaller deck."),
            Mistake(
                Fraction(13 * perm(4, 2), hands),
                "You counted pairs in order but hands without order. Count both the same way.",
            ),
        ],
    )


# Lesson 01


def simulate_five() -> Key:
    truth = no_move_probability(5)
    return Probability(
        truth,
        [
            Mistake(1 - truth, OPPOSITE),
            Mistake(
                no_move_probability(8), "This is still the estimate for eight cards. Change the hand size."
            ),
            Mistake(
                no_move_probability(5, "one-suit"),
                "You dropped the colour rule. The question is about the standard deck.",
            ),
        ],
        tolerance=0.005,
    )


def trials_needed() -> Key:
    p, error = Fraction(2, 100), Fraction(1, 10_000)
    return Count(
        p * (1 - p) / error**2,
        [
            Mistake(
                p * (1 - p) / error,
                "You did not square the standard error. The trials sit under a square root.",
            ),
            Mistake(p / error**2, "You left out the factor 1 − p."),
            Mistake(
                4 * p * (1 - p) / error**2,
                "You made two standard errors this small. The question asks for one.",
            ),
            Mistake(
                Fraction(9, 100) / error**2, "You used the standard deck's p. This question has its own."
            ),
        ],
    )


def all_different() -> Key:
    truth = Fraction(comb(13, 8) * 4**8, comb(52, 8))
    return Probability(
        truth,
        [
            Mistake(1 - truth, OPPOSITE),
            Mistake(
                no_move_probability(8), "This is still the chance of being stuck. Change the test for a hit."
            ),
            Mistake(Fraction(perm(13, 8), 13**8), "Your deal puts each card back. Draw without repeats."),
            Mistake(Fraction(1), "You compared whole cards, which always differ. Compare their values."),
        ],
        tolerance=0.005,
    )


# Lesson 02


def one_suit_five() -> Key:
    return Count(
        no_move_count(5, "one-suit"),
        [
            Mistake(
                no_move_count(8, "one-suit"), "This is still the count for eight cards. Change the hand size."
            ),
            Mistake(
                sum(comb(14 - j, j) * comb(4 * j, 5) for j in range(8)),
                "You let a chosen value go unused, so hands were counted under several sets.",
            ),
            Mistake(comb(9, 5) * 4**5, "You counted only hands of five different values. Values may repeat."),
            Mistake(
                no_move_count(5), "This is the count for the standard deck. Here the colour rule is dropped."
            ),
        ],
    )


def cover_three() -> Key:
    terms = [(-1) ** i * comb(3, i) * comb(4 * (3 - i), 4) for i in range(4)]
    return Count(
        sum(terms),
        [
            Mistake(
                terms[0], "These are all the hands from those cards. Take away the ones that miss a value."
            ),
            Mistake(
                sum(terms[:2]), "You took a hand that misses two values away twice. Add those hands back."
            ),
            Mistake(
                sum(terms[:2]) - terms[2], "The signs alternate: hands that miss two values are added back."
            ),
            Mistake(comb(12, 8) - 3, "This is the lesson's count, for eight cards."),
            Mistake(4**3 * 9, "Picking one of each value and then a spare card reaches every hand twice."),
        ],
    )


def standard_three() -> Key:
    chain = [no_move_count(k, Deck(suits="S", copies=2)) for k in range(4)]
    return Count(
        no_move_count(3),
        [
            Mistake(
                2 * chain[3], "You put all the cards in one chain. A hand may also be split between the two."
            ),
            Mistake(
                chain[3] + chain[1] * chain[2],
                "You counted each split one way round only. Either chain can take the larger part.",
            ),
            Mistake(2 * chain[1] * chain[2], "You left out the hands that lie wholly in one chain."),
            Mistake(
                chain[3] ** 2, "You took three cards from each chain. The two parts must add up to three."
            ),
        ],
    )


def spaced_seats() -> Key:
    return Count(
        comb(20 - 2 * 4, 5),
        [
            Mistake(
                comb(20 - 4, 5), "You left one empty seat between neighbours. The question asks for two."
            ),
            Mistake(
                comb(10, 5),
                "You set seats aside after the last student too. Only the gaps between them need any.",
            ),
            Mistake(perm(12, 5), "You told the students apart. Only the set of seats matters."),
        ],
    )


# Lesson 03


def piquet_deck() -> Key:
    return Count(
        no_move_count(8, "piquet"),
        [
            Mistake(
                no_move_count(8, Deck(8)),
                "You joined the ace to the others. It has value 1, and this deck has no 2.",
            ),
            Mistake(
                no_move_count(8, Deck(7)),
                "You left the aces out. They never move, but a stuck hand may hold them.",
            ),
            Mistake(
                no_move_count(8, "piquet", build="any"), "You dropped the colour rule: there are two chains."
            ),
        ],
    )


def uneven_piles() -> Key:
    from sympy import Symbol

    x = Symbol("x")
    a, b, c = ((1 + x) ** m - 1 for m in (1, 2, 3))
    return Polynomial(
        1 + a + b + c + a * c,
        [
            Mistake(a + b + c + a * c, "You left out the empty hand, which is stuck too."),
            Mistake(1 + a + b + c, "The two end piles do not touch, so a hand may use both."),
            Mistake(prod(1 + pile for pile in (a, b, c)), "You allowed neighbouring piles together."),
            Mistake(
                4 + a + b + c + (a + 1) * (c + 1),
                "A used pile gives at least one card, so its weight needs the − 1.",
            ),
        ],
    )


def round_table() -> Key:
    in_a_row = [s for s in combinations(range(12), 4) if all(b - a > 1 for a, b in zip(s, s[1:]))]
    return Count(
        sum(not {0, 11} <= set(seats) for seats in in_a_row),
        [
            Mistake(len(in_a_row), "You counted a row. At a round table the last seat touches the first."),
            Mistake(comb(12, 4), "These are all the choices, with or without neighbours."),
            Mistake(comb(8, 4), "You kept one seat empty throughout. Add the choices that use it."),
        ],
    )


def own_rule() -> Key:
    return Function(
        lambda card, target: card.suit == target.suit and card.value < target.value,
        [
            Mistake(
                lambda card, target: card.suit == target.suit and card.value > target.value,
                "Your rule is backwards: the target must be the higher card.",
            ),
            Mistake(
                lambda card, target: card.suit == target.suit and card.value + 1 == target.value,
                "You allow only the next value up. Any higher value will do.",
            ),
            Mistake(
                lambda card, target: card.color == target.color and card.value < target.value,
                "You compared colours. The suits themselves must match.",
            ),
            Mistake(
                lambda card, target: card.suit == target.suit and card.value <= target.value,
                "You let a card go on its own value. The target must be strictly higher.",
            ),
        ],
        cases=list(product(Deck(), repeat=2)),
    )


# Lesson 04


def draw_two() -> Key:
    truth = klondike_no_move_probability(7, 12)
    return Probability(
        truth,
        [
            Mistake(
                klondike_no_move_probability(7, 8),
                "This is for drawing three. Count the reachable cards again.",
            ),
            Mistake(
                klondike_no_move_probability(7, 2),
                "The stock size is the number of cards that you can reach, not the number drawn at once.",
            ),
            Mistake(
                truth * Fraction(comb(45, 12), comb(45, 8)),
                "You changed the stock size in the count but not in the number of deals.",
            ),
        ],
    )


def two_piles() -> Key:
    deals, one_way = perm(6, 2), 3 * 3
    return Count(
        deals - one_way,
        [
            Mistake(deals, "These are all the deals. Take away those with a move."),
            Mistake(
                deals - 2 * one_way, "A stock card receives nothing, so the higher card may be in the stock."
            ),
            Mistake(one_way, "You counted the deals with a move, or forgot those from a single pile."),
            Mistake(comb(6, 2), "The two cards have different roles, so their order matters."),
        ],
    )


def klondike_any_suit() -> Key:
    deals = perm(52, 2)
    return Probability(
        Fraction(perm(48, 2) - 11 * 4 * 4, deals),
        [
            Mistake(
                klondike_no_move_probability(1, 1),
                "This is for alternate colours. Now a card has four targets.",
            ),
            Mistake(Fraction(deals - 12 * 4 * 4, deals), "An ace that shows is still a move."),
            Mistake(
                Fraction(perm(48, 2) - 2 * 11 * 4 * 4, deals),
                "You let the tableau card go on the stock card too.",
            ),
        ],
    )


EXERCISES = (
    *(two_card_hands, five_card_hands, no_aces, pocket_pair),
    *(simulate_five, trials_needed, all_different),
    *(one_suit_five, cover_three, standard_three, spaced_seats),
    *(piquet_deck, uneven_piles, round_table, own_rule),
    *(draw_two, two_piles, klondike_any_suit),
)
