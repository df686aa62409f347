"""Lesson 01: the running estimate, and intervals against the truth."""

import re
from math import sqrt

from cardmath import solitaire, widgets


def misses(panel):
    return tuple(map(int, re.search(r"(\d+) of (\d+) intervals missed", panel.picture.text).groups()))


def test_the_running_estimate_settles_on_the_truth():
    panel, truth = widgets.running_estimate(), solitaire.no_move_probability(8)
    for _ in range(10):
        panel.act("thousand")
    hits = int(re.search(r"([\d,]+) stuck hands in 10,100 deals", panel.picture.text)[1].replace(",", ""))
    assert abs(hits / 10_100 - truth) < 3 * sqrt(truth * (1 - truth) / 10_100)
    assert "the run before" in panel.act("again").picture.live and "in 10 deals" in panel.picture.text


def test_a_deal_is_a_hit_just_when_the_hand_shown_is_stuck():
    panel, seen = widgets.running_estimate(), set()
    for _ in range(60):
        before = panel.state.hits[-1]
        stuck = not solitaire.legal_moves(panel.act("one").picture.parts[0].text)
        assert panel.state.hits[-1] - before == stuck == ("is stuck" in panel.picture.text)
        seen.add(stuck)
    assert seen == {True, False}


def test_the_misses_are_counted_and_crossed():
    panel, truth = widgets.trials(), solitaire.no_move_probability(8)
    for _ in range(5):
        panel.act("again")
    intervals = [solitaire.simulate(8, trials=1000, seed=seed).interval for seed in range(60)]
    missed = sum(not low <= truth <= high for low, high in intervals)
    assert misses(panel) == (missed, 60) and panel.picture.live.count(">×<") == missed > 0


def test_only_the_button_simulates(monkeypatch):
    panel = widgets.trials()
    first = panel.picture
    monkeypatch.delattr(solitaire, "simulate")
    assert "Press Run" in panel.act("trials", "100,000").act("hand_size", 9).picture.text
    assert panel.act("trials", "1,000").act("hand_size", 8).picture == first


def test_with_twenty_cards_most_plain_intervals_miss_and_most_of_wilsons_do_not():
    assert (1 - solitaire.no_move_probability(20)) ** 1000 > 1 / 2
    panel = widgets.trials().act("hand_size", 20).act("again").act("again")
    assert misses(panel)[0] < 5
    assert misses(panel.act("recipe", "plain"))[0] > 10 and "no width" in panel.picture.text
