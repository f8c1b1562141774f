"""Pages of typedoc-theme-oxide, which looks like rustdoc, and has anchors of its own: ``#property.debug``."""

from collections.abc import Iterator

from inv_builder.core.model import Kind, NamePath
from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.typedoc.model import kinds
from inv_builder.generators.typedoc.model.page import PROJECT_PAGES, Content, PageEntry, links_in
from inv_builder.generators.typedoc.model.signatures import ShownType, type_in

_MEMBER_LINKS = html.Elements("//nav[contains(@class, 'sidebar')]//li/a[starts-with(@href, '#')]")
_LISTED = html.Elements("//dl[contains(@class, 'item-table')]//dt/a")
_CRUMBS = html.Elements("div[contains(@class, 'rustdoc-breadcrumbs')]/a")
_DECLARATIONS = html.Elements("pre[contains(@class, 'item-decl')]/code")


def read(root: Element, file: str) -> Content | None:
    """Return what a page documents, or None if it is not in this theme."""
    body = root.find(".//section[@id='main-content']")
    if body is None or root.find(".//oxide-search-results") is None:
        return None
    listed = _LISTED(root)
    links = links_in(listed)
    if file in PROJECT_PAGES:
        return Content((), None, ShownType(), list(_re_exports(listed)), links)
    top = html.first_of_class(body, "div", "main-heading")
    heading = None if top is None else top.find("h1")
    if top is None or heading is None:
        return Content(_path_of_document(root), Kind.PAGE, ShownType(), [], links)

    kind = kinds.kind_in_title(heading.text or "")
    names = _CRUMBS(top) + heading.findall("span")[:1]
    path = tuple(map(html.text_of, names))
    declarations = _DECLARATIONS(body)
    type_ = type_in(declarations[0]) if declarations else ShownType()
    if kind in (Kind.MODULE, Kind.NAMESPACE):
        entries = _re_exports(listed)
    else:
        entries = _members(root, body)
    return Content(path, kind, type_, list(entries), links)


def _path_of_document(root: Element) -> NamePath:
    """Return a document's name from a title like ``Child in Guide - project``."""
    title, _, _ = root.findtext(".//title", "").rpartition(" - ")
    name, _, parent = title.partition(" in ")
    return (parent, name) if parent else (name,)


def _re_exports(listed: list[Element]) -> Iterator[PageEntry]:
    """Yield the re-exports. The theme shows neither their targets nor an anchor."""
    for link in listed:
        if link.get("href", "").startswith("#"):
            yield PageEntry((html.text_of(link),), Kind.RE_EXPORT, "")


def _members(root: Element, body: Element) -> Iterator[PageEntry]:
    """Yield the members. Those that differ only in case or in being static share an anchor, which is the first's."""
    unclaimed: dict[str, list[Element]] = {}
    for element in body.iterfind(".//*[@id]"):
        unclaimed.setdefault(html.anchor_name(element), []).append(element)
    taken = set()
    for link in _MEMBER_LINKS(root):
        anchor = link.get("href", "").removeprefix("#")
        word = anchor.partition(".")[0]
        kind = kinds.kind_in_class(word)
        if kind is None or not unclaimed.get(anchor):
            continue
        entry = PageEntry((html.text_of(link),), kind, "" if anchor in taken else anchor)
        taken.add(anchor)
        yield _with_signature(entry, unclaimed[anchor].pop(0), word)


def _with_signature(entry: PageEntry, signature: Element, word: str) -> PageEntry:
    """Add what a member's signature says: its type, and for a property whether it is static."""
    if word == "accessor":
        return entry._replace(type=type_in(signature))
    if word != "property":
        return entry
    keywords = html.first_of_class(signature, "span", "tsd-signature-keyword")
    is_static = keywords is not None and "static" in html.text_of(keywords).split()
    return entry._replace(is_static=is_static, type=type_in(signature))
