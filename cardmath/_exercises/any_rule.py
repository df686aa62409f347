"""Keys for the exercises of lesson 12. Each works out its answer when it is asked."""

from itertools import combinations, permutations, product
from math import comb, factorial

from cardmath.core import Card, Deck
from cardmath.judging import Count, Key, Mistake, Polynomial
from cardmath.solitaire import no_move_count


def pyramid_kings() -> Key:
    def pyramid(card: Card, target: Card) -> bool:
        return card.value + target.value == 13

    stuck = no_move_count(8, Deck(ranks=12), build=pyramid)
    with_kings = no_move_count(8, build=pyramid)
    return Count(
        stuck,
        [
            Mistake(with_kings, "This still lets a stuck hand hold a king. A king is now a move by itself."),
            Mistake(
                with_kings - stuck, "These are the hands with a king and no pair. Count those with neither."
            ),
            Mistake(comb(48, 8), "These hands have no king, but some of them hold a pair that makes 13."),
            Mistake(
                no_move_count(8, Deck().without("Kh Kd Kc"), build=pyramid),
                "You allowed one king. Even one is a move.",
            ),
        ],
    )


def leave_or_take() -> Key:
    from sympy import Symbol

    x = Symbol("x")
    chain_of_three = (1 + x) ** 2 + x
    leave, take = chain_of_three * (1 + x), 1 + x
    return Polynomial(
        leave + x * take,
        [
            Mistake(leave + take, "The card that you take is in the hand, so its branch needs a factor x."),
            Mistake(leave + x * leave, "When you take a card, its neighbours must go as well."),
            Mistake(leave * x * take, "Leaving and taking are separate cases, so they add."),
            Mistake(chain_of_three + (1 + x) + x * take, "Parts that do not touch multiply. You added them."),
            Mistake(
                chain_of_three + x * take,
                "A card that has lost its last neighbour is still there, and gives a factor 1 + x.",
            ),
        ],
    )


def four_kings() -> Key:
    def placings(attacks: set[tuple[int, int]]) -> int:
        """The ways to choose four squares, no two of which are these rows and columns apart."""
        return sum(
            all((abs(a[0] - b[0]), abs(a[1] - b[1])) not in attacks for a, b in combinations(kings, 2))
            for kings in combinations(product(range(5), repeat=2), 4)
        )

    truth = placings({(0, 1), (1, 0), (1, 1)})
    return Count(
        truth,
        [
            Mistake(placings({(0, 1), (1, 0)}), "A king attacks along the diagonals too."),
            Mistake(placings({(1, 1)}), "A king attacks along its row and its column too."),
            Mistake(placings({(1, 2), (2, 1)}), "This is still the count for knights. Change the rule."),
            Mistake(truth * factorial(4), "The kings are alike: only the set of squares matters."),
            Mistake(comb(25, 4), "These are all the choices of four squares, with or without attacks."),
        ],
    )


def wrong_envelopes() -> Key:
    all_wrong = sum(
        all(letter != envelope for letter, envelope in enumerate(way)) for way in permutations(range(6))
    )
    return Count(
        all_wrong,
        [
            Mistake(factorial(6), "You allowed a letter in its own envelope. Leave out those vertices."),
            Mistake(factorial(6) - 1, "Here at least one letter is wrong. Every letter must be wrong."),
            Mistake(factorial(6) - all_wrong, "Here at least one letter is right. Count the other ways."),
            Mistake(
                5**6, "You let two letters share an envelope, or two envelopes a letter. Join those too."
            ),
        ],
    )


EXERCISES = (pyramid_kings, leave_or_take, four_kings, wrong_envelopes)
