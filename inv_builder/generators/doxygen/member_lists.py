"""The pages that list members by letter: ``functions*``, ``namespacemembers*`` and ``globals*``."""

import re
from collections.abc import Iterator

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import Kind, Path
from inv_builder.core.report import Report
from inv_builder.generators.doxygen import anchors, links, page_names, page_tree
from inv_builder.generators.doxygen.reader import Context, Mention, Reader
from inv_builder.sources import html
from inv_builder.sources.base import Document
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
_START_OF_CONTENT = re.compile(r'class="?contents')
_LINKS = html.Attributes("descendant::a/@href")


def read(document: Document, context: Context) -> Iterator[Mention]:
    family, _, rest = page_names.stem_of(document.path).partition("_")
    listed = SUFFIXES.get(rest.partition("_")[0])
    for text, item in _items(document, context.report):
        kind = listed or Kind.MEMBER
        if text.endswith("()") and text != "operator()":
            text = text.removesuffix("()")
            kind = listed or Kind.FUNCTION
        name = split_name(text)[-1]
        for link in links.links_in(item, document.path):
            if link.address is None:
                context.report.skip(links.OTHER_SITE)
                continue
            scope: Path = ()
            if family != "globals" and not page_names.is_file_name(link.text):
                scope = links.scope_named(link, context)
            yield Mention((*scope, name), anchors.enumerator_kind(name, anchor_of(link.address)) or kind, link.address)


def _items(document: Document, report: Report) -> Iterator[tuple[str, html.Element]]:
    """Each item is a name, a colon, and a link for each scope that has a member of that name."""
    tree = page_tree.parse(document, report)
    for item in tree.root.iter("li"):
        text = " ".join((item.text or "").split())
        if not text.endswith(":") or not len(item) or not links.is_link(item[0]):
            continue
        if tree.is_cut and page_tree.is_last(item):
            continue
        yield text.removesuffix(":").rstrip(), item


def menu_links(document: Document) -> list[str]:
    """The links above the list, which may lead to its other letters."""
    head, *_ = _START_OF_CONTENT.split(document.text, maxsplit=1)
    return _LINKS(html.parse(head))


def is_overwritten(document: Document) -> bool:
    """With IGNORE_PREFIX, Doxygen 1.9.4 takes several characters for a letter, and writes all such to one file."""
    return bool(_LONG_LETTER.search(document.text))


def _recognises(text: str) -> bool:
    if "<li>" not in text:
        return False
    return any("#" in item[0].get("href", "") for _, item in _items(Document(text, "", ""), Report()))


READER = Reader("Doxygen member lists", _recognises, read)
