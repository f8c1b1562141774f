"""``searchdata.xml``, written for an external search engine."""

import re
from collections.abc import Iterator

from inv_builder.addresses import anchor_of
from inv_builder.model import FUNCTIONS, LABELS, Kind, Symbol
from inv_builder.names import is_operator, split_name
from inv_builder.readers.base import Context, Document, Reader
from inv_builder.readers.doxygen import pages
from inv_builder.readers.doxygen.tag_file import COMPOUND_KINDS, MEMBER_KINDS
from inv_builder.readers.markup import unescape

_DOC = re.compile(r"<doc>(.*?)</doc>", re.DOTALL)
_FIELD = re.compile(r'<field name="(type|name|args|url)">([^<]*)</field>')


def read(document: Document, context: Context) -> Iterator[Symbol]:
    if "</add>" not in document.text:
        context.report.cut(document.name)
    for record in _DOC.findall(document.text):
        fields = {key: unescape(value) for key, value in _FIELD.findall(record)}
        kind = MEMBER_KINDS.get(fields.get("type", "")) or COMPOUND_KINDS.get(fields.get("type", ""))
        name, address = fields.get("name"), pages.own_address(fields.get("url", ""), "")
        if kind is None or not name or not address:
            continue  # source listings, mostly
        if kind is Kind.FILE:
            decoded = pages.decode_compound(address)
            yield decoded if decoded and decoded.kind is kind else Symbol(tuple(name.split("/")), kind, address)
        elif kind in LABELS:
            yield pages.label(kind, address, name)
        else:
            path, parameters = split_name(name, dots=True), fields.get("args")
            if "::" in path[-1] and kind is Kind.FUNCTION and not is_operator(path[-1]) and "()" in (parameters or ""):
                context.report.skip("a conversion operator whose name the index cuts")
                continue
            if kind is Kind.FRIEND:
                kind = Kind.FRIEND_FUNCTION if parameters else Kind.FRIEND_CLASS
            kind = pages.enumerator_kind(path[-1], anchor_of(address)) or kind
            yield Symbol(path, kind, address, parameters if kind in FUNCTIONS else None)


READER = Reader("Doxygen searchdata.xml", re.compile(r'<doc>[^<]*<field name="').search, read)
