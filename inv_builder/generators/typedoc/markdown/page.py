"""Reading one page. Only the page that lists it can tell whether it belongs to the API, and under what name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.core.model import Kind
from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.typedoc.markdown import members
from inv_builder.generators.typedoc.markdown.sections import Section, sections_of
from inv_builder.generators.typedoc.model import kinds
from inv_builder.generators.typedoc.model.page import Entry
from inv_builder.generators.typedoc.model.signatures import Link, Type, type_in

# The plugin's folder for each kind, which is also the heading above its list.
FOLDERS = {
    "classes": Kind.CLASS,
    "interfaces": Kind.CLASS,
    "enumerations": Kind.ENUM,
    "functions": Kind.FUNCTION,
    "variables": Kind.VARIABLE,
    "type-aliases": Kind.TYPEDEF,
}
GROUPS = {"modules": Kind.MODULE, "packages": Kind.MODULE, "namespaces": Kind.NAMESPACE}  # by their heading

_RE_EXPORT = re.compile(r"(?:Renames and re|Re)-exports ")
_ITEMS = html.Elements("self::ul/li | self::table//tr/td[1]")
_LINKS = html.Attributes("//a/@href")
_PUBLIC_URL = html.Attributes("//link[@rel='canonical']/@href | //meta[@property='og:url']/@content")
_ASSETS = html.Attributes("//link/@href")


class Listed(NamedTuple):
    link: Link
    group: str  # the heading above it, in lower case


class MarkdownPage(NamedTuple):
    title: str
    kind: Kind | None  # as the title states it
    is_declaration: bool
    type: Type
    entries: list[Entry]
    listed: list[Listed]
    links: list[str]  # all of them, menus included
    public_url: str
    assets: list[str]


def read(root: Element) -> MarkdownPage:
    sections = sections_of(root) or [Section(1, "", "")]
    top = sections[0]
    signature = members.signature_of(top)
    word, colon, _ = top.title.partition(": ")
    kind = kinds.kind_in_title(word.lower().removeprefix("abstract ")) if colon else None
    entries = [*members.members_in(sections, signature), *_re_exports(sections)]
    has_source = any(html.text_of(block).startswith("Defined in") for block in top.blocks[:2])
    is_declaration = bool(kind or has_source or entries or signature is not None)
    return MarkdownPage(
        title=top.title,
        kind=kind,
        is_declaration=is_declaration,
        type=Type() if signature is None else type_in(signature),
        entries=entries,
        listed=list(_listed(sections)),
        links=_LINKS(root),
        public_url="".join(_PUBLIC_URL(root)[:1]),
        assets=_ASSETS(root),
    )


def _re_exports(sections: list[Section]) -> Iterator[Entry]:
    for section in sections[1:]:
        for block in section.blocks[:1]:
            if block.tag == "p" and _RE_EXPORT.match(html.text_of(block)):
                targets = [Link(link.get("href", ""), html.text_of(link)) for link in block.iter("a")]
                yield Entry((section.title,), Kind.RE_EXPORT, section.anchor, target=targets[-1] if targets else None)


def _listed(sections: list[Section]) -> Iterator[Listed]:
    """Yield the items that start with a link, from lists and from the first column of tables."""
    group = ""
    for section in sections[1:]:
        if section.level == 2:
            group = section.title.lower()
        for item in (item for block in section.blocks for item in _ITEMS(block)):
            link = item.find(".//a[@href]")
            if link is not None and html.text_of(item).startswith(name := html.text_of(link)) and name:
                yield Listed(Link(link.get("href", ""), name), group)
