"""The widgets of lesson 08."""

from cardmath import draw
from cardmath.draw import Picture, sentence
from cardmath.widgets._cases import ENTRIES, KINDS, examples, ordered_classes
from cardmath.widgets._controls import Button, Menu, Slider, State
from cardmath.widgets._panel import Panel

__all__ = ["direct_count"]


def direct_count() -> Panel:
    """The 3 by 3 table of ordered classes, with one entry opened.

    >>> "93,769" in direct_count().picture.text
    True
    """

    def view(s: State) -> Picture:
        table = ordered_classes(s.ranks)
        rows = [(a, *(len(table[a, b]) for b in KINDS)) for a in KINDS]
        total = f"{sum(map(len, table.values())):,} ordered classes with n = {s.ranks} ranks."
        picture = draw.table(("first \\ second", *KINDS), rows, total)
        for shared, case in (ENTRIES.get((s.first, s.second)) or ENTRIES[s.second, s.first]).items():
            found = [matchup for matchup in table[s.first, s.second] if case.test(*matchup)]
            picture += sentence(
                f"{s.first.capitalize()} against {s.second}, {shared} in common: "
                f"{case.formula} = {case.count(s.ranks):,}; enumerated: {len(found):,}."
            )
            picture += draw.deals(examples(found, 4, s.again)) if found else Picture()
        return picture

    return Panel(
        view,
        first=Menu("First hand", KINDS),
        second=Menu("Second hand", KINDS, "suited"),
        ranks=Slider("Ranks", 13, 2, 13),
        again=Button("Other examples"),
    )
