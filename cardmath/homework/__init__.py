"""Homework in which a student's ID chooses their version."""

from cardmath._errors import CardMathError
from cardmath.homework._solitaire import Solitaire
from cardmath.homework._symmetry import Symmetry
from cardmath.homework._version import Version

__all__ = ["start"]

_ASSIGNMENTS: dict[str, type[Version]] = {"solitaire": Solitaire, "symmetry": Symmetry}


def start(assignment: str, student_id: str | int) -> Version:
    """This student's version of "solitaire" or "symmetry". An empty ID gives a practice version."""
    if not isinstance(assignment, str) or assignment not in _ASSIGNMENTS:
        raise CardMathError(f"Unknown assignment {assignment!r}. Give one of: {', '.join(_ASSIGNMENTS)}.")
    return _ASSIGNMENTS[assignment](student_id)
