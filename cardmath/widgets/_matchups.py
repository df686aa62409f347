"""The widgets of lesson 07."""

from cardmath import draw, symmetry
from cardmath.core import Deck
from cardmath.draw import Picture, sentence
from cardmath.symmetry import arrows
from cardmath.widgets._cases import FIXED, examples, fixed_by
from cardmath.widgets._controls import Button, Menu, Slider, State
from cardmath.widgets._panel import Panel

__all__ = ["subcases"]


def subcases() -> Panel:
    """The matchups that one suit permutation fixes, subcase by subcase.

    >>> "4,225" in subcases().act("subcase", "one club").picture.text
    True
    """

    def view(s: State) -> Picture:
        permutation, cases = FIXED[s.kind]
        case = cases[s.subcase]
        found = [matchup for matchup in fixed_by(permutation, s.ranks) if case.test(*matchup)]
        total = (
            f"With n = {s.ranks} ranks there are {symmetry.count_classes((2, 2), Deck(s.ranks)):,} classes."
        )
        return (
            sentence(f"Matchups fixed by {permutation} ({arrows(permutation)}): {s.subcase}.")
            + (
                draw.deals(examples(found, 8, s.again))
                if found
                else sentence("This deck is too small for any.")
            )
            + draw.table(
                ("formula", "its value", "enumerated"),
                [(case.formula, case.count(s.ranks), len(found))],
                total,
            )
        )

    return Panel(
        view,
        kind=Menu("Cycle type", FIXED, "one swap"),
        subcase=Menu("Subcase", lambda s: FIXED[s.kind][1], "two clubs"),
        ranks=Slider("Ranks", 13, 2, 13),
        again=Button("Other examples"),
    )
