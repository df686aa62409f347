"""The drill and its record."""

import json
from pathlib import Path

import pytest
from lessons import TOPICS

from cardmath import practice
from teachkit.judging import as_text

RECORD = Path("practice-record.json")


@pytest.fixture(autouse=True)
def course_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def on_screen(drill):
    """The topic and the problem that the drill is showing."""
    name = next(
        name for name, topic in TOPICS.items() if f"{topic.lesson:02} · {topic.title}\n" in drill.picture.text
    )
    problems = (practice.problem(name, seed) for seed in range(40))
    return name, next(problem for problem in problems if problem.shown().text in drill.picture.text)


def answer_rightly(drill):
    name, problem = on_screen(drill)
    assert "Right." in drill.act("answer", str(problem.answer)).picture.text
    drill.act("next")
    return name


def test_a_diagnosis_then_a_hint_then_the_solution_then_the_same_kind_again():
    drill = practice.drill(["spaced-seats", 5])
    name, problem = on_screen(drill)
    wrong = next(mistake for mistake in problem.key.mistakes if not problem.check(mistake.value))
    assert "cannot be read" in drill.act("answer", "<b>").picture.text and not RECORD.exists()
    first, second = (drill.act("answer", str(wrong.value)).picture.text for _ in range(2))
    assert wrong.message in first and problem.hint not in first
    assert problem.hint in second and problem.solution not in second
    assert problem.solution in drill.act("solution").picture.text
    again, fresh = on_screen(drill.act("next"))
    assert again == name and fresh.statement != problem.statement


def test_a_missed_topic_comes_back_sooner_than_a_known_one():
    drill = practice.drill([1, 2, 3])
    known = answer_rightly(drill)
    missed, _ = on_screen(drill)
    drill.act("next")
    later = [answer_rightly(drill) for _ in range(4)]
    assert missed in later and known not in later


def test_mastery_survives_a_restart_and_two_open_drills():
    other, drill = practice.drill(5), practice.drill("spaced-seats")
    for _ in range(3):
        assert "nothing yet" in drill.picture.text
        answer_rightly(drill)
    answer_rightly(other)
    assert f"in a row): {TOPICS['spaced-seats'].title}." in practice.drill(2).picture.text
    assert json.loads(RECORD.read_bytes())["format"] == 1 and list(Path().iterdir()) == [RECORD]


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"\xff{",
        b"[]",
        b'{"format": 1}',
        b'{"format": 1, "topics": {"spaced-seats": {"seen": "x"}}}',
        b'{"format": 9}',
    ],
)
def test_a_damaged_record_is_kept_and_never_stops_the_drill(damage):
    RECORD.write_bytes(damage)
    drill = practice.drill("spaced-seats")
    answer_rightly(drill)
    assert "1 of 3" in drill.picture.text and damage in [path.read_bytes() for path in Path().iterdir()]


@pytest.mark.parametrize("name", [name for name in TOPICS if practice.problem(name, 0).steps])
def test_a_long_problem_a_step_at_a_time(name):
    drill, problem = practice.drill(name).act("steps"), practice.problem(name, 0)
    for number, step in enumerate(problem.steps, 1):
        assert f"Step {number} of" in drill.act("answer", "987654321").picture.text
        assert "Right." in drill.act("answer", str(step.key.truth)).picture.text
        assert as_text(step.key.truth) in drill.picture.text
    assert problem.solution in drill.act("answer", str(problem.answer)).picture.text


def test_the_mixed_drill_keeps_to_the_lessons_chosen():
    drill = practice.drill().act("last", 6).act("first", 5)
    assert {TOPICS[answer_rightly(drill)].lesson for _ in range(len(practice.topics([5, 6])))} == {5, 6}
