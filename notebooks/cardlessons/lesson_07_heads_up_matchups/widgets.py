"""The widgets of lesson 07."""

from functools import cache, partial

from cardlessons.lesson_07_heads_up_matchups.cases import (
    FIXED,
    Matchup,
    examples,
    fate,
    fixed_patterns,
    how_many,
)
from cardlessons.lesson_07_heads_up_matchups.pictures import renamed_matchup
from cardmath import draw, symmetry
from cardmath.core import Deck, counted, spell
from cardmath.draw import Picture, sentence, svg
from cardmath.symmetry import arrows, read_deal, rename
from teachkit.panels import Button, Menu, Panel, Slider, State

__all__ = ["kept_or_exchanged", "subcases"]

_QUESTIONS = (
    ("SHCD", "9d 4c v 9c 4d"),
    ("SHCD", "7d 7c v As Kh"),
    ("SHCD", "Jd 5s v Jc 5h"),
    ("SHCD", "Qs 8h v 6s 3s"),
    ("SHCD", "Kd Qd v Kc Jc"),
    ("HSCD", "Js 6d v Jh 6c"),
    ("HSCD", "10s 10h v 2d 2c"),
    ("SDCH", "5h 5d v 5c As"),
    ("HDCS", "8s 8h v 8d 8c"),
    ("HDCS", "8s 8d v 8h 8c"),
)
_MISTAKES = {  # by what happens, and what the student said
    ("kept", "exchanged"): "No card has crossed to the other hand, so the hands are kept.",
    ("kept", "not fixed"): "Each hand holds the cards that it held before, and a hand has no order.",
    ("exchanged", "kept"): "The same four cards come back, but each hand has turned into the other.",
    ("exchanged", "not fixed"): "Both hands change, but into each other, and a matchup has no order.",
}


def _reply(permutation: str, matchup: Matchup, said: str) -> str:
    truth, cards = fate(permutation, matchup), matchup[0] + matchup[1]
    if said == truth:
        return f"Right: {truth}."
    if truth != "not fixed":
        return f"No. {_MISTAKES[truth, said]}"
    for card in cards:
        if (image := rename(card, permutation)) not in cards:
            return f"No. The {card} becomes the {image}, which nobody holds."
    new = tuple(rename(card, permutation) for card in matchup[0])
    return f"No. The same four cards come back, but {spell(new)} is neither of the old hands."


def kept_or_exchanged() -> Panel:
    """Ten matchups, each with a permutation. The student says what it does to the hands, and is told.

    >>> "Right: exchanged." in kept_or_exchanged().act("exchanged").picture.text
    True
    """

    def view(s: State) -> Picture:
        number = s.next % len(_QUESTIONS)
        permutation, matchup = _QUESTIONS[number]
        question = f"Matchup {number + 1} of {len(_QUESTIONS)}, under {arrows(permutation)}."
        picture = sentence(f"{question} Are the hands kept or exchanged, or is the matchup not fixed?")
        picture += renamed_matchup(permutation, matchup, shown=bool(s.said))
        if s.said:
            picture += sentence(_reply(permutation, read_deal(matchup).hands, s.said), reply=True)
        return picture

    def say(answer: str, s: State) -> None:
        s.said = answer

    return Panel(
        view,
        prompt="Rename the four cards in your head, and press your answer.",
        kept=Button("Kept", partial(say, "kept")),
        exchanged=Button("Exchanged", partial(say, "exchanged")),
        not_fixed=Button("Not fixed", partial(say, "not fixed")),
        next=Button("Next matchup", partial(say, "")),
        said="",
    )


def _to_choose_from(matchups: list[Matchup], chosen: int | None) -> Picture:
    parts, names = [], [f"{spell(a)} v {spell(b)}" for a, b in matchups]
    for number, (a, b) in enumerate(matchups):
        x, y = number % 3 * 180, number // 3 * 64
        frame = svg.box(x, y, 170, 56, "#dbeafe" if number == chosen else "#fff", "#666")
        cards = [svg.card(card, x + left, y + 5, 0.72) for card, left in zip(a + b, (6, 41, 95, 130))]
        versus = svg.label("v", x + 85, y + 33)
        parts.append(svg.button(number, names[number], frame, *cards, versus, pressed=number == chosen))
    rows = (len(matchups) + 2) // 3
    return svg.drawing(parts, min(len(matchups), 3) * 180 - 10, rows * 64 - 8, "; ".join(names))


@cache
def _patterns(kind: str, subcase: str) -> list[Matchup]:
    permutation, cases = FIXED[kind]
    return [pattern for pattern in fixed_patterns()[permutation] if cases[subcase].test(*pattern)]


def subcases() -> Panel:
    """The matchups that one suit permutation fixes, subcase by subcase.

    >>> "4,225" in subcases().act("subcase", "one club").picture.text
    True
    """

    def view(s: State) -> Picture:
        permutation, cases = FIXED[s.kind]
        case, patterns = cases[s.subcase], _patterns(s.kind, s.subcase)
        drawn = examples(patterns, s.ranks, 6, s.again)
        picture = sentence(f"Matchups fixed by {permutation} ({arrows(permutation)}): {s.subcase}.")
        picture += _to_choose_from(drawn, s.chosen) if drawn else sentence("This deck is too small for any.")
        if s.chosen is not None:
            picture += renamed_matchup(permutation, drawn[s.chosen])
        classes = counted(symmetry.count_classes((2, 2), Deck(s.ranks)), "class", "classes")
        return picture + draw.table(
            ("formula", "its value", "enumerated"),
            [(case.formula, case.count(s.ranks), how_many(patterns, s.ranks))],
            f"With n = {s.ranks} ranks there are {classes}.",
        )

    def click(s: State, what: str) -> None:
        if int(what) < min(6, how_many(_patterns(s.kind, s.subcase), s.ranks)):
            s.chosen = int(what)

    def changed(s: State, name: str) -> None:
        s.chosen = None

    return Panel(
        view,
        click=click,
        changed=changed,
        prompt="Choose a cycle type and a subcase. Decide whether an example's hands are kept or exchanged, "
        "and click it to see. Then lower the number of ranks.",
        kind=Menu("Cycle type", FIXED, "one swap"),
        subcase=Menu("Subcase", lambda s: FIXED[s.kind][1], "two clubs"),
        ranks=Slider("Ranks", 13, 2, 13),
        again=Button("Other examples"),
        chosen=None,
    )
