"""The names in JavaScript or TypeScript code that an import brings in."""

from collections.abc import Iterator, Sequence

from inv_builder.core.model import Path
from sphinx_ext._inv_builder.code.tokens import Sort, Token, Use, at, chain_at, partners

_DECLARING = ("const", "let", "var", "function", "class", "interface", "enum", "type", "namespace")
_CONDITIONS = ("if", "for", "while", "switch")
_BEFORE_A_MEMBER = ("{", "}", ";", ",", "async", "get", "set", "static", "public", "private", "protected", "readonly")
_LONGEST_IMPORT = 1000  # tokens


def uses_in(tokens: Sequence[Token]) -> Iterator[Use]:
    """Yield each use of an imported name. Its meaning starts with the package."""
    brackets = partners(tokens)
    imported: dict[str, Path] = {}
    in_imports: set[int] = set()
    for clause, package in _imports(tokens, brackets):
        in_imports.update(clause)
        for position, local, path in _bindings(tokens, clause):
            imported[local] = (package, *path)
            if path:
                yield Use([tokens[position]], [(package, *path)])
    for name in _declared(tokens, brackets, in_imports):
        imported.pop(name, None)
    for position, token in enumerate(tokens):
        is_use = token.sort is Sort.NAME and token.text in imported and position not in in_imports
        if is_use and not _is_member(tokens, position, brackets):
            yield Use(chain_at(tokens, position, "."), [imported[token.text]])


def _imports(tokens: Sequence[Token], brackets: dict[int, int]) -> Iterator[tuple[range, str]]:
    """Yield the positions of the names in each ``import … from`` and ``… = require(…)``, with the package."""
    start = None
    for position, token in enumerate(tokens):
        before = at(tokens, position - 1).text
        if token.text == "import":
            start = position + 1
        elif token.sort is Sort.STRING:
            if before == "from" and start is not None and position - start < _LONGEST_IMPORT:
                yield range(start, position - 1), token.text[1:-1]
            elif [at(tokens, position + step).text for step in (-3, -2, -1, 1)] == ["=", "require", "(", ")"]:
                first = brackets.get(position - 4, position - 4)
                if at(tokens, position + 2).text not in (".", "(", "["):
                    yield range(first - 1, position - 3), token.text[1:-1]
            start = None


def _bindings(tokens: Sequence[Token], clause: range) -> Iterator[tuple[int, str, Path]]:
    """Yield the position of each imported name, its local name, and its path in the package."""
    is_required = at(tokens, clause.stop).text == "="
    depth = 0
    for position in clause:
        token, before, after = tokens[position], at(tokens, position - 1).text, at(tokens, position + 1).text
        depth += {"{": 1, "}": -1}.get(token.text, 0)
        if token.text == "*" and after == "as":
            yield position, at(tokens, position + 2).text, ()
        elif (
            token.sort is Sort.NAME
            and before not in ("as", ":", "...")
            and token.text not in ("type", "as")
            and depth < 2
        ):
            local = at(tokens, position + 2).text if after in ("as", ":") else token.text
            yield position, local, (token.text,) if depth else () if is_required else ("default",)


def _declared(tokens: Sequence[Token], brackets: dict[int, int], in_imports: set[int]) -> Iterator[str]:
    """Yield the names of variables, functions, classes and parameters. Each hides an import in the whole block."""
    patterns: list[bool] = []  # for each open bracket, whether it holds parameters or takes a value apart
    for position, token in enumerate(tokens):
        before, after = at(tokens, position - 1).text, at(tokens, position + 1).text
        if position in brackets and brackets[position] > position:
            is_in_pattern = any(patterns[-1:]) and before in ("(", ",", "{", "[", ":")
            is_list = (
                token.text == "("
                and before not in _CONDITIONS
                and at(tokens, brackets[position] + 1).text in ("=>", "{", ":")
            )
            patterns.append(
                is_list or (token.text != "(" and (before in _DECLARING or (is_in_pattern and before != ":")))
            )
        elif position in brackets:
            patterns.pop()
        elif token.sort is Sort.NAME and position not in in_imports:
            is_parameter = any(patterns[-1:]) and before in ("(", ",", "{", "[", "...") and after not in ("(", ".", ">")
            if before in _DECLARING or is_parameter or (after == "=>" and before != ":"):
                yield token.text


def _is_member(tokens: Sequence[Token], position: int, brackets: dict[int, int]) -> bool:
    """Tell whether a name is that of a property or a method, where one is used or declared."""
    before, after = at(tokens, position - 1).text, at(tokens, position + 1).text
    if before in (".", "?.", "#"):
        return True
    if after == "(":
        end = at(tokens, brackets.get(position + 1, position) + 1).text
        return (end == "{" and before not in ("extends", "new")) or (end == ":" and before in _BEFORE_A_MEMBER)
    is_optional = after == "?" and at(tokens, position + 2).text in (":", "(")
    return (
        is_optional
        or (after == ":" and before not in ("?", "case", ":"))
        or (after == "=" and before in _BEFORE_A_MEMBER)
    )
