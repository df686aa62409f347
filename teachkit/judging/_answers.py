"""Reading an answer as a student typed it."""

from decimal import Decimal
from fractions import Fraction
from math import isfinite
from numbers import Rational, Real
from typing import Any, NamedTuple

from teachkit.judging._typed import Unreadable, calculate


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


# What to say of an answer that has one of these attributes, and so holds a number without being one.
_ADVICE = {
    "interval": "Give its .value.",
    "classes": "Give its .classes.",
    "equity": "Give the one number from it that the question asks for.",
    "nth": "That is the whole polynomial. Give one coefficient: .nth(k) is that of x**k.",
    "free_symbols": "That is the whole polynomial. Give one coefficient, or put numbers for its letters.",
    "__call__": "Call it, and give its result.",
}


def is_blank(answer: Any) -> bool:
    return answer is None or answer is ... or (isinstance(answer, str) and answer.strip() in ("", "...", "…"))


def read_number(answer: Any) -> Number:
    """A number from Python, NumPy or SymPy, or from text such as "47,008", "10.2%" or "1/17"."""
    if isinstance(answer, Number):
        return answer
    if isinstance(answer, str):
        return Number(*calculate(answer))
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
        value = Fraction(answer)  # Fraction(1 / 17) is a float in disguise
        return Number(value, not (value.denominator > 2**44 and value.denominator.bit_count() == 1))
    if isinstance(answer, Real | Decimal) and not isinstance(answer, bool):
        if not isfinite(answer):
            raise Unreadable(f"This is {answer}, and the question asks for a finite number.")
        return Number(Fraction(str(float(answer))), False)
    if isinstance(answer, list | set | tuple):
        raise Unreadable("This is a whole list. Give the one entry, or the sum or length, that is asked for.")
    advice = next((say for part, say in _ADVICE.items() if hasattr(answer, part)), "Give one number.")
    raise Unreadable(f"This is a value of type {type(answer).__name__}. {advice}")


def as_text(answer: Any) -> str:
    """An answer as it is shown to a student: "47,008", "3/8 ≈ 0.375" or "yes"."""
    if isinstance(answer, Fraction) and answer.denominator > 1:
        return f"{answer} ≈ {float(answer):.4g}" if answer < 1 else f"{float(answer):,.3f}".rstrip("0")
    if isinstance(answer, float):
        return f"{answer:.4g}"
    return f"{int(answer):,}" if isinstance(answer, int | Fraction) else str(answer)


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
