"""For the hidden tests in a homework's master. The rest of this folder is behind the `cardmath` command."""

from cardmath.instructor._keys import assert_right
from cardmath.judging import Mistake

__all__ = ["Mistake", "assert_right"]
