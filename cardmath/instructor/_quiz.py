"""`cardmath quiz`: printable versions of one quiz, and their key, from the bank of problems."""

from itertools import cycle, islice
from pathlib import Path
from string import ascii_uppercase

import jinja2
from markupsafe import Markup

from cardmath import practice
from cardmath._course import write_new
from cardmath.core import CardMathError, counted, whole
from cardmath.judging import written
from cardmath.practice import TOPICS, Problem, pick

MINUTES = 20
MOST_PROBLEMS = 6  # three to a side

_PAGES = jinja2.Environment(loader=jinja2.PackageLoader("cardmath.instructor"), autoescape=True)
_PAGES.filters |= {"written": written, "drawn": lambda picture: Markup(picture.html)}


def _in_turn(lessons: list[str], seed: int) -> list[str]:
    """The lessons' topics: one from each lesson, and then a second from each, and so on."""
    piles = [practice.topics(lesson) for lesson in pick(lessons, len(lessons), seed)]
    piles = [pick(pile, len(pile), seed) for pile in piles]
    return list(
        dict.fromkeys(pile[turn] for turn in range(max(map(len, piles))) for pile in piles if pile[turn:])
    )


def _variants(name: str, versions: int, seed: int, used: set[str]) -> list[Problem]:
    """Problems that are alike in difficulty, and have different answers as far as the topic allows."""
    topic, alike = TOPICS[name], dict[tuple[object, ...], list[Problem]]()
    best: list[Problem] = []
    for number in range(10**6 * (seed + 1), 10**6 * (seed + 1) + 40 * versions):  # far from the drill's seeds
        settings, problem = topic.settings(number), topic.problem(number)
        if (text := problem.shown().text) not in used:
            used.add(text)
            group = alike.setdefault(tuple(settings[setting] for setting in topic.alike), [])
            group.append(problem)
            different = list({written(each.answer): each for each in group}.values())
            found = [*different, *(each for each in group if each not in different)][:versions]
            best = max(best, found, key=lambda some: (len(some), _answers(some)))
            if _answers(best) == versions:
                break
    return best


def _answers(problems: list[Problem]) -> int:
    return len({written(problem.answer) for problem in problems})


def compose(
    lessons: list[str], topics: list[str], versions: int, seed: int
) -> list[tuple[str, list[Problem]]]:
    """Each question's topic, and its problem in each version. Named topics are all asked."""
    questions: list[tuple[str, list[Problem]]] = []

    def variants(name: str) -> list[Problem]:
        asked = {problem.shown().text for _, problems in questions for problem in problems}
        return _variants(name, versions, seed, asked)

    for name in practice.topics(topics) if topics else []:
        questions.append((name, variants(name)))
        if len(questions[-1][1]) < versions:
            raise CardMathError(f"{name} has too few problems for {versions} versions. Ask for fewer.")
    candidates = _in_turn(lessons, seed) if lessons else [name for name, _ in questions]
    for name in islice(cycle(candidates), 3 * len(candidates)):
        minutes = sum(TOPICS[asked].minutes for asked, _ in questions) + TOPICS[name].minutes
        if (
            len(questions) < MOST_PROBLEMS
            and minutes <= MINUTES + 2
            and _answers(found := variants(name)) == versions
        ):
            questions.append((name, found))
    if not questions:
        raise CardMathError(
            f"Those lessons have no topic with {versions} different answers. Ask for fewer versions."
        )
    return sorted(questions, key=lambda question: practice.topics().index(question[0]))


def _meanings(problem: Problem) -> dict[str, str]:
    """What each likely wrong answer means. Where two mistakes give one value, the first is named."""
    listed = (mistake.value for mistake in [*problem.key.mistakes, *problem.own()])
    return {
        written(value): said.message for value in listed if (said := problem.check(value)).status == "mistake"
    }


def write_quiz(lessons: list[str], topics: list[str], versions: int, seed: int, folder: Path) -> None:
    if not lessons and not topics:
        raise CardMathError(
            "Say what to ask: --lessons 1,2,3 or --topics " + ",".join(practice.topics()) + "."
        )
    letters = ascii_uppercase[: whole(versions, "--versions", 1, len(ascii_uppercase))]
    questions = compose(lessons, topics, versions, whole(seed, "--seed"))
    minutes = sum(TOPICS[name].minutes for name, _ in questions)
    papers = {
        letter: [(TOPICS[name], each[place]) for name, each in questions]
        for place, letter in enumerate(letters)
    }
    pages = {
        folder / f"quiz-{letter}.html": _PAGES.get_template("quiz.html").render(
            letter=letter, paper=paper, minutes=minutes
        )
        for letter, paper in papers.items()
    }
    pages[folder / "key.html"] = _PAGES.get_template("quiz-key.html").render(
        papers=papers, seed=seed, meanings=_meanings
    )
    for path, page in pages.items():
        if path.exists() and path.read_bytes() != page.encode():
            raise CardMathError(
                f"{path} exists, and is not this quiz. Nothing was written: choose another --out."
            )
    folder.mkdir(parents=True, exist_ok=True)
    for path, page in pages.items():
        if not path.exists():
            write_new(path, page.encode())
    asked = ", ".join(name for name, _ in questions)
    print(f"{folder}: {counted(versions, 'version')} and key.html; about {minutes} minutes; {asked}.")
    for name, problems in questions:
        if _answers(problems) < versions:
            print(f"{name} has few possible answers, so some versions share one.")
