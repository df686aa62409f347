from fractions import Fraction
from itertools import combinations
from math import comb

import numpy as np
import pytest
import sympy
from hypothesis import given, strategies as st
from small_decks import small_decks

from cardmath import CardMathError, Deck, parse_cards, solitaire

BUILDS = st.sampled_from([None, "alternate", "any", "suit", "color"])


def test_the_two_answers():
    assert solitaire.no_move_probability() == Fraction(753007, 7377825)
    assert solitaire.no_move_probability(8, "one-suit") == Fraction(2581141, 125423025)


@pytest.mark.parametrize(
    "deck, rules, counts",
    [
        ("standard", {}, {2: 1230, 5: 1182132, 7: 24553808, 8: 76806714, 13: 958428116, 28: 1, 29: 0}),
        ("one-suit", {}, {2: 1134, 5: 558240, 7: 6471184, 8: 15486846, 13: 88213664, 28: 1, 29: 0}),
        ("standard", {"wrap": True}, {8: 60180757}),
        ("standard", {"build": "suit"}, {8: 234457602}),
        ("jokers", {}, {8: 132063048}),
        ("double", {"build": "any"}, {10: 153020720928}),
        (
            Deck(suits="S", copies=2),
            {},
            dict(enumerate([1, 26, 277, 1584, 5406, 11742, 17077, 17264, 12418])),
        ),
    ],
)
def test_reference_counts(deck, rules, counts):
    assert {size: solitaire.no_move_count(size, deck, **rules) for size in counts} == counts


@given(small_decks(), BUILDS, st.booleans())
def test_the_formula_agrees_with_brute_force(deck, build, wrap):
    sizes = range(len(deck) + 1)
    brute = [solitaire.brute_force_count(size, deck, build=build, wrap=wrap) for size in sizes]
    assert [solitaire.no_move_count(size, deck, build=build, wrap=wrap) for size in sizes] == brute
    curve = solitaire.no_move_curve(deck, build=build, wrap=wrap)
    assert curve == [Fraction(count, comb(len(deck), size)) for size, count in enumerate(brute)]


@pytest.mark.parametrize("build", ["alternate", "any", "suit", "color"])
def test_whole_rings_agree_with_brute_force(build):
    deck = Deck(suits="SH").without("5s")
    assert solitaire.no_move_count(6, deck, build=build, wrap=True) == solitaire.brute_force_count(
        6, deck, build=build, wrap=True
    )


@given(small_decks(8), BUILDS, st.booleans())
def test_brute_force_agrees_with_the_legal_moves(deck, build, wrap):
    size = min(3, len(deck))
    stuck = [
        not solitaire.legal_moves(hand, deck, build=build, wrap=wrap) for hand in combinations(deck, size)
    ]
    assert sum(stuck) == solitaire.brute_force_count(size, deck, build=build, wrap=wrap)


def test_legal_moves():
    hand = "6h 7s 7d Kh As joker"
    assert solitaire.legal_moves(hand, "jokers") == [parse_cards("6h 7s")]
    assert solitaire.legal_moves(hand, "jokers", build="Colour") == [parse_cards("6h 7d")]
    assert solitaire.legal_moves(hand, "jokers", wrap=True) == [parse_cards("6h 7s"), parse_cards("Kh As")]


def test_eighty_decks():
    shoe = Deck(copies=80)
    curve = solitaire.no_move_curve(shoe)
    assert curve[2] == 1 - Fraction(24 * 160**2, comb(4160, 2))
    assert curve[2240:2242] == [Fraction(1, comb(4160, 2240)), 0]


def test_numpy_and_sympy_whole_numbers():
    assert solitaire.no_move_count(np.int8(8)) == solitaire.no_move_count(sympy.Integer(8)) == 76806714


@pytest.mark.parametrize(
    "function", [solitaire.no_move_count, solitaire.simulate, solitaire.brute_force_count]
)
@pytest.mark.parametrize(
    "given, message",
    [
        ({"hand_size": -1}, "0 to 52.*-1"),
        ({"hand_size": 2.5}, "0 to 52.*2.5"),
        ({"hand_size": True}, "0 to 52.*True"),
        ({"hand_size": "8"}, "0 to 52.*'8'"),
        ({"hand_size": 25, "deck": "euchre"}, "0 to 24.*25"),
        ({"deck": "tarot"}, "tarot.*standard, one-suit"),
        ({"deck": [1]}, "standard, one-suit"),
        ({"build": "up"}, "up.*alternate, any, suit, color"),
        ({"wrap": "no"}, "True or False"),
    ],
)
def test_bad_input(function, given, message):
    with pytest.raises(CardMathError, match=message):
        function(**given)


def same_value(card, target):
    return card.value == target.value


def test_a_rule_of_ones_own():
    assert solitaire.legal_moves("7s 7s 8h", "double", build=same_value) == [parse_cards("7s 7s")] * 2
    assert solitaire.brute_force_count(3, Deck(5, copies=2), build=same_value) == comb(5, 3) * 8**3
    assert solitaire.legal_moves("joker joker As", "jokers", build=lambda card, target: True) == []


@pytest.mark.parametrize(
    "rule, message",
    [(lambda card: True, "two cards"), (lambda a, b: None, "True or False"), (lambda a, b: a.size, "size")],
)
def test_a_broken_rule_is_explained(rule, message):
    with pytest.raises(CardMathError, match=message):
        solitaire.simulate(build=rule)


@pytest.mark.parametrize(
    "work, message",
    [
        (solitaire.brute_force_count, "752,538,150 hands.*simulate"),
        (lambda: solitaire.brute_force_count(200_000, Deck(copies=10_000)), "more than about 10"),
        (lambda: solitaire.no_move_curve(Deck(copies=10_000)), "520,000.*fewer copies"),
        (lambda: solitaire.simulate(trials=10**12), "1,000,000,000,000"),
        (lambda: solitaire.no_move_count(build=same_value), "simulate, or brute_force_count"),
    ],
)
def test_what_cannot_be_done_is_refused_with_advice(work, message):
    with pytest.raises(CardMathError, match=message):
        work()
