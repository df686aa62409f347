"""Versions, keys and visible checks. None of this needs nbgrader."""

import re
from hashlib import sha256
from itertools import combinations, permutations, product
from math import prod

import nbformat
import pytest
from lessons import ROOT, cells

from cardmath import CardMathError, Deck, homework, solitaire
from cardmath._cli import main
from cardmath._exercises.judging import Count, judge
from cardmath.instructor import assert_right

each_assignment = pytest.mark.parametrize("name", ["solitaire", "symmetry"])


def settings(hw):
    return tuple(getattr(hw, setting) for setting in hw._CHOICES)


def version(name, **chosen):
    hw = homework.start(name, "someone")
    vars(hw).update(chosen)
    return hw


def counts(hw):
    return {question: key.truth for question, make in hw._keys().items() if isinstance(key := make(), Count)}


def test_an_id_gives_the_same_version_for_ever():
    ids = ["ab1234", "zoë", "20260001"]
    assert [settings(homework.start("solitaire", each)) for each in ids] == [
        (13, 3, 5, "suit", 5),
        (9, 7, 6, "color", 6),
        (8, 8, 6, "alternate", 3),
    ]
    assert [settings(homework.start("symmetry", each)) for each in ids] == [
        (8, 27, 4, True),
        (5, 33, 8, True),
        (6, 11, 4, False),
    ]


@each_assignment
def test_ways_of_typing_an_id(name):
    for ids in (["zoë", " ZOË\u00a0", "Zoe\u0308\u200b\n"], [20260001, "20260001"]):
        assert len({settings(homework.start(name, each)) for each in ids}) == 1
    with pytest.raises(CardMathError, match="in quotes"):
        homework.start(name, None)


@each_assignment
def test_there_are_many_versions_and_the_practice_one_is_nobodys(name):
    practice = homework.start(name, " ")
    dealt = {settings(homework.start(name, f"s{number}")) for number in range(1000)}
    assert len(dealt) > 700 and prod(map(len, practice._CHOICES.values())) >= 2700
    assert practice.ranks not in practice._CHOICES["ranks"]
    assert "No ID yet" in repr(practice) and "No ID yet" in practice.check("q1", 5).message


def test_no_solitaire_version_is_degenerate_or_solved_in_a_lesson():
    choices = homework.start("solitaire", "")._CHOICES
    for ranks, copies, size, build in product(*list(choices.values())[:4]):
        assert 0.005 < solitaire.no_move_probability(size, Deck(ranks, copies=copies), build=build) < 0.75
    assert min(choices["copies"]) > 2  # the lessons stop at two decks


@each_assignment
def test_the_extreme_versions_have_positive_answers_that_no_mistake_matches(name):
    choices = homework.start(name, "")._CHOICES
    for corner in product(*((values[0], values[-1]) for values in choices.values())):
        hw = version(name, **dict(zip(choices, corner)))
        for question, truth in counts(hw).items():
            key = hw._key(question)
            assert truth > 0
            assert [judge(key, wrong).message for wrong in key.mistakes.values()] == list(key.mistakes)


@each_assignment
@pytest.mark.parametrize("student", [f"s{number}" for number in range(8)])
def test_the_masters_solutions_pass_the_hidden_tests(name, student):
    namespace = {}
    for cell in cells(ROOT / f"notebooks/instructor/{name}.ipynb", "code"):
        exec(cell.source.replace('student_id = ""', f"student_id = {student!r}"), namespace)
    assert namespace["hw"]._id == student


@each_assignment
def test_one_students_numbers_fail_under_anothers_id(name):
    mine, theirs = homework.start(name, "ab1234"), homework.start(name, "cd5678")
    for question, truth in counts(mine).items():
        assert_right(mine, question, f"{truth:,}")
        with pytest.raises(AssertionError):
            assert_right(theirs, question, truth)


@each_assignment
def test_a_visible_check_cannot_tell_right_from_wrong(name):
    hw = homework.start(name, "ab1234")
    for question, truth in counts(hw).items():
        assert hw.check(question, truth) == hw.check(question, truth + 1) == hw.check(question, 0)
        assert "Not checked: whether it is the right one" in hw.check(question, truth).message
        assert [hw.check(question, a).status for a in (..., 0.5, (1, 234))] == [
            "unanswered",
            *["wrong-kind"] * 2,
        ]


def test_a_function_is_visibly_checked_on_the_example_alone():
    hw = homework.start("symmetry", "ab1234")
    assert "Not checked: any other input" in hw.check("q9", lambda beads, colors: 13).message
    assert hw.check("q9", lambda beads, colors: 14).status == "wrong"
    with pytest.raises(AssertionError):
        assert_right(hw, "q9", lambda beads, colors: 13)


@each_assignment
def test_the_examples_in_the_questions_are_the_ones_checked(name):
    prose = "".join(cell.source for cell in cells(ROOT / f"notebooks/homework/{name}.ipynb", "markdown"))
    keys = [make() for make in homework.start(name, "")._keys().values()]
    checked = [
        (str(key.cases[0]), str(key.truth(*key.cases[0]))) for key in keys if not isinstance(key, Count)
    ]
    assert re.findall(r"For example, `\w+(.*?)` is (\d+)", prose) == checked


def test_a_function_may_change_the_list_that_it_is_given():
    hw = homework.start("symmetry", "ab1234")

    def block_hands(blocks, k):
        result = hw._key("q3").truth(blocks, k)
        blocks.clear()
        return result

    assert_right(hw, "q3", block_hands)


@pytest.mark.parametrize("build", ["alternate", "color", "suit"])
def test_the_solitaire_key_against_brute_force(build):
    hw = version("solitaire", ranks=7, copies=1, hand_size=4, build=build, value=3)
    cards = list(hw.deck)
    moves = set(solitaire.legal_moves(cards, hw.deck, build=build))
    in_chain = {
        "alternate": lambda card: (card.color == "black") == (card.value % 2 == 1),
        "color": lambda card: card.color == "black",
        "suit": lambda card: card.suit == "S",
    }[build]
    stuck = [hand for hand in combinations(cards, 4) if moves.isdisjoint(permutations(hand, 2))]
    within = [{card.value for card in hand} for hand in stuck if all(map(in_chain, hand))]
    expected = {
        "q1": len(stuck),
        "q3": sum(len(values) == 4 for values in within),
        "q5": sum(sum(map(in_chain, hand)) == 2 for hand in stuck),
        "q6": sum(any(card.value == 3 for card in hand) for hand in stuck),
        "q8": sum(not {1, 7} <= values for values in within),
    }
    assert expected.items() <= counts(hw).items()


@pytest.mark.parametrize("ordered", [False, True])
def test_the_symmetry_key_against_brute_force(ordered):
    hw = version("symmetry", ranks=2, trumps=4, hand_size=4, ordered=ordered)
    cards = [*product(range(2), "SHDC"), *product(range(4), "T")]

    def renamed(g, hand):
        return frozenset((value, dict(zip("SHDCT", [*g, "T"]))[suit]) for value, suit in hand)

    def classes(deals, kind):
        return len(
            {frozenset(kind(renamed(g, h) for h in deal) for g in permutations("SHDC")) for deal in deals}
        )

    hands, twos = (list(map(frozenset, combinations(cards, size))) for size in (4, 2))
    deals = [(a, b) for a, b in permutations(twos, 2) if not a & b]
    matchups = set(map(frozenset, deals))
    by_swap, by_two = ([m for m in matchups if {renamed(g, h) for h in m} == m] for g in ("SHCD", "HSCD"))
    expected = {
        "q2": sum(renamed("SDCH", hand) == hand for hand in hands),
        "q4": classes([[hand] for hand in hands], tuple),
        "q5": sum(sum(suit == "C" for hand in m for _, suit in hand) == 1 for m in by_swap),
        "q6": len(by_two),
        "q8": classes(deals, tuple if ordered else frozenset),
    }
    assert expected.items() <= counts(hw).items()


@each_assignment
def test_the_student_version_comes_from_todays_master_and_gives_nothing_away(name):
    master = cells(ROOT / f"notebooks/instructor/{name}.ipynb")
    student = nbformat.read(ROOT / f"notebooks/homework/{name}.ipynb", as_version=4)
    digest = sha256("".join(cell.source for cell in master).encode()).hexdigest()
    assert student.metadata.cardmath.master == digest, "out of date: run tools/refresh.py"
    text = "\n".join(cell.source for cell in student.cells)
    assert "generated from" in text and not any(
        s in text for s in ("SOLUTION", "assert_right", "Model answer")
    )
    assert next(cell.source for cell in student.cells if cell.cell_type == "code") == 'student_id = ""'


def test_the_answer_key(capsys):
    assert main(["key", "AB1234"]) == 0
    said = capsys.readouterr().out
    assert all(
        f"{n:,}" in said
        for name in ("solitaire", "symmetry")
        for n in counts(homework.start(name, "ab1234")).values()
    )


def test_grading_without_the_extra_says_how_to_install_it(monkeypatch, capsys):
    monkeypatch.setattr("cardmath._cli.find_spec", lambda name: None)
    assert main(["grade", "."]) == 1
    assert "--extra instructor" in capsys.readouterr().err
