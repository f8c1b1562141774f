"""The type in a signature on a page, as far as it has members."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.core.errors import MAX_NESTING
from inv_builder.core.model import Kind, NamePath
from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.typedoc.model.declarations import WRAPPERS

_TOKEN = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*"?|=>|\.\.\.|[\w$]+|\S')
_OPENING = ("<", "(", "{", "[")
_CLOSING = (">", ")", "}", "]")
_NOTHING = ("undefined", "null")
_MODIFIERS = ("readonly", "get", "set")
_NAME = re.compile(r"""[\w$]++|".++""")
_FIELD_CLASSES = {"tsd-kind-property", "tsd-kind-call-signature"}


class TypeLink(NamedTuple):
    """A link to a type, as a page writes it."""

    href: str
    text: str
    is_typeof: bool = False


class ShownType(NamedTuple):
    """The members that a type has, as far as a signature shows them."""

    links: tuple[TypeLink, ...] = ()  # to the types whose members it has
    fields: tuple[tuple[NamePath, Kind], ...] = ()  # the members that it spells out in braces, and theirs in turn


class _Token(NamedTuple):
    text: str
    href: str | None = None
    is_field: bool = False  # the theme marks it as a member's name, which may hold any character
    inside: "list[_Token] | None" = None  # an opening bracket stands for its whole pair


def type_in(signature: Element) -> ShownType:
    """Read the type in ``env: Env = ...``, ``get tray(): Tray`` or ``type Batch<T> = Spec & { size: number }``."""
    tokens = _paired(_tokens(signature))
    for position, token in enumerate(tokens):
        if token.text in (":", "="):
            written, *_ = _split(tokens[position + 1 :], "=")
            return _type_of([each for each in written if each.text != "..."])  # a default value that is not shown
    return ShownType()


def type_after_colon(cell: Element) -> ShownType:
    """Read a type that stands alone, as in a table's cell."""
    return _type_of(_paired(_tokens(cell)))


def _tokens(element: Element) -> Iterator[_Token]:
    yield from _words(element.text)
    for child in element:
        if _FIELD_CLASSES.intersection(child.get("class", "").split()):
            name = html.text_of(child).strip('"')
            yield _Token(name, child.get("href"), is_field=True)
        elif child.tag != "a":
            yield from _tokens(child)
        elif text := html.text_of(child):  # else an anchor or its icon
            yield _Token(text, child.get("href"))
        yield from _words(child.tail)


def _words(text: str | None) -> list[_Token]:
    return [_Token(word) for word in _TOKEN.findall(text or "")]


def _paired(tokens: Iterator[_Token]) -> list[_Token]:
    """Nest the tokens by their brackets. Return nothing if those do not match."""
    levels: list[list[_Token]] = [[]]
    for token in tokens:
        if token.text in _OPENING:
            inside: list[_Token] = []
            levels[-1].append(token._replace(inside=inside))
            levels.append(inside)
        elif token.text in _CLOSING:
            levels.pop()
        else:
            levels[-1].append(token)
        if not 0 < len(levels) < MAX_NESTING:
            return []
    return levels[0] if len(levels) == 1 else []


def _split(tokens: list[_Token], separator: str) -> list[list[_Token]]:
    pieces: list[list[_Token]] = [[]]
    for token in tokens:
        if token.text == separator:
            pieces.append([])
        else:
            pieces[-1].append(token)
    return pieces


def _type_of(tokens: list[_Token]) -> ShownType:
    """Read a type. An intersection has the members of its parts, and a union, a function or a condition has none."""
    if any(token.text in ("=>", "?") for token in tokens):
        return ShownType()
    choices = list(filter(None, _split(tokens, "|")))
    choices = [choice for choice in choices if choice[0].text not in _NOTHING]
    if len(choices) != 1:
        return ShownType()
    links: list[TypeLink] = []
    fields: list[tuple[NamePath, Kind]] = []
    for part in map(_part, _split(choices[0], "&")):
        links += part.links
        fields += part.fields
    return ShownType(tuple(links), tuple(fields))


def _part(tokens: list[_Token]) -> ShownType:
    match tokens:
        case [_Token("{", inside=list(inside))]:
            return ShownType(fields=tuple(_fields(inside)))
        case [_Token("(", inside=list(inside))]:
            return _type_of(inside)
        case [_Token(name, href=None), _Token("<", inside=list(inside))] if name in WRAPPERS:
            return _type_of(_split(inside, ",")[0])  # a long list is wrapped, and then ends in a comma
        case [_Token("typeof"), *name]:
            return _named(name, is_typeof=True)
        case [*name, _Token("<")]:
            return _named(name)
    return _named(tokens)


def _named(tokens: list[_Token], is_typeof: bool = False) -> ShownType:
    """Return the type that a name stands for. ``inner.Lid`` has a link for each part, and the last one counts."""
    is_one_name = all(len(piece) == 1 for piece in _split(tokens, "."))
    if not is_one_name or tokens[-1].href is None:
        return ShownType()
    link = TypeLink(tokens[-1].href, tokens[-1].text, is_typeof)
    return ShownType(links=(link,))


def _fields(tokens: list[_Token]) -> Iterator[tuple[NamePath, Kind]]:
    """Yield the named members in braces. Index, call and construct signatures have no name."""
    for line in _split(tokens, ";"):
        for member in _split(line, ","):
            yield from _field(member)


def _field(tokens: list[_Token]) -> Iterator[tuple[NamePath, Kind]]:
    """Yield the member that these tokens declare, and then the members of its own type."""
    is_accessor = False
    match tokens:
        case [modifier, following, *_] if modifier.text in _MODIFIERS and _is_name(following):
            is_accessor = modifier.text != "readonly"
            tokens = tokens[1:]
    if not tokens or not _is_name(tokens[0]):
        return
    name = tokens[0].text.strip('"')
    rest = tokens[1:]
    if rest and rest[0].text == "?":
        rest = rest[1:]
    sign = rest[0].text if rest else ""
    if sign == ":":
        yield (name,), Kind.PROPERTY
        for path, kind in _type_of(rest[1:]).fields:
            yield (name, *path), kind
    elif sign in ("(", "<") and name != "new":
        yield (name,), Kind.PROPERTY if is_accessor else Kind.METHOD


def _is_name(token: _Token) -> bool:
    if token.is_field:
        return bool(token.text)
    return bool(_NAME.fullmatch(token.text))
