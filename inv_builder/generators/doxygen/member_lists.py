"""The pages that list members by letter: ``functions*``, ``namespacemembers*`` and ``globals*``."""

import re
from collections.abc import Iterator

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import Kind
from inv_builder.generators.doxygen import anchors, links, page_names
from inv_builder.generators.doxygen.reader import Context, Mention, Reader
from inv_builder.sources.base import Document
from inv_builder.sources.markup import plain
from inv_builder.spelling.names import split_name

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


def read(document: Document, context: Context) -> Iterator[Mention]:
    links.check_whole(document, context)
    family, _, rest = page_names.stem_of(document.path).partition("_")
    listed = SUFFIXES.get(rest.partition("_")[0])
    for text, markup in _ITEM.findall(document.text):
        name = plain(text)
        is_call = name.endswith("()") and name != "operator()"
        name = split_name(name[:-2] if is_call else name)[-1]
        for link in links.links_in(markup, document.path):
            if link.address is None:
                context.report.skip(links.OTHER_SITE)
                continue
            kind = anchors.enumerator_kind(name, anchor_of(link.address)) or listed
            is_global = family == "globals" or page_names.is_file_name(link.text)
            scope = () if is_global else links.scope_named(link, context)
            yield Mention((*scope, name), kind or (Kind.FUNCTION if is_call else Kind.MEMBER), link.address)


def is_overwritten(document: Document) -> bool:
    """With IGNORE_PREFIX, Doxygen 1.9.4 takes several characters for a letter, and writes all such to one file."""
    return bool(_LONG_LETTER.search(document.text))


def _recognises(text: str) -> bool:
    return any('class="el"' in item[2] and "#" in item[2] for item in _ITEM.finditer(text))


READER = Reader("Doxygen member lists", _recognises, read)
