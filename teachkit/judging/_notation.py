"""Calculations and formulas as people type them: by hand, from a calculator, in Python or in LaTeX.

The text is parsed, and never run. Where it could mean more than one thing, every meaning is given.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from teachkit.judging._trees import LOOPS, Tree, Unreadable, refuse_if_huge

LONGEST = 1000  # characters
DEEPEST = 200  # operations within operations, well short of Python's limit on recursion

_FUNCTIONS = {
    **dict.fromkeys(["c", "comb", "combin", "binom", "binomial", "choose", "ncr", "nchoosek"], "binomial"),
    **dict.fromkeys(["p", "perm", "npr", "ff", "fallingfactorial"], "ff"),
    **dict.fromkeys(["frac", "fraction", "rational"], "/"),
    **{"fact": "factorial", "ceil": "ceiling", "ln": "log", "pow": "Pow"},
    **{name: name for name in "factorial fibonacci floor ceiling round sqrt exp log".split()},  # noqa: SIM905
    **{name.lower(): name for name in ("Abs", "Max", "Min", "Mod", *LOOPS)},
}
_ARGUMENTS: dict[str, Collection[int]] = {
    "round": [1, 2],
    "log": [1, 2],
    "Max": range(2, 9),
    "Min": range(2, 9),
}
_ARGUMENTS |= dict.fromkeys(["binomial", "ff", "/", "Pow", "Mod"], (2,))
_TAKE_TWO = "|".join(
    name for name, meaning in _FUNCTIONS.items() if meaning in ("binomial", "ff", "/", "round")
)
_SIGNS = str.maketrans("−–⁄÷×·⋅∗[]", "--//****()")
_SMALL = r"(?:\{\s*(\w+)\s*\}|(\d+|[a-z]))"  # an index
_OPERAND = r"((?<!\d)\d+|(?<![a-z])[a-z](?![a-z])|\([^(),;]*\))"
_REWRITES = [
    (r"^[^<>]*[=≈]|\.$(?<!\.\.)|\$|\\(?:left|right|displaystyle|[()!])|\{\}|\b(?:math|sympy|sp)\.", ""),
    (r"\\[,; ]", " "),
    (r"\{,\}", ","),
    (r"\\(?:cdot|times)", "*"),
    (r"\\div", "/"),
    (r"\*\*", "^"),
    (r"\\[dt]?(frac|binom) *(\w)(?:(\w)|\{([^{}]*)\})", r" \1{\2}{\3\4}"),
    (r"\\[dt](?=frac|binom)|\\", " "),
    (r"√ *([\d.]+|[a-z])", r"sqrt(\1)"),
    (r"√", "sqrt"),
    (r"π", "pi"),
    (rf"[_^]{_SMALL} *([CP]) *_{_SMALL}", r" n\3r(\1\2;\4\5)"),
    (r"\{([^{}]+)choose([^{}]+)\}", r" nCr(\1;\2)"),
    (rf"{_OPERAND} *(?:choose|(?i:ncr)) *{_OPERAND}", r" nCr(\1;\2)"),
    (rf"{_OPERAND} *(?i:npr) *{_OPERAND}", r" nPr(\1;\2)"),
    (r"(?<!\d)(\d+) *([CcPp]) *_?(\d+)", r" n\2r(\1;\3)"),
    (r"\b(?!n[CP]r *\()([a-z])([CP])(\d+|[a-z])\b", r" n\2r(\1;\3)"),
    (rf"(?i)(?<![a-z])((?:{_TAKE_TWO}) *\( *\d+ *),(?= *\d+ *\))", r"\1;"),  # the comma in C(200,100)
    (r"^ *1 in (.*)", r"1.0/(\1)"),
]
_NUMBER = r"[1-9]\d{0,2}(?:[, _']\d{3})+(?!\d)(?:\.\d+)?|(?:\d+\.?\d*|\.\d+)"
_EXPONENT = r"(?:[eE][+-]?\d+)?"
_RECURRING = r"(?<!\d)(\d*)\.(\d*?)(?:\((\d+)\)| overline\{(\d+)\})"
_DOTS = r"(?:\.\.\.| [lc]?dots)"


class Meaning(NamedTuple):
    tree: Tree
    exact: bool  # False if it holds a decimal, which may have been rounded
    usual: bool  # False if it is so only by another country's or another school's habit


def meanings(typed: str, symbols: Collection[str] | None = None) -> list[Meaning]:
    """With `symbols`, it is a formula: those names and any single letter are symbols. Raises Unreadable."""
    if len(typed) > LONGEST:
        raise Unreadable(f"That is more than {LONGEST:,} characters, and no answer here needs so many.")
    found = []
    for text, usual in dict.fromkeys(_variants(_plain(typed, is_formula=symbols is not None))):
        for tight in (False, True):
            with suppress(SyntaxError, RecursionError):
                tree = _Parser(_tokens(text, symbols), tight).whole()
                found.append(Meaning(tree, not re.search(r"\.|\d[eE]|%|round", text), usual))
    if not found:
        what = "a number. It can look like 12,345 or 12.3 % or 2/3 or C(9,2)*3^4."
        if symbols is not None:
            what = "a formula. It can look like n(n - 1)/2 or 1 + 2x + x^2 or C(n, 3)."
        raise Unreadable(f"{typed[:60]!r} cannot be read as {what}")
    return found


def _plain(typed: str, is_formula: bool) -> str:
    text = re.sub("[⁰¹²³⁴-⁹ⁿᵏ⁺⁻]+", r"^{\g<0>}", typed.strip().strip("\"'“”‘’`"))
    text = re.sub("[₀-₉ₙₖᵣ]+", r"_{\g<0>}", text)
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", "?", text)  # 1½ must not become 11/2
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_SIGNS).split())
    text = re.sub(rf"\bC *[_^]{_SMALL} *[_^]{_SMALL}", _larger_on_top, text)
    for pattern, plain in _REWRITES:
        text = re.sub(pattern, plain, text)
    if is_formula:
        return re.sub(r"_\{(\d+)\}", r"_\1", text)
    return re.sub(r"(?<=[\d)!}]) *[xX] *(?=[\w(])", "*", text)


def _larger_on_top(indices: re.Match[str]) -> str:
    """Countries differ on which index of C is which."""
    both = [index for index in indices.groups() if index]
    both.sort(key=lambda index: (not index.isdigit(), len(index), index), reverse=True)
    return f" nCr({both[0]};{both[1]})"


def _variants(text: str) -> Iterator[tuple[str, bool]]:
    """The text with its decimals and its thousands taken in each way, and whether that way is a usual one."""
    continental = re.sub(
        r"(?<![\d.])[1-9]\d{0,2}(?:\.\d{3})+(?![\d.])", lambda n: n[0].replace(".", ""), text
    )
    styles = [(text, True)]
    if not re.search(r"\d\.\d", continental):
        styles.append((re.sub(r"(?<=\d),(?=\d)", ".", continental), False))
    for each, usual in styles:
        yield re.sub(_RECURRING, _as_a_fraction, each), usual
        yield re.sub(_DOTS, "", each), usual
        yield re.sub(rf"(?<!\d)(\d*)\.(\d*)(\d){_DOTS}()", _as_a_fraction, each), False


def _as_a_fraction(decimal: re.Match[str]) -> str:
    whole, fixed, repeated = decimal[1], decimal[2], decimal[3] or decimal[4]
    value = (int(f"0{whole}{fixed}") + Fraction(int(repeated), 10 ** len(repeated) - 1)) / 10 ** len(fixed)
    return f"({value})"


def _tokens(text: str, symbols: Collection[str] | None) -> list[tuple[str, Tree]]:
    """Each is a kind and a value. A sign is its own kind."""
    own = sorted(symbols or (), key=len, reverse=True)
    functions = [
        name for name in sorted(_FUNCTIONS, key=len, reverse=True) if name not in own or len(name) == 1
    ]
    kinds = {
        "number": _NUMBER if {"e", "E"} & set(own) else _NUMBER + _EXPONENT,
        "function": rf"(?i:{'|'.join(functions)})(?= *[({{])",
        "own": rf"(?:{'|'.join(map(re.escape, own)) or '(?!)'})(?!\d)",
        "constant": r"pi|[eE](?![a-z])",
        "letter": r"[^\W\d_](?:_?\d+|_[a-z]+)?" if symbols is not None else "(?!)",
        "sign": r"//|\S",
    }
    alike = {name.lower().replace("_", ""): name for name in own}
    tokens: list[tuple[str, Tree]] = []
    for token in re.finditer("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items()), text):
        word = token[0]
        if token.lastgroup == "number":
            refuse_if_huge(abs(int(word.lower().partition("e")[2] or 0)))
            tokens.append(("number", Fraction(re.sub("[, _']", "", word))))
        elif token.lastgroup == "function" and (len(word) > 1 or _takes_two(text[token.end() :])):
            tokens.append(("function", _FUNCTIONS[word.lower()]))
        elif token.lastgroup == "constant":
            tokens.append(("name", ("pi",) if word == "pi" else ("E",)))
        elif token.lastgroup == "sign" or symbols is None:
            tokens.append(({"{": "(", "}": ")", ";": ","}.get(word, word), word))
        else:
            tokens.append(("name", word if word in own else alike.get(word.lower().replace("_", ""), word)))
    return [*tokens, ("end", "")]


def _takes_two(rest: str) -> bool:
    """C(n, 2) is a binomial, but C(n + 1) is a symbol times a bracket."""
    depth = 0
    for sign in rest:
        depth += (sign in "({") - (sign in ")}")
        if (sign in ",;" and depth == 1) or (sign in ")}" and depth == 0):
            return depth == 1
    return False


def _depth(tree: Tree) -> int:
    return 1 + max(map(_depth, tree)) if isinstance(tree, tuple) else 0


class _Parser:
    """With `tight`, things written side by side are multiplied before a division: a/bc is a/(bc).

    A % sign then belongs to the whole product before it, as in 100/17 %, and otherwise to one number.
    """

    def __init__(self, tokens: list[tuple[str, Tree]], tight: bool) -> None:
        self._tokens = tokens
        self._tight = tight
        self._place = 0

    def _take(self, *kinds: str) -> Tree | None:
        kind, value = self._tokens[self._place]
        if kind not in kinds:
            return None
        self._place += 1
        return value

    def _need(self, kind: str) -> None:
        if self._take(kind) is None:
            raise SyntaxError

    def _side_by_side(self) -> bool:
        """Two bare numbers, as in "2 3", are no product, but "2 3!" is one."""
        before, after = (kind for kind, _ in self._tokens[self._place - 1 : self._place + 1])
        if after == "number":
            return before != "number" or self._tokens[self._place + 1][0] == "!"
        return after in ("function", "name", "(")

    def whole(self) -> Tree:
        tree = self._sum()
        self._need("end")
        if _depth(tree) > DEEPEST:
            raise SyntaxError
        return tree

    def _sum(self) -> Tree:
        tree = self._product()
        while sign := self._take("+", "-"):
            tree = (sign, tree, self._product())
        return tree

    def _product(self) -> Tree:
        tree = self._signed()
        while True:
            if self._take("%"):
                tree = ("/", tree, Fraction(100))
            elif self._take("*") or self._side_by_side():
                tree = ("*", tree, self._signed())
            elif sign := self._take("/", "//"):
                below = self._signed()
                while self._tight and self._side_by_side():
                    below = ("*", below, self._signed())
                tree = ("/", tree, below) if sign == "/" else ("floor", ("/", tree, below))
            else:
                return tree

    def _signed(self) -> Tree:
        if sign := self._take("+", "-"):
            return ("neg", self._signed()) if sign == "-" else self._signed()
        tree = self._atom()
        if self._take("!"):
            tree = ("factorial", tree)
        if not self._tight and self._take("%"):
            tree = ("/", tree, Fraction(100))
        return ("Pow", tree, self._signed()) if self._take("^") else tree

    def _atom(self) -> Tree:
        if (leaf := self._take("number", "name")) is not None:
            return leaf
        function = self._take("function")
        if function in LOOPS:
            return self._loop(function)
        arguments = self._bracket()
        if function in ("binomial", "/") and len(arguments) == 1:  # LaTeX has a bracket for each
            arguments += self._bracket()
        if function and len(arguments) not in _ARGUMENTS.get(function, [1]):
            raise SyntaxError
        if function:
            return (function, *arguments)
        if len(arguments) > 1:
            raise SyntaxError
        return arguments[0]

    def _loop(self, function: str) -> Tree:
        """As SymPy writes it: Sum(term, (j, 0, k), (k, 0, n)), with the innermost range first."""
        self._need("(")
        tree = self._sum()
        while self._take(","):
            limits = self._bracket()
            if len(limits) != 3 or not isinstance(limits[0], str):
                raise SyntaxError
            tree = (function, tree, ("Tuple", *limits))
        self._need(")")
        return tree

    def _bracket(self) -> list[Tree]:
        self._need("(")
        items = [self._sum()]
        while self._take(","):
            items.append(self._sum())
        self._need(")")
        return items
