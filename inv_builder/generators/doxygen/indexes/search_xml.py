"""``searchdata.xml``, written for an external search engine."""

import re
from collections.abc import Iterator

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import FUNCTIONS, LABELS, Kind
from inv_builder.formats.text import unescape
from inv_builder.generators.doxygen.model import anchors, links, page_names
from inv_builder.generators.doxygen.model.mentions import (
    COMPOUND_KINDS,
    MEMBER_KINDS,
    IndexContext,
    IndexReader,
    Mention,
    kind_of_friend,
)
from inv_builder.sources.base import Document
from inv_builder.spelling.names import is_operator, split_name

ROOT = "add"

_START = re.compile(r'<doc>[^<]*<field name="')
_RECORD = re.compile(r"<doc>(?P<fields>[^<]*+(?:<(?!/?doc>)[^<]*+)*)</doc>")
_FIELD = re.compile(r'<field name="(?P<key>type|name|args|url)">(?P<value>[^<]*)</field>')
_KINDS = COMPOUND_KINDS | MEMBER_KINDS


def read(document: Document, context: IndexContext) -> Iterator[Mention]:
    """Yield what each complete record says."""
    if f"</{ROOT}>" not in document.text:
        context.report.cut(document.name)
    for record in _RECORD.findall(document.text):
        fields = {key: unescape(value) for key, value in _FIELD.findall(record)}
        kind = _KINDS.get(fields.get("type", ""))
        name = fields.get("name")
        address = links.own_address(fields.get("url", ""), "")
        if kind is None or not name or not address:
            continue  # source listings, mostly
        if kind is Kind.FILE:
            yield _file(name, address)
        elif kind in LABELS:
            yield page_names.label(kind, address, name)
        elif _is_cut_conversion(name, kind, fields.get("args", "")):
            context.report.skip("a conversion operator whose name the index cuts")
        else:
            yield _declaration(name, kind, address, fields.get("args"))


def _file(name: str, address: str) -> Mention:
    decoded = page_names.decode_compound(address)
    if decoded and decoded.kind is Kind.FILE:
        return decoded
    return Mention(tuple(name.split("/")), Kind.FILE, address)


def _is_cut_conversion(full_name: str, kind: Kind, parameters: str) -> bool:
    name = split_name(full_name, dots=True)[-1]
    return kind is Kind.FUNCTION and "::" in name and not is_operator(name) and "()" in parameters


def _declaration(name: str, kind: Kind, address: str, parameters: str | None) -> Mention:
    path = split_name(name, dots=True)
    if kind is Kind.FRIEND:
        kind = kind_of_friend(parameters)
    kind = anchors.enumerator_kind(path[-1], anchor_of(address)) or kind
    if kind in FUNCTIONS:
        return Mention(path, kind, address, parameters)
    return Mention(path, kind, address)


READER = IndexReader("Doxygen searchdata.xml", _START.search, read)
