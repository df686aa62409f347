"""Moving the controls. An error in a callback is raised here, since no kernel is there to catch it."""

import re
from itertools import product
from math import comb

import ipywidgets
import pytest
from lessons import WIDGET_VIEW

from cardmath import draw, solitaire, widgets
from cardmath.core import NAMED
from cardmath.draw._picture import sentence


@pytest.fixture
def unrendered_plots(monkeypatch):
    """Plots are built, but not turned into pixels."""
    monkeypatch.setattr(draw, "plot", lambda ax, description: sentence(description))


def move(panel, **values):
    for name, value in values.items():
        panel._controls[name].value = value
    return " ".join(screen.value for screen in panel._screens)


def positions(control):
    if isinstance(control, ipywidgets.IntSlider):
        return range(control.min, control.max + 1)
    if isinstance(control, ipywidgets.Dropdown):
        return [option[1] if isinstance(option, tuple) else option for option in control.options]
    if isinstance(control, ipywidgets.Text):
        return ["", "AKs", "As As", "joker", "<b>", "As Ah Ad Ac", "2c 7d"]
    return [True, False] if isinstance(control, ipywidgets.Checkbox) else [1, 2]


@pytest.mark.parametrize("name", widgets.__all__)
def test_every_position_of_every_control(name, unrendered_plots):
    panel = getattr(widgets, name)()
    for key, control in panel._controls.items():
        assert control.description
        first, seen = control.value, set()
        for position in positions(control):
            seen.add(move(panel, **{key: position}))
        assert len(seen) > 1, f"{key} changes nothing"
        assert all(("<p" in html or "<table" in html) and "<b>" not in html for html in seen)
        move(panel, **{key: first})


@pytest.mark.parametrize("name", widgets.__all__)
def test_a_widget_shows_with_and_without_a_kernel(name):
    bundle = getattr(widgets, name)()._repr_mimebundle_()
    assert (
        WIDGET_VIEW in bundle
        and "<img alt=" in bundle["text/html"]
        and re.search(r"\d", bundle["text/plain"])
    )


@pytest.mark.parametrize("name", ["dealt_hand", "trials", "chains", "curve", "burnside"])
def test_the_hand_size_follows_the_deck(name, unrendered_plots):
    panel = getattr(widgets, name)()
    for deck in NAMED:
        for size in (0, 1, 200):
            assert f"the {deck} deck" in move(panel, deck=deck, hand_size=size)
        assert panel._controls["hand_size"].value == len(NAMED[deck])


def test_the_curve_shows_the_right_count_for_every_rule(unrendered_plots):
    panel, other = widgets.curve(), widgets.curve()
    assert "2.058 %" in move(panel, deck="one-suit")
    for deck, build, wrap in product(NAMED, ["alternate", "any", "suit", "color"], [False, True]):
        count = solitaire.no_move_count(8, deck, build=build, wrap=wrap)
        assert f">{count:,}<" in move(panel, deck=deck, build=build, wrap=wrap)
    assert "10.21 %" in move(other)


def test_the_terms_add_up_to_the_exact_count(unrendered_plots):
    panel = widgets.terms()
    for size in range(53):
        count = solitaire.no_move_count(size, "one-suit")
        assert f"{count:,} stuck hands of {comb(52, size):,}" in move(panel, hand_size=size)


def test_the_button_deals_again():
    panel = widgets.dealt_hand()
    before = move(panel)
    panel._controls["again"].click()
    assert move(panel) != before


@pytest.mark.parametrize("ranks", [2, 3, 4, 7, 13])
def test_every_subcase_formula_equals_its_enumeration(ranks):
    panel = widgets.subcases()
    for kind in positions(panel._controls["kind"]):
        move(panel, ranks=ranks, kind=kind)
        for subcase in positions(panel._controls["subcase"]):
            _, value, enumerated = re.findall(r"<td.*?>(.*?)</td>", move(panel, subcase=subcase))
            assert value == enumerated


@pytest.mark.parametrize("ranks", [2, 3, 4, 7, 13])
def test_every_term_of_the_direct_count_equals_its_enumeration(ranks):
    panel = widgets.direct_count()
    for first, second in product(["pair", "suited", "offsuit"], repeat=2):
        terms = re.findall(
            r"= ([\d,]+); enumerated: ([\d,]+)", move(panel, ranks=ranks, first=first, second=second)
        )
        assert len(terms) >= 2 and all(value == enumerated for value, enumerated in terms)


def test_other_known_numbers(unrendered_plots):
    assert "72,099,595,172,416" in move(widgets.klondike())
    assert "always a move" in move(widgets.klondike(), stock=45, tableau=52)
    assert "61,269,027,424,433,772,515 classes" in move(widgets.bigger_deals(), players=9)
    assert "1,286,792 classes" in move(widgets.bigger_deals(), players=1, board="flop")
    assert "134,459 classes" in move(widgets.burnside(), hand_size=5)
    assert "Orbit 6 × stabiliser 4" in move(widgets.orbit(), hand="Qs Qd")
    assert "AKs is a class of 4" in move(widgets.starting_hands(), suited=True)
    assert "cannot be suited" in move(widgets.starting_hands(), suited=True, second="A")
