"""The compounds of a tag file as elements, from sound XML or from damaged."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lxml import etree

from inv_builder.readers.base import Document
from inv_builder.readers.markup import parse_xml

_PIECE = 2**16  # characters
_END = "</compound>"
_ENDS_OF_ENTRIES = ("</member>", "</docanchor>", "</base>", "</filename>")


class MalformedError(Exception):
    """Its argument is the line of the first fault."""


def compounds(text: str, start: int, end: int) -> Iterator[etree._Element]:
    """Those between the root's opening tag at ``start`` and its closing tag at ``end``.

    The prologue is left out, so no entity can be declared and the encoding is not in doubt. The text is parsed in
    pieces, which bounds the memory and is faster than parsing by events.
    """
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_blank_text=True, collect_ids=False)
    cuts = [start]
    while (found := text.find(_END, cuts[-1] + _PIECE, end)) > 0:
        cuts.append(found + len(_END))
    for first, last in pairwise([*cuts, end]):
        piece = f"{'' if first == start else '<tagfile>'}{text[first:last]}</tagfile>"
        try:
            yield from etree.fromstring(piece.encode(errors="replace"), parser).iterchildren("compound")
        except etree.XMLSyntaxError as error:
            raise MalformedError(text.count("\n", 0, first) + (error.lineno or 1)) from None


def salvaged_compounds(document: Document) -> Iterator[etree._Element]:
    """Each is read on its own, so that a fault in one cannot reach the next."""
    for piece in re.split(r"(?=<compound\s)", document.text)[1:]:
        end = piece.find(_END)
        if end < 0:
            end = max(piece.rfind(mark) + len(mark) if mark in piece else 0 for mark in _ENDS_OF_ENTRIES)
            end += len(anchor[0]) if (anchor := re.match(r"\s*<anchor>[^<]*</anchor>", piece[end:])) else 0
        # A member that is never closed would swallow those after it.
        whole = re.sub(r"<member\s(?:(?!</member>|<member\s).)*(?=<member\s|\Z)", "", piece[:end], flags=re.DOTALL)
        if end and (compound := parse_xml(whole + _END, document.name)) is not None:
            yield compound
