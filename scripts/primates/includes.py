"""Finds the files that a C source includes, without a compiler for the target.

Conditions are evaluated in three-valued logic. One that the given macros decide drops the branch
not taken; any other (`None`) keeps both, since it may go either way on another machine.
"""

import ast
import operator
import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from primates.errors import UserError

#: Headers that SUPERCOP or the implementation's own directory provides.
PROVIDED = frozenset({"api.h", "crypto_aead.h", "crypto_declassify.h"})

_COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|//[^\n]*|("(?:\\.|[^"\\\n])*")', re.DOTALL)
_DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w+)[ \t]*(.*?)[ \t\r]*$", re.MULTILINE)
_DEFINED = re.compile(r"\bdefined\b\s*(?:\(\s*(\w+)\s*\)|(\w+))")
_COMPARISONS: dict[type[ast.cmpop], Callable[[int, int], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def closure(source: str, root: Path, macros: Mapping[str, int]) -> dict[str, bytes]:
    """Every file that `source`, placed in `root`, may include: path below `root` -> content."""
    found: dict[str, bytes] = {}

    def visit(text: str, folder: str) -> None:
        for written in quoted_includes(text, macros):
            name = posixpath.normpath(posixpath.join(folder, written))
            if written in PROVIDED or name in found:
                continue
            if not (root / name).is_file():
                raise UserError(f"{root / name} is included but does not exist")
            found[name] = (root / name).read_bytes()
            visit(found[name].decode(), posixpath.dirname(name))

    visit(source, "")
    return dict(sorted(found.items()))


def quoted_includes(text: str, macros: Mapping[str, int]) -> Iterator[str]:
    """The name in each `#include "name"` that is not ruled out."""
    # For each open #if, the conditions of its branches so far. The last is the current branch.
    groups: list[list[int | None]] = []
    for directive, rest in _directives(text):
        if directive == "if":
            groups.append([evaluate(rest, macros)])
        elif directive in ("ifdef", "ifndef"):
            groups.append([directive == "ifdef" if rest in macros else None])
        elif directive in ("elif", "else"):
            groups[-1].append(evaluate(rest, macros) if directive == "elif" else 1)
        elif directive == "endif":
            groups.pop()
        elif directive == "include" and not rest.startswith("<"):
            if not rest.startswith('"'):
                raise UserError(f"cannot follow the computed `#include {rest}`")
            if all(current != 0 and not any(earlier) for *earlier, current in groups):
                yield rest.strip('"')


def evaluate(condition: str, macros: Mapping[str, int]) -> int | None:
    """The value of an #if's condition, or None if `macros` do not decide it."""
    text = _DEFINED.sub(lambda m: "1" if (m[1] or m[2]) in macros else "unknown", condition)
    # Python's ~ stands in for C's !, because it binds as tightly and `not` does not.
    text = re.sub(r"!(?!=)", "~", text).replace("&&", " and ").replace("||", " or ")
    if "~" in condition:
        return None
    try:
        return _value(ast.parse(text.strip(), mode="eval").body, macros)
    except SyntaxError:
        return None


def _value(node: ast.expr, macros: Mapping[str, int]) -> int | None:
    match node:
        case ast.Constant(value=int(number)):
            return number
        case ast.Name(id=name):
            return macros.get(name)
        case ast.UnaryOp(op=ast.Invert(), operand=operand):
            value = _value(operand, macros)
            return None if value is None else not value
        case ast.Compare(left=left, ops=[op], comparators=[right]) if type(op) in _COMPARISONS:
            a, b = _value(left, macros), _value(right, macros)
            return None if a is None or b is None else _COMPARISONS[type(op)](a, b)
        case ast.BoolOp(op=op, values=operands):
            values = [_value(operand, macros) for operand in operands]
            decisive = isinstance(op, ast.Or)
            if any(value is not None and bool(value) == decisive for value in values):
                return decisive
            return None if None in values else not decisive
    return None


@lru_cache(maxsize=256)
def _directives(text: str) -> list[tuple[str, str]]:
    joined = re.sub(r"\\\r?\n", "", text)
    return _DIRECTIVE.findall(_COMMENT_OR_STRING.sub(lambda match: match[1] or " ", joined))
