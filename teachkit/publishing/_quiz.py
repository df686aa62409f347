"""`cardmath quiz`: printable versions of one quiz, and their key, from the bank of problems."""

from itertools import cycle, islice
from pathlib import Path
from string import ascii_uppercase

import jinja2
from markupsafe import Markup

from teachkit.core import CardMathError, counted, whole, write_new
from teachkit.judging import as_text
from teachkit.practice import Bank, Problem, Topic, pick

MINUTES = 20
MOST_PROBLEMS = 6  # three to a side

_PAGES = jinja2.Environment(loader=jinja2.PackageLoader("teachkit.publishing"), autoescape=True)
_PAGES.filters |= {"as_text": as_text, "drawn": lambda picture: Markup(picture.html)}


def _in_turn(bank: Bank, lessons: list[str], seed: int) -> list[str]:
    """The lessons' topics: one from each lesson, and then a second from each, and so on."""
    piles = [[topic.name for topic in bank.chosen(lesson)] for lesson in pick(lessons, len(lessons), seed)]
    piles = [pick(pile, len(pile), seed) for pile in piles]
    return list(
        dict.fromkeys(pile[turn] for turn in range(max(map(len, piles))) for pile in piles if pile[turn:])
    )


def _variants(topic: Topic, versions: int, seed: int, used: set[str]) -> list[Problem]:
    """Problems that are alike in difficulty, and have different answers as far as the topic allows."""
    alike: dict[tuple[object, ...], list[Problem]] = {}
    best: list[Problem] = []
    for number in range(10**6 * (seed + 1), 10**6 * (seed + 1) + 40 * versions):  # far from the drill's seeds
        settings, problem = topic.settings(number), topic.problem(number)
        if (text := problem.shown().text) not in used:
            used.add(text)
            group = alike.setdefault(tuple(settings[setting] for setting in topic.alike), [])
            group.append(problem)
            different = list({as_text(each.answer): each for each in group}.values())
            found = [*different, *(each for each in group if each not in different)][:versions]
            best = max(best, found, key=lambda some: (len(some), _answers(some)))
            if _answers(best) == versions:
                break
    return best


def _answers(problems: list[Problem]) -> int:
    return len({as_text(problem.answer) for problem in problems})


def compose(
    bank: Bank, lessons: list[str], topics: list[str], versions: int, seed: int
) -> list[tuple[str, list[Problem]]]:
    """Each question's topic, and its problem in each version. Named topics are all asked."""
    questions: list[tuple[str, list[Problem]]] = []

    def variants(name: str) -> list[Problem]:
        asked = {problem.shown().text for _, problems in questions for problem in problems}
        return _variants(bank.topics[name], versions, seed, asked)

    for name in [topic.name for topic in bank.chosen(topics)] if topics else []:
        questions.append((name, variants(name)))
        if len(questions[-1][1]) < versions:
            raise CardMathError(f"{name} has too few problems for {versions} versions. Ask for fewer.")
    candidates = _in_turn(bank, lessons, seed) if lessons else [name for name, _ in questions]
    for name in islice(cycle(candidates), 3 * len(candidates)):
        minutes = sum(bank.topics[asked].minutes for asked, _ in questions) + bank.topics[name].minutes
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
    order = [*(topic.name for topic in bank.offered), *bank.topics]
    return sorted(questions, key=lambda question: order.index(question[0]))


def _meanings(problem: Problem) -> dict[str, str]:
    """What each likely wrong answer means. Where two mistakes give one value, the first is named."""
    listed = (mistake.value for mistake in [*problem.key.mistakes, *problem.own()])
    return {
        as_text(value): said.message for value in listed if (said := problem.check(value)).status == "mistake"
    }


def write_quiz(
    bank: Bank, lessons: list[str], topics: list[str], versions: int, seed: int, folder: Path
) -> None:
    if not lessons and not topics:
        names = ",".join(topic.name for topic in bank.offered)
        raise CardMathError(f"Say what to ask: --lessons 1,2,3 or --topics {names}.")
    letters = ascii_uppercase[: whole(versions, "--versions", 1, len(ascii_uppercase))]
    questions = compose(bank, lessons, topics, versions, whole(seed, "--seed"))
    minutes = sum(bank.topics[name].minutes for name, _ in questions)
    papers = {
        letter: [(bank.topics[name], each[place]) for name, each in questions]
        for place, letter in enumerate(letters)
    }
    pages = {
        folder / f"quiz-{letter}.html": _PAGES.get_template("quiz.html").render(
            course=bank.title, letter=letter, paper=paper, minutes=minutes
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
