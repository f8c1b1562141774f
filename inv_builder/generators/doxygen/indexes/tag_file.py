"""Tag files, as Doxygen, qdoc and cppreference write them. ``tag_elements`` reads their single elements."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from lxml import etree
from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import MEMBERS, SCOPES, Kind, NamePath, grouped, of_kind
from inv_builder.core.report import Report
from inv_builder.formats.xml import parse_xml
from inv_builder.generators.doxygen.indexes.tag_elements import TaggedCompound, TaggedPart, read_elements
from inv_builder.generators.doxygen.model import anchors
from inv_builder.generators.doxygen.model.mentions import IndexContext, IndexReader, Mention
from inv_builder.sources.base import Document
from inv_builder.spelling.names import common_start
from inv_builder.workers import read_on_all_cores

ROOT = "tagfile"

_START = re.compile(r"<tagfile[\s>/]|<compound kind=")
_VERSION = re.compile(r"<tagfile doxygen_version=")
_EMPTY = re.compile(r"<tagfile[^<>]{0,200}/>")  # qdoc writes one for each manual
_PAGE_EXTENSION = re.compile(r"<(?:anchorfile|filename)>[^<]*(?P<extension>\.(?:[sx]?html?|php))<")
_HEAD = 2**16  # characters
_PIECE = 2**14  # characters

_END = "</compound>"
_COMPOUND = re.compile(r"(?=<compound\s)")
_END_OF_ENTRY = re.compile(r"</(?:member|docanchor|base|filename)>(?:\s*<anchor>[^<]*</anchor>)?")
_UNCLOSED_MEMBER = re.compile(r"<member\s(?:(?!</member>|<member\s).)*(?=<member\s|\Z)", re.DOTALL)


def read(document: Document, context: IndexContext) -> list[Mention]:
    """Return all that a tag file says. Of a damaged one, that is its complete entries."""
    text = document.text
    start = _START.search(text)
    end = text.rfind(f"</{ROOT}>")
    if start and _EMPTY.match(text, start.start()):
        return []
    example = _PAGE_EXTENSION.search(text)
    extension = example["extension"] if example else ""  # cppreference's addresses have none

    if not start or end < 0:
        context.report.cut(document.name)
        parts = [read_elements(_salvaged_compounds(document), extension, is_cut=end < 0)]
        return _joined(parts, context.report)
    cuts = _cuts(text, start.start(), end)
    pieces = _pieces(text, cuts)
    try:
        parts = list(read_on_all_cores(partial(_read_piece, extension), pieces, len(cuts) - 1))
    except _MalformedError as error:
        line = text.count("\n", 0, error.start_of_piece) + error.line_in_piece
        context.report.warn(
            f"{document.name}: malformed XML near line {line}, so only its complete entries were kept. "
            "Generate the file again."
        )
        parts = [read_elements(_salvaged_compounds(document), extension)]
    return _joined(parts, context.report)


def is_from_doxygen(document: Document, mentions: list[Mention]) -> bool:
    """Tell whether Doxygen wrote the file. Other tools state no version, and use no hashes for anchors."""
    if _VERSION.search(document.text, 0, _HEAD):
        return True
    members = of_kind(mentions, *MEMBERS)
    return any(anchors.is_member(anchor_of(member.address)) for member in members)


def recognises(text: str) -> bool:
    """Tell whether a text is a tag file, or a part of one."""
    return bool(_START.search(text, 0, _HEAD))


READER = IndexReader("Doxygen tag file", recognises, read)


def _joined(parts: Iterable[TaggedPart], report: Report) -> list[Mention]:
    """Return the mentions of all parts, with what only the whole file tells about them."""
    tagged: list[TaggedCompound] = []
    for part in parts:
        tagged += part.compounds
        report.skipped += part.skipped
    compounds = [each.mention for each in tagged if each.mention]
    scopes = {scope.path: scope for scope in of_kind(compounds, *SCOPES)}
    folders_of_build = common_start([file.scope for file in of_kind(compounds, Kind.FILE)])

    mentions = []
    for compound, contents, classes in tagged:
        if compound and compound.kind is Kind.FILE:
            compound = replace(compound, path=compound.path[len(folders_of_build) :])
        if compound and compound.kind in (Kind.FILE, Kind.GROUP):
            addresses = tuple(scopes[path].address for path in classes if path in scopes)
            compound = replace(compound, members=compound.members + addresses)
        if compound:
            mentions.append(compound)
        mentions += contents
    mentions += _inline_namespaces(tagged, scopes)
    return mentions


def _inline_namespaces(tagged: list[TaggedCompound], scopes: dict[NamePath, Mention]) -> Iterator[Mention]:
    """Yield the inline namespaces. A namespace gives them away by listing their classes as its own."""
    children = grouped(of_kind(scopes.values(), Kind.NAMESPACE), attrgetter("scope"))
    for compound, _, classes in tagged:
        if compound is None or compound.kind is not Kind.NAMESPACE:
            continue
        for path in classes:
            if path in scopes:
                continue
            homes = []
            for child in children.get(compound.path, ()):
                if (*child.path, path[-1]) in scopes:
                    homes.append(child.path)
            if len(homes) == 1:
                yield Mention(homes[0], Kind.INLINE, "")


class _Piece(NamedTuple):
    """Some whole compounds, inside a root element of their own."""

    data: bytes
    start: int  # its position in the file's text


class _MalformedError(Exception):
    """The XML of a piece is not well formed."""

    def __init__(self, start_of_piece: int, line_in_piece: int) -> None:
        self.start_of_piece = start_of_piece
        self.line_in_piece = line_in_piece


def _cuts(text: str, start: int, end: int) -> list[int]:
    """Return where to cut the text between the root's opening tag at ``start`` and its closing tag at ``end``.

    The prologue is left out, so no entity can be declared and the encoding is not in doubt. Parsing in pieces bounds
    the memory, and is faster than parsing by events.
    """
    cuts = [start]
    while (found := text.find(_END, cuts[-1] + _PIECE, end)) > 0:
        cuts.append(found + len(_END))
    return [*cuts, end]


def _pieces(text: str, cuts: list[int]) -> Iterator[_Piece]:
    for start, end in pairwise(cuts):
        opening = "" if start == cuts[0] else f"<{ROOT}>"
        piece = f"{opening}{text[start:end]}</{ROOT}>"
        yield _Piece(piece.encode(errors="replace"), start)


def _read_piece(extension: str, piece: _Piece) -> TaggedPart:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_blank_text=True, collect_ids=False)
    try:
        root = etree.fromstring(piece.data, parser)
    except etree.XMLSyntaxError as error:
        raise _MalformedError(piece.start, error.lineno or 1) from None
    return read_elements(root.iterchildren("compound", "member"), extension)


def _salvaged_compounds(document: Document) -> Iterator[etree._Element]:
    """Yield the compounds of a damaged file. Each is parsed alone, so that a fault in one cannot reach the next."""
    for piece in _COMPOUND.split(document.text)[1:]:
        entries = _UNCLOSED_MEMBER.sub("", _complete_part(piece))  # one would swallow those after it
        if entries and (compound := parse_xml(entries + _END, document.name)) is not None:
            yield compound


def _complete_part(compound: str) -> str:
    """Return a compound's text up to its closing tag, or else up to the end of its last whole entry."""
    end = compound.find(_END)
    if end < 0:
        ends = [entry.end() for entry in _END_OF_ENTRY.finditer(compound)]
        end = max(ends, default=0)
    return compound[:end]
