"""A class's list of all members: ``classFoo-members.html``."""

import re
from collections.abc import Iterator

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import Kind
from inv_builder.generators.doxygen import anchors, links
from inv_builder.generators.doxygen.reader import Context, Mention, Reader
from inv_builder.sources.base import Document
from inv_builder.sources.markup import plain
from inv_builder.spelling.names import split_name

_ROW = re.compile(
    r'<tr[^>]*>\s*<td[^>]*>(<a [^>]*#.*?)</td>\s*<td[^>]*>(<a .*?)</td>\s*<td(?: class="entry")?>(.*?)</td>\s*</tr>'
)


def read(document: Document, context: Context, owner: str = "") -> Iterator[Mention]:
    """Every member, or only those of the class whose page is ``owner``: most rows are inherited."""
    links.check_whole(document, context)
    for first, second, labels in _rows_naming(document.text, owner) if owner else _ROW.findall(document.text):
        link, owner_link = links.first_link(first, document.path), links.first_link(second, document.path)
        if not link or not owner_link or (owner and owner_link.address != owner):
            continue
        if link.address is None:
            context.report.skip(links.OTHER_SITE)
            continue
        name, rest = split_name(link.text, dots=True)[-1], plain(first[link.end :])
        kind = anchors.enumerator_kind(name, anchor_of(link.address)) or _kind(rest, labels)
        parameters = rest if rest.startswith("(") else None
        yield Mention((*links.scope_named(owner_link, context), name), kind, link.address, parameters)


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
