"""Numbers and calculations as people type them. The text is parsed, and never run."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction

MOST_DIGITS = 1000

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SIGNS = str.maketrans({"−": "-", "–": "-", "⁄": "/", "÷": "/", "×": "*", "·": "*", "⋅": "*", "^": "**"})
_NUMBER = r"(?<![\w.])[1-9]\d{0,2}(?:[%s]\d{3})+(?!\d)"
_CALLS = re.compile(r"((?<![a-z])(?:c|p|comb|binom|binomial|choose|perm) *\( *\d+ *, *\d+ *\))")


class Unreadable(Exception):
    """The answer is not the kind of value asked for. The message says what to give instead."""


def _whole(value: Fraction) -> int:
    if value.denominator > 1 or value < 0:
        raise ValueError(value)
    return int(value)


def _refuse_if_huge(digits: float | Fraction) -> None:
    if digits > MOST_DIGITS:
        raise Unreadable(f"That could have more than {MOST_DIGITS:,} digits, and no answer here does.")


def _size(value: Fraction) -> float:
    return math.log10(max(abs(value.numerator), value.denominator))


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    _refuse_if_huge(abs(exponent) * Fraction(_size(base)))
    return Fraction(base**exponent)


def _comb(n: Fraction, k: Fraction) -> Fraction:
    _refuse_if_huge(min(k, n - k) * Fraction(_size(n)))
    return Fraction(math.comb(_whole(n), _whole(k)))


def _perm(n: Fraction, k: Fraction) -> Fraction:
    _refuse_if_huge(k * Fraction(_size(n)))
    return Fraction(math.perm(_whole(n), _whole(k)))


_OPERATIONS: dict[object, Callable[..., Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: lambda a, b: Fraction(a // b),
    ast.Pow: _power,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    **dict.fromkeys(["c", "comb", "binom", "binomial", "choose"], _comb),
    **dict.fromkeys(["p", "perm"], _perm),
    "factorial": lambda n: _perm(n, n),
    "fraction": operator.truediv,
    "sqrt": lambda x: Fraction(math.sqrt(x)),
}


def _as_python(typed: str) -> str:
    text = re.sub(f"[{_RAISED}]+", lambda run: f"^{unicodedata.normalize('NFKC', run[0])}", typed)
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", "?", text)  # 1½ must not become 11/2
    text = " ".join(unicodedata.normalize("NFKC", text).lower().translate(_SIGNS).split())
    pieces = _CALLS.split(
        text.removeprefix("=").rstrip(".") or text
    )  # the comma in C(200,100) parts two numbers
    for place in range(0, len(pieces), 2):
        pieces[place] = re.sub(_NUMBER % ", _'", lambda digits: re.sub(r"\D", "", digits[0]), pieces[place])
    text = "".join(pieces).replace("√", "sqrt")
    for pattern, python in [
        (r"(?<![\w.])0+(?=\d)", ""),
        (r"(\d+) *(?:choose|c) *(\d+)", r"c(\1,\2)"),
        (r"(\d+|\([^()]*\)) *!", r"factorial(\1)"),
        (r"(?<=[\d)]) *x *(?=[\d(cpf])", "*"),
        (r"(?<=[\d)]) *(?=\(|[cpfbs][a-z]* *\()", "*"),
        (r"([\d.]+(?:e[+-]?\d+)?) *%", r"(\1/100.0)"),
        (r"^1 in (.*)", r"1.0/(\1)"),
    ]:
        text = re.sub(pattern, python, text)
    return text.strip()


def _value(node: ast.AST, source: str) -> Fraction:
    match node:
        case ast.Constant(value=int() | float()):
            digits = str(ast.get_source_segment(source, node))
            _refuse_if_huge(abs(int(digits.partition("e")[2] or 0)))
            return Fraction(digits)
        case ast.BinOp(left, sign, right):
            result = _OPERATIONS[type(sign)](_value(left, source), _value(right, source))
        case ast.UnaryOp(sign, operand):
            result = _OPERATIONS[type(sign)](_value(operand, source))
        case ast.Call(ast.Name(name), arguments, []):
            result = _OPERATIONS[name](*(_value(argument, source) for argument in arguments))
        case _:
            raise ValueError(node)
    _refuse_if_huge(_size(result))
    return result


def calculate(typed: str) -> tuple[Fraction, bool]:
    """The value of text such as "47,008", "12.5 %" or "C(13,2)*3", and whether it is exact."""
    _refuse_if_huge(len(typed))
    source = _as_python(typed)
    if re.fullmatch(r"-?\d+,\d+ *%?", typed.strip()) and "," in source:
        raise Unreadable(f"{typed!r} seems to have a decimal comma. Use a point.")
    try:
        value = _value(ast.parse(source, mode="eval").body, source)
    except ZeroDivisionError:
        raise Unreadable(f"{typed[:60]!r} divides by zero.") from None
    except (SyntaxError, ValueError, LookupError, TypeError, OverflowError, RecursionError, MemoryError):
        raise Unreadable(
            f"{typed[:60]!r} cannot be read as a number. "
            "It can look like 12,345 or 12.3 % or 2/3 or C(9,2)*3^4."
        ) from None
    return value, not re.search(r"\.|\de|sqrt", source)
