"""Whether an answer comes straight from the helper's own counting functions."""

import ast
import re
from collections.abc import Collection, Iterable
from contextlib import suppress


def borrowed(sources: Iterable[str], counting: Collection[str]) -> dict[str, str]:
    """The names that this code leaves holding a result of a `counting` function, each with that function.

    The code is only read. A name that is set again is clean, and a call that only checks sets no name.
    """
    taken: dict[str, str] = {}
    for source in sources:
        with suppress(SyntaxError, ValueError, RecursionError):
            for statement in ast.parse(re.sub(r"(?m)^[%!]", "#", source)).body:
                _follow(statement, taken, counting)
    return taken


def _follow(statement: ast.stmt, taken: dict[str, str], counting: Collection[str]) -> None:
    if isinstance(statement, ast.ImportFrom):
        for alias in statement.names:
            names = counting if alias.name == "*" else {alias.name} & set(counting)
            taken |= {alias.asname or name: name for name in names}
        return
    used: list[ast.stmt]
    if isinstance(statement, ast.FunctionDef):
        names = [statement.name]
        used = [node for node in ast.walk(statement) if isinstance(node, ast.Return | ast.Assign)]
    elif isinstance(statement, ast.Assign | ast.AugAssign | ast.AnnAssign):
        names = [
            n.id for n in ast.walk(statement) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        ]
        used = [statement]
    else:
        return
    origins = (_origin(node, taken, counting) for part in used for node in ast.walk(part))
    origin = next(filter(None, origins), "")
    for name in names:
        if origin:
            taken[name] = origin
        elif not isinstance(statement, ast.AugAssign):
            taken.pop(name, None)


def _origin(node: ast.AST, taken: dict[str, str], counting: Collection[str]) -> str:
    if isinstance(node, ast.Attribute) and node.attr in counting:
        return node.attr
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        return taken.get(node.id, "")
    return ""
