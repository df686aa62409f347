"""Reading an answer as a student typed it."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from numbers import Rational, Real
from typing import Any, NamedTuple


class Unreadable(Exception):
    """The answer is not the kind of value asked for. The message says what to give instead."""


class Number(NamedTuple):
    value: Fraction
    exact: bool  # False for a decimal, which may have been rounded

    def __str__(self) -> str:
        top, bottom = self.value.as_integer_ratio()
        if max(abs(top), bottom) > 10**300:
            return "a number of more than 300 digits"
        if not self.exact:
            return repr(float(self.value))
        return f"{top:,}" if bottom == 1 else f"{top}/{bottom}"


_GROUPED = r"[1-9]\d{0,2}(?:[, _']\d{3})+"
_WHOLE = rf"(?:{_GROUPED}|\d{{1,1000}})"
_RATIO = re.compile(rf"([+-]?{_WHOLE})(?: */ *({_WHOLE}))?")
_DECIMAL = re.compile(rf"([+-]?(?:{_WHOLE}(?:\.\d{{0,1000}})?|\.\d{{1,1000}})(?:[eE][+-]?\d{{1,3}})?) *(%?)")


# What to say of an answer that has one of these attributes, and so holds a number without being one.
_ADVICE = {
    "interval": "Give its .value.",
    "classes": "Give its .classes.",
    "equity": "Give the one number from it that the question asks for.",
    "nth": "Give one coefficient: .nth(k) is that of x**k.",
    "__call__": "Call it, and give its result.",
}


def is_blank(answer: Any) -> bool:
    return answer is None or answer is ... or (isinstance(answer, str) and answer.strip() in ("", "...", "…"))


def read_number(answer: Any) -> Number:
    """A number from Python, NumPy or SymPy, or from text such as "47,008", "10.2%" or "1/17"."""
    if isinstance(answer, Number):
        return answer
    if isinstance(answer, str):
        return _read_text(answer)
    if isinstance(answer, tuple) and len(answer) > 1 and all(type(part) in (int, float) for part in answer):
        raise Unreadable(
            f"Python reads a number with commas as a tuple, here {answer}. Leave the commas out, "
            "or put the number in quotes. For a decimal, use a point."
        )
    if getattr(answer, "size", None) == 1 and hasattr(answer, "item"):  # NumPy
        answer = answer.item()
    if getattr(answer, "is_number", False) and not isinstance(answer, type) and answer.is_real:  # SymPy
        answer = answer.doit()
        answer = Fraction(int(answer.p), int(answer.q)) if answer.is_Rational else float(answer)
    if isinstance(answer, Rational) and not isinstance(answer, bool):
        return Number(Fraction(answer), True)
    if isinstance(answer, Real | Decimal) and not isinstance(answer, bool):
        if not isfinite(answer):
            raise Unreadable(f"This is {answer}, and the question asks for a finite number.")
        return Number(Fraction(str(float(answer))), False)
    advice = next((say for part, say in _ADVICE.items() if hasattr(answer, part)), "Give one number.")
    raise Unreadable(f"This is a value of type {type(answer).__name__}. {advice}")


def _read_text(typed: str) -> Number:
    text = unicodedata.normalize("NFKC", typed).strip().replace("−", "-").replace("⁄", "/")
    if not re.search("[²³¹⁰⁴-⁹¼-¾]", typed):  # normalising would turn 2² into 22
        if (match := _RATIO.fullmatch(text)) and (below := int(_plain(match[2] or "1"))):
            return Number(Fraction(int(_plain(match[1])), below), True)
        if match := _DECIMAL.fullmatch(text):
            return Number(Fraction(_plain(match[1])) / (100 if match[2] else 1), False)
    if re.fullmatch(r"\d+,\d+ *%?", text):
        raise Unreadable(f"{typed!r} seems to have a decimal comma. Use a point.")
    raise Unreadable(
        f'{typed[:60]!r} cannot be read as a number. Text can look like "12,345", "12.3%" or "2/3"; '
        "write a calculation without quotes."
    )


def _plain(digits: str) -> str:
    return re.sub("[, _']", "", digits)


def read_polynomial(answer: Any, variable: str) -> tuple[Any, ...]:
    """The coefficients of a SymPy polynomial in one variable."""
    import sympy

    if isinstance(answer, bool) or not isinstance(answer, sympy.Expr | sympy.Poly | int):
        raise Unreadable(f"The question asks for a SymPy expression in {variable}, written without quotes.")
    expression = sympy.expand_func(sympy.sympify(answer).as_expr()).expand()
    names = {symbol.name: symbol for symbol in expression.free_symbols}
    symbol = names.get(variable, sympy.Symbol(variable))
    if set(names) - {variable} or not expression.is_polynomial(symbol):
        raise Unreadable(f"The question asks for a polynomial in {variable} alone.")
    return tuple(sympy.nsimplify(c, rational=True) for c in sympy.Poly(expression, symbol).all_coeffs())
