"""The lessons' widgets, one module to a lesson. Each call makes a new widget, with its own state."""

from types import FunctionType

from cardmath.widgets._any_deck import *
from cardmath.widgets._any_rule import *
from cardmath.widgets._burnside import *
from cardmath.widgets._checking import *
from cardmath.widgets._controls import Button as Button, Menu as Menu, State as State, Text as Text
from cardmath.widgets._counting import *
from cardmath.widgets._guess import *
from cardmath.widgets._klondike import *
from cardmath.widgets._matchups import *
from cardmath.widgets._panel import Panel as Panel
from cardmath.widgets._polya import *
from cardmath.widgets._seats import *
from cardmath.widgets._showdown import *
from cardmath.widgets._simulation import *
from cardmath.widgets._start import *
from cardmath.widgets._suits import *

__all__ = [name for name, thing in globals().items() if isinstance(thing, FunctionType)]
