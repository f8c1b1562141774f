"""The compounds of a tag file as elements, from sound XML or from damaged."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lxml import etree

from inv_builder.sources.base import Document
from inv_builder.sources.markup import parse_xml

_PIECE = 2**14  # characters
_END = "</compound>"
_COMPOUND = re.compile(r"(?=<compound\s)")
_END_OF_ENTRY = re.compile(r"</(?:member|docanchor|base|filename)>(?:\s*<anchor>[^<]*</anchor>)?")
_UNCLOSED_MEMBER = re.compile(r"<member\s(?:(?!</member>|<member\s).)*(?=<member\s|\Z)", re.DOTALL)


class MalformedError(Exception):
    """Its argument is the line of the first fault."""


def compounds(text: str, start: int, end: int) -> Iterator[etree._Element]:
    """Those, and any loose members, between the root's opening tag at ``start`` and its closing tag at ``end``.

    The prologue is left out, so no entity can be declared and the encoding is not in doubt. The text is parsed in
    pieces, which bounds the memory and is faster than parsing by events.
    """
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_blank_text=True, collect_ids=False)
    cuts = [start]
    while (found := text.find(_END, cuts[-1] + _PIECE, end)) > 0:
        cuts.append(found + len(_END))
    for first, last in pairwise([*cuts, end]):
        piece = text[first:last] + "</tagfile>"
        if first != start:
            piece = "<tagfile>" + piece
        try:
            root = etree.fromstring(piece.encode(errors="replace"), parser)
        except etree.XMLSyntaxError as error:
            raise MalformedError(text.count("\n", 0, first) + (error.lineno or 1)) from None
        yield from root.iterchildren("compound", "member")


def salvaged_compounds(document: Document) -> Iterator[etree._Element]:
    """Each is read on its own, so that a fault in one cannot reach the next."""
    for piece in _COMPOUND.split(document.text)[1:]:
        entries = _UNCLOSED_MEMBER.sub("", _complete_part(piece))  # one would swallow those after it
        if entries and (compound := parse_xml(entries + _END, document.name)) is not None:
            yield compound


def _complete_part(compound: str) -> str:
    end = compound.find(_END)
    if end < 0:
        end = max((entry.end() for entry in _END_OF_ENTRY.finditer(compound)), default=0)
    return compound[:end]
