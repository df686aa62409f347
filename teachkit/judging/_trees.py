"""A calculation as a tree: its value, within bounds, and how it is written out."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from decimal import Context
from fractions import Fraction
from typing import Any

Tree = Any  # a Fraction, a symbol's name, or (operation, *arguments). Operations have SymPy's names
Value = Fraction | float

MOST_DIGITS = 1000
MOST_STEPS = 30_000  # in one calculation, or in trying one formula at all its points


class Unreadable(Exception):
    """The answer is not the kind of value asked for. The message says what to give instead."""


class Undefined(Unreadable):
    """A calculation that has no value, or too large a one."""


def refuse_if_huge(digits: Value) -> None:
    if digits > MOST_DIGITS:
        raise Undefined(f"That could have more than {MOST_DIGITS:,} digits, and no answer here does.")


def _size(value: Value) -> float:
    top, bottom = value.as_integer_ratio()
    return math.log10(max(abs(top), bottom))


def _natural(value: Value) -> int:
    if value != int(value) or value < 0:
        raise ValueError(value)
    return int(value)


def _power(base: Value, exponent: Value) -> Value:
    refuse_if_huge(abs(Fraction(exponent)) * Fraction(_size(base)))
    if exponent != int(exponent):
        return math.pow(base, exponent)
    return base ** int(exponent)


def _falling(n: Value, k: Value) -> Value:
    refuse_if_huge(k * Fraction(max(_size(n), 1)))
    top, bottom = n.as_integer_ratio()
    return Fraction(math.prod(range(top, top - _natural(k) * bottom, -bottom)), bottom ** int(k))


def _binomial(n: Value, k: Value) -> Value:
    """As SymPy has it, the top may be any number, and there is no way to choose −1 things."""
    if k < 0 and k == int(k):
        return Fraction(0)
    if n != int(n) or n < 0:
        return _falling(n, k) / math.factorial(_natural(k))
    refuse_if_huge(min(k, n - k) * Fraction(_size(n)))
    return Fraction(math.comb(int(n), _natural(k)))


def _fibonacci(n: Value) -> Fraction:
    refuse_if_huge(n / 4)
    last, following = 0, 1
    for _ in range(_natural(n)):
        last, following = following, last + following
    return Fraction(last)


OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "neg": operator.neg,
    "Pow": _power,
    "binomial": _binomial,
    "ff": _falling,
    "factorial": lambda n: _falling(n, n),
    "fibonacci": _fibonacci,
    "floor": lambda x: Fraction(math.floor(x)),
    "ceiling": lambda x: Fraction(math.ceil(x)),
    "round": lambda x, digits=0: round(Fraction(x), min(_natural(digits), 100)),
    "sqrt": math.sqrt,
    "exp": math.exp,
    "log": math.log,
    "pi": lambda: math.pi,
    "E": lambda: math.e,
    "Abs": abs,
    "Max": max,
    "Min": min,
    "Mod": operator.mod,
}
LOOPS = {"Sum": ("+", 0), "Product": ("*", 1)}


def value_of(tree: Tree, symbols: Mapping[str, Value], allowance: Iterator[int] | None = None) -> Value:
    """A Fraction, or a float if something irrational went into it. Raises Undefined.

    Calculations that are given one `allowance` share its steps.
    """
    try:
        return _value(tree, symbols, allowance or iter(range(MOST_STEPS)))
    except ZeroDivisionError:
        raise Undefined("This divides by zero.") from None
    except (StopIteration, RecursionError):
        raise Undefined("This is too long a calculation, and no answer here needs one.") from None
    except (ValueError, TypeError, OverflowError, LookupError):
        raise Undefined("A part of this has no value, like the factorial of a negative number.") from None


def _value(tree: Tree, symbols: Mapping[str, Value], allowance: Iterator[int]) -> Value:
    if not isinstance(tree, tuple):
        return symbols[tree] if isinstance(tree, str) else tree
    name, *arguments = tree
    if name in LOOPS:
        term, (_, index, *ends) = arguments
        low, high = [_value(end, symbols, allowance) for end in ends]
        sign, result = LOOPS[name]
        total: Value = Fraction(result)
        for step in range(_natural(high - low + 1)):
            total = OPERATIONS[sign](total, _value(term, {**symbols, index: low + step}, allowance))
            _pay_for(total, allowance)
        return total
    value: Value = OPERATIONS[name](*[_value(argument, symbols, allowance) for argument in arguments])
    _pay_for(value, allowance)
    return value


def _pay_for(value: Value, allowance: Iterator[int]) -> None:
    """A long number takes more steps."""
    refuse_if_huge(digits := _size(value))
    for _ in range(1 + int(digits) // 20):
        next(allowance)


def symbols_in(tree: Tree) -> set[str]:
    if not isinstance(tree, tuple):
        return {tree} if isinstance(tree, str) else set()
    found = {symbol for argument in tree[1:] for symbol in symbols_in(argument)}
    return found - {tree[2][1]} if tree[0] in LOOPS else found


_SIGNS = {"+": (" + ", 1), "-": (" − ", 1), "*": (" × ", 2), "/": ("/", 2), "Pow": ("^", 3)}
_NAMES = {"binomial": "C", "ff": "P", "Tuple": "", "E": "e"}


def spelled(tree: Tree, binding: float = 0) -> str:
    """With every bracket that is needed beside a sign that binds so tightly."""
    if isinstance(tree, str):
        return tree
    if not isinstance(tree, tuple):
        decimal = Context(prec=MOST_DIGITS).divide(tree.numerator, tree.denominator)
        return f"{int(tree):,}" if tree.denominator == 1 else f"{decimal:g}"
    name, *arguments = tree
    if name in _SIGNS:
        sign, own = _SIGNS[name]
        left = own + 0.5 if name == "Pow" or (name == "*" and _is(arguments[0], "/")) else own
        text = f"{spelled(arguments[0], left)}{sign}{spelled(arguments[1], own + 0.5)}"
    elif name == "neg":
        text, own = f"−{spelled(arguments[0], 2)}", 1
    elif name == "factorial":
        text, own = f"{spelled(arguments[0], 5)}!", 4
    else:
        return _NAMES.get(name, str(name)) + (f"({', '.join(map(spelled, arguments))})" if arguments else "")
    return f"({text})" if own < binding else text


def _is(tree: Tree, operation: str) -> bool:
    return isinstance(tree, tuple) and tree[0] == operation


def in_sympy(tree: Tree, symbols: Mapping[str, Any]) -> Any:
    """Built from the tree, so that no text is ever run."""
    import sympy

    if not isinstance(tree, tuple):
        return symbols.get(tree, sympy.Symbol(tree)) if isinstance(tree, str) else sympy.Rational(tree)
    name, *arguments = tree
    if name == "round":  # SymPy cannot round a symbol. This sends a half to the even side, as Python does.
        scale = 10 ** in_sympy(arguments[1], symbols) if arguments[1:] else 1
        twice = 2 * scale * in_sympy(arguments[0], symbols)
        return (sympy.ceiling((twice - 1) / 4) + sympy.floor((twice + 1) / 4)) / scale
    made = OPERATIONS[name] if name in ("+", "-", "*", "/", "neg") else getattr(sympy, name)
    return made(*(in_sympy(argument, symbols) for argument in arguments)) if arguments else made
