"""A class's list of all members: ``classFoo-members.html``."""

import re
from collections.abc import Iterator

from inv_builder.addresses import anchor_of
from inv_builder.model import Kind, Symbol
from inv_builder.names import split_name
from inv_builder.readers.base import Context, Document, Reader
from inv_builder.readers.doxygen import pages
from inv_builder.readers.markup import plain

_ROW = re.compile(
    r'<tr[^>]*>\s*<td[^>]*>(<a [^>]*#.*?)</td>\s*<td[^>]*>(<a .*?)</td>\s*<td(?: class="entry")?>(.*?)</td>\s*</tr>'
)


def read(document: Document, context: Context, owner: str = "") -> Iterator[Symbol]:
    """Every member, or only those of the class whose page is ``owner``: most rows are inherited."""
    pages.check_whole(document, context)
    for first, second, labels in _rows_naming(document.text, owner) if owner else _ROW.findall(document.text):
        link, owner_link = pages.first_link(first, document.path), pages.first_link(second, document.path)
        if not link or not owner_link or (owner and owner_link.address != owner):
            continue
        if link.address is None:
            context.report.skip(pages.OTHER_SITE)
            continue
        name, rest = split_name(link.text, dots=True)[-1], plain(first[link.end :])
        kind = pages.enumerator_kind(name, anchor_of(link.address)) or _kind(rest, labels)
        parameters = rest if rest.startswith("(") else None
        yield Symbol((*pages.scope_named(owner_link, context), name), kind, link.address, parameters)


def _rows_naming(text: str, page: str) -> Iterator[tuple[str, ...]]:
    position = 0
    while (position := text.find(f'{page}"', position) + 1) > 0:
        if row := _ROW.match(text, max(text.rfind("<tr", 0, position), 0)):
            position = max(position, row.end())
            yield row.groups()


def _kind(rest: str, labels: str) -> Kind:
    if "friend" in labels:
        # Some versions write nothing after the name of either kind of friend.
        return Kind.FRIEND_FUNCTION if rest.startswith("(") else Kind.FRIEND_CLASS if rest else Kind.FRIEND
    if rest.startswith("("):
        return Kind.FUNCTION
    if rest == "typedef":
        return Kind.TYPEDEF
    return Kind.ENUM if rest[:1].isalpha() else Kind.VARIABLE  # the words "enum name" are translated


READER = Reader("Doxygen members pages", _ROW.search, read)
