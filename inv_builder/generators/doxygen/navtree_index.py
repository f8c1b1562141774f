"""``navtreeindex0.js``: addresses with no names, so only what a page's own name spells can be had."""

import re
from collections.abc import Iterator

from inv_builder.core.addresses import page_of
from inv_builder.generators.doxygen import links, page_names
from inv_builder.generators.doxygen.reader import Context, Mention, Reader
from inv_builder.sources.base import Document

_ENTRY = re.compile(r'"([^"\s]+)"\s*:\s*\[[\d,\s]*\]')


def read(document: Document, context: Context) -> Iterator[Mention]:
    context.report.note("a navtreeindex file names no members, only pages; give the whole site to get them")
    if not re.search(r"\}\s*;", document.text):
        context.report.cut(document.name)
    for link in dict.fromkeys(map(page_of, _ENTRY.findall(document.text))):
        address = links.own_address(link, "")
        if address and (compound := page_names.decode_compound(address)):
            yield compound


READER = Reader("Doxygen navtreeindex", re.compile(r"NAVTREEINDEX\d*\s*=[\s+|]*\{").search, read)
