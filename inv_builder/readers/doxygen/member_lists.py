"""The pages that list members by letter: ``functions*``, ``namespacemembers*`` and ``globals*``."""

import re
from collections.abc import Iterator

from inv_builder.addresses import anchor_of
from inv_builder.model import Kind, Symbol
from inv_builder.names import split_name
from inv_builder.readers.base import Context, Document, Reader
from inv_builder.readers.doxygen import pages
from inv_builder.readers.markup import plain

SUFFIXES = {
    "func": Kind.FUNCTION,
    "vars": Kind.VARIABLE,
    "type": Kind.TYPEDEF,
    "enum": Kind.ENUM,
    "eval": Kind.ENUMERATOR,
    "rela": Kind.FRIEND,
    "prop": Kind.VARIABLE,
    "evnt": Kind.VARIABLE,
    "defs": Kind.MACRO,
}

_LONG_LETTER = re.compile(r"</a>- \w{2,} -</h3>")
_ITEM = re.compile(r"<li>([^<]*?)(?:&#160;|&nbsp;|\s)*:(?:&#160;|&nbsp;|\s)*(<a\b.*?)(?=</?li|\Z)", re.DOTALL)


def read(document: Document, context: Context) -> Iterator[Symbol]:
    pages.check_whole(document, context)
    family, _, rest = pages.stem_of(document.path).partition("_")
    listed = SUFFIXES.get(rest.partition("_")[0])
    for text, markup in _ITEM.findall(document.text):
        name = plain(text)
        is_call = name.endswith("()") and name != "operator()"
        name = split_name(name[:-2] if is_call else name)[-1]
        for link in pages.links_in(markup, document.path):
            if link.address is None:
                context.report.skip(pages.OTHER_SITE)
                continue
            kind = pages.enumerator_kind(name, anchor_of(link.address)) or listed
            is_global = family == "globals" or pages.is_file_name(link.text)
            scope = () if is_global else pages.scope_named(link, context)
            yield Symbol((*scope, name), kind or (Kind.FUNCTION if is_call else Kind.MEMBER), link.address)


def is_overwritten(document: Document) -> bool:
    """With IGNORE_PREFIX, Doxygen 1.9.4 takes several characters for a letter, and writes all such to one file."""
    return bool(_LONG_LETTER.search(document.text))


def _recognises(text: str) -> bool:
    return any('class="el"' in item[2] and "#" in item[2] for item in _ITEM.finditer(text))


READER = Reader("Doxygen member lists", _recognises, read)
