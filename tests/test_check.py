import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy

from cardmath import CardMathError, check, solitaire
from cardmath._exercises import EXERCISES
from cardmath.judging import Count, Probability, judge

x = sympy.Symbol("x")


@pytest.mark.parametrize(
    "answer, status",
    [(a, "unanswered") for a in (..., None, "", " ... ")]
    + [
        (a, "right")
        for a in (47008, 47008.0, "47,008", " 47 008 ", "47\u202f008", "47_008", Fraction(94016, 2))
    ]
    + [(a, "right") for a in (np.int32(47008), np.array([47008]), sympy.Integer(47008), Decimal(47008))]
    + [
        (a, "mistake")
        for a in (33840.625, 33840, 33841, "33,840.6", 94016, 46969, 878475, 207025, 14365, 93769)
    ]
    + [(a, "wrong") for a in (47009, 0, 10**5000)]
    + [
        (a, "wrong-kind")
        for a in ((47, 8), [47008], True, 0.5, -1, "many", "47,08", "1/0", "2²", x, len, sympy.Rational)
    ]
    + [
        (a, "wrong-kind")
        for a in (float("nan"), sympy.oo, sympy.I, 1j, np.arange(3), np.True_, "1e999999999")
    ],
    ids=lambda value: type(value).__name__,
)
def test_counts(answer, status):
    feedback = check("heads-up", answer)
    assert (feedback.status, bool(feedback)) == (status, status == "right")


@pytest.mark.parametrize(
    "answer, status",
    [(a, "right") for a in ("753007/7377825", "753,007 / 7,377,825", "10.2%", "10.21 %", 0.102, ".1021")]
    + [(a, "right") for a in (sympy.Rational(753007, 7377825), sympy.Float(0.10206), np.float32(0.10206))]
    + [(a, "wrong") for a in (0.1, "10%", 0.103, Fraction(102, 1000))]
    + [(a, "wrong-kind") for a in (10.2, "10,2%", (0, 102), solitaire.simulate(trials=1))],
)
def test_probabilities(answer, status):
    assert judge(Probability(Fraction(753007, 7377825)), answer).status == status


def test_unquoted_commas_are_explained():
    assert "tuple" in check("heads-up", (93, 769)).message
    assert "tuple" in check("heads-up", 93, 769).message


def test_a_float_that_has_lost_digits_is_explained():
    assert "//" in judge(Count(10**20 + 1), 1e20).message


def test_polynomials():
    y = sympy.Symbol("x", positive=True)
    assert check("uneven-piles", y**4 + 4 * y**3 + 7 * y**2 + 6 * y + 1)
    assert check("uneven-piles", sympy.Poly([1, 4, 7, 6, 1], x))
    assert check("uneven-piles", x).status == "wrong"
    assert {check("uneven-piles", a).status for a in ("1 + x", True, 1 / x, x + sympy.Symbol("n"))} == {
        "wrong-kind"
    }


def test_functions():
    assert check("own-rule", lambda card, target: ...).status == "unanswered"
    assert "needs a return" in check("own-rule", lambda card, target: None).message
    assert "goes wrong on (A♠, A♠)" in check("own-rule", lambda card, target: True).message
    assert "AttributeError" in check("own-rule", lambda card, target: card.size).message
    assert check("own-rule", True).status == "wrong-kind"


def test_an_unknown_exercise():
    with pytest.raises(CardMathError, match="Did you mean 'heads-up'"):
        check("headsup", 1)


def test_a_students_text_stays_text():
    assert "<img" not in check("heads-up", "<img src=x>")._repr_html_()


@pytest.mark.parametrize("name", EXERCISES)
def test_each_known_mistake_gets_its_own_message_and_none_gives_the_answer(name):
    key = EXERCISES[name]()
    assert key.mistakes
    for wrong, message, _ in key.mistakes:
        feedback = check(name, wrong)
        assert (feedback.status, feedback.message) == ("mistake", message)
        assert str(key.truth) not in re.findall(r"[\d/]+", message.replace(",", ""))
