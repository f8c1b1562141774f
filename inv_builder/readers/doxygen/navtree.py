"""The side bar's tree: ``navtreedata.js`` and the scripts that it names."""

import json
import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from inv_builder.addresses import anchor_of
from inv_builder.errors import MAX_NESTING, too_deep
from inv_builder.model import MEMBERS, SCOPES, Kind, Path, Symbol
from inv_builder.names import primary_template, split_name
from inv_builder.readers.base import Context, Document, Reader
from inv_builder.readers.doxygen import pages
from inv_builder.readers.markup import unescape

_START = re.compile(r"""\b(?:var|const|let)\s+([\w$]+)\s*=[\s+|]*(?=\[[\s+|]*\[)""")
_TOKEN = re.compile(r""""(?:[^"\\\n]|\\.)*"|[\[\]"]|\bnull\b""")


class Branch(Enum):
    """What the nodes below a point in the tree are. Labels are translated, so addresses tell."""

    PAGES = auto()
    SCOPES = auto()
    HIERARCHY = auto()
    FILES = auto()
    GROUPS = auto()
    LETTERS = auto()


_BRANCHES = {
    **dict.fromkeys(["annotated", "namespaces", "concepts", "packages"], Branch.SCOPES),
    **dict.fromkeys(["modules", "topics"], Branch.GROUPS),
    **dict.fromkeys(["classes", "inherits"], Branch.LETTERS),
    **dict.fromkeys(["pages", "examples"], Branch.PAGES),
    "hierarchy": Branch.HIERARCHY,
    "files": Branch.FILES,
}
_MEMBER_LIST = re.compile(r"(?:functions|namespacemembers|globals|modulemembers)(?:_[a-z]{4})?(?:_.|_0x\w+)?")


class Place(NamedTuple):
    branch: Branch
    parent: Symbol | None = None


class Script(NamedTuple):
    """A part of the tree that lies in another file."""

    path: str
    page: str  # of the node that it hangs from
    place: Place


def walk(document: Document, context: Context, place: Place | None = None) -> Iterator[Symbol | Script]:
    start = _START.search(document.text)
    if start is None:
        if not re.search(r"=\s*\[\s*\]", document.text):
            context.report.cut(document.name)
        return
    nodes = _nodes(document, start.end(), context)
    yield from _walk(nodes, place or _place_of(start[1]), context)


def _nodes(document: Document, start: int, context: Context) -> list[Any]:
    """The array's complete strings and lists, whatever lies between them."""
    stack: list[list[Any]] = [[]]
    for match in _TOKEN.finditer(document.text, start):
        token = match[0]
        if token == "[":
            stack[-1].append([])
            stack.append(stack[-1][-1])
            if len(stack) > MAX_NESTING:
                raise too_deep(document.name)
        elif token == "]":
            stack.pop()
            if len(stack) == 1:
                return list(stack[0][0])
        elif token == '"':
            break
        else:
            stack[-1].append(None if token == "null" else _string(token))
    context.report.cut(document.name)
    return list(stack[0][0])


def _string(token: str) -> str:
    try:
        return str(json.loads(token, strict=False)) if "\\" in token else token[1:-1]
    except ValueError:  # some versions leave a backslash unescaped
        return token[1:-1]


def _place_of(variable: str) -> Place:
    """Where a script on its own belongs: its variable is named after its page."""
    stem = variable.removesuffix("_dup")
    if _MEMBER_LIST.fullmatch(stem):
        return Place(Branch.LETTERS)
    parent = None if stem in _BRANCHES else pages.decode_compound(f"{stem}.html")
    if parent is None:
        return Place(_BRANCHES.get(stem, Branch.PAGES))
    branches = {Kind.FILE: Branch.FILES, Kind.DIRECTORY: Branch.FILES, Kind.GROUP: Branch.GROUPS}
    return Place(branches.get(parent.kind, Branch.SCOPES), parent if parent.kind in SCOPES else None)


def _walk(nodes: list[Any], place: Place, context: Context) -> Iterator[Symbol | Script]:
    for node in nodes:
        if not isinstance(node, list) or len(node) < 2 or not isinstance(node[0], str) or isinstance(node[1], list):
            continue
        text, link, children = unescape(node[0]), node[1] or "", node[2] if len(node) > 2 else None
        address = pages.own_address(link, "") or ""
        stem = pages.stem_of(address)
        if stem in _BRANCHES or _MEMBER_LIST.fullmatch(stem):
            below = Place(_BRANCHES.get(stem, Branch.LETTERS))
        elif place.branch is Branch.LETTERS:
            continue
        else:
            symbol = _symbol(text, address, place, has_list=isinstance(children, list))
            if address and symbol:
                yield symbol
            elif link and not address:
                context.report.skip(pages.OTHER_SITE)
            below = Place(place.branch, symbol)
        if isinstance(children, list):
            yield from _walk(children, below, context)
        elif children and (script := pages.own_address(f"{children}.js", "")):
            yield Script(script, address, below)


def _symbol(text: str, address: str, place: Place, has_list: bool) -> Symbol | None:
    branch, parent = place
    anchor = anchor_of(address)
    stem = anchor or pages.stem_of(address)
    scope: Path = parent.path if parent and (parent.kind in SCOPES or parent.kind in MEMBERS) else ()
    if pages.is_member_anchor(anchor):
        name = split_name(text, dots=True)
        kind = pages.enumerator_kind(name[-1], anchor) or (Kind.ENUM if has_list else Kind.MEMBER)
        if scope:
            return Symbol(scope + name[-1:], kind, address, unscoped=bool(parent and parent.unscoped))
        # With SHORT_NAMES, a class's script on its own does not say whose members these are.
        return None if branch is Branch.PAGES else Symbol(name, kind, address, unscoped=True)

    path = split_name(text, dots=True)
    if "<" not in pages.unescape_name(stem) and pages.is_spelled_out(stem):
        path = primary_template(path)
    prefixed = pages.kind_by_prefix(stem)
    if branch is Branch.HIERARCHY:
        return Symbol(path, prefixed or Kind.RECORD, address, bases=("::".join(parent.path),) if parent else ())
    if branch is Branch.SCOPES and (prefixed or not anchor):
        return Symbol(scope + path[-1:] if scope else path, prefixed or Kind.RECORD, address)
    decoded = None if anchor else pages.decode_compound(address)
    if decoded and decoded.kind not in (Kind.GROUP, Kind.MODULE, Kind.FILE) and decoded.path[-1:] == path[-1:]:
        return decoded
    if branch is Branch.FILES and not anchor:
        folders = parent.path if parent and parent.kind is Kind.DIRECTORY else ()
        if stem.endswith("_source") or (parent and parent.kind is Kind.FILE):
            return None  # a listing, or a class that the class list names better
        return Symbol((*folders, text), Kind.DIRECTORY if prefixed is Kind.DIRECTORY else Kind.FILE, address)
    if branch is Branch.GROUPS and parent and not anchor and not pages.is_spelled_out(stem):
        return None  # a subgroup and a class look alike
    is_group = branch is Branch.GROUPS and pages.is_short_name(stem)
    return pages.label(Kind.GROUP if is_group else Kind.PAGE, address, text)


def read(document: Document, context: Context) -> Iterator[Symbol]:
    for item in walk(document, context):
        if isinstance(item, Symbol):
            yield item
        elif item.place.branch is not Branch.LETTERS:
            context.report.note(
                "this part of the navigation tree names other scripts; give the whole site to read them"
            )


READER = Reader("Doxygen navigation tree", _START.search, read)
