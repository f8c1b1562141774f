"""Pages of the default theme from 0.15 to 0.28, and of the many themes that keep its markup."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.core.addresses import page_of
from inv_builder.core.model import Kind, NamePath
from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.typedoc.model import kinds
from inv_builder.generators.typedoc.model.declarations import TYPED, split_version
from inv_builder.generators.typedoc.model.page import PROJECT_PAGES, Content, PageEntry, links_in, place_of
from inv_builder.generators.typedoc.model.signatures import ShownType, TypeLink, type_in

_STATIC = {"Static", "Statique", "Statisch", "静态", "静的"}
_ACCESSOR = re.compile(r"""\s*+[gs]et\s++[^\s(<?]""")
_KINDS_OF_EXPORTS = {Kind.METHOD: Kind.FUNCTION, Kind.PROPERTY: Kind.VARIABLE}
_FLAGS = {"tsd-flag", "tsd-tag"}

_PANELS = html.Elements("(//section[contains(@class, 'tsd-panel')])[1]")

_LINKS_IN_SUMMARY = html.Attributes(".//span[contains(@class, 'tsd-member-summary-name')][not(span)]//a/@href")
_SIGNATURES_OF_MEMBER = html.Elements(
    "ul[contains(@class, 'tsd-signatures')]/li[contains(@class, 'tsd-signature')]"
    " | ul[contains(@class, 'tsd-signatures')]/li/div[contains(@class, 'tsd-signature')]"
)
FIELD_HEADINGS = html.Elements("div[contains(@class, 'tsd-type-declaration')]/ul/li/h5")


def read(root: Element, file: str) -> Content | None:
    """Return what a page documents, or None if it is not in this theme."""
    title = html.first_of_class(root, "div", "tsd-page-title")
    if title is None and not _PANELS(root):
        return None
    body = root if title is None else title.getparent()
    assert body is not None
    summaries = list(html.of_class(root, "dt", "tsd-member-summary"))
    entries = [*_members(root), *_re_exports(summaries), *_fields(body)]
    listed = _listed(root, summaries)
    if file in PROJECT_PAGES:
        return Content((), None, ShownType(), list(map(_as_export, entries)), listed)

    kind = _kind_in_heading(title) or _kind_by_content(body, bool(summaries), file)
    if kind in (Kind.MODULE, Kind.NAMESPACE):
        entries = list(map(_as_export, entries))
    signature = _child(body, "div", "tsd-signature")
    type_ = ShownType() if signature is None else type_in(signature)
    if path := _breadcrumbs(root, file):
        return Content(path, kind, type_, entries, listed, source=_source(body))
    return Content((_name_in_tab(root),), kind, type_, entries, listed, has_breadcrumbs=False)


def _kind_in_heading(title: Element | None) -> Kind | None:
    heading = None if title is None else title.find(".//h1")
    if heading is None:
        return None
    return kinds.kind_in_title(_read_heading(heading).text)


def _kind_by_content(body: Element, has_summaries: bool, file: str) -> Kind | None:
    if has_summaries:
        return Kind.MODULE  # its readme's heading may stand in place of its own
    if _child(body, "div", "tsd-typography") is not None:
        return Kind.PAGE
    folder, _, _ = file.partition("/")
    return kinds.kind_of_folder(folder)


def _source(body: Element) -> str:
    """Return where the page's subject is declared: the link to that line, or else its file and number."""
    aside = html.first_of_class(body, "aside", "tsd-sources")
    if aside is None:
        return ""
    is_of_member = any(html.has_class(section, "tsd-member") for section in aside.iterancestors("section"))
    item = aside.find(".//li")
    if is_of_member or item is None:
        return ""
    if links := links_in([item]):
        return links[-1]
    return html.text_of(item).rpartition(" ")[2]


def _as_export(entry: PageEntry) -> PageEntry:
    """Correct the kind of a module's own entry. Up to 0.22 it looks like a class's member, but for a CSS class."""
    if len(entry.path) > 1 or entry.kind not in _KINDS_OF_EXPORTS:
        return entry
    return entry._replace(kind=_KINDS_OF_EXPORTS[entry.kind])


def _listed(root: Element, summaries: list[Element]) -> list[str]:
    """Return the links to the pages of what the subject holds."""
    links = []
    for element in root.iter("ul", "div"):
        if "tsd-index-list" in element.get("class", ""):
            links += links_in([element])
    for summary in summaries:
        links += _LINKS_IN_SUMMARY(summary)
    return sorted(set(map(page_of, links)))


def _child(parent: Element, tag: str, class_: str) -> Element | None:
    for child in parent.iterchildren(tag):
        if html.has_class(child, class_):
            return child
    return None


def _breadcrumbs(root: Element, file: str) -> NamePath:
    """Return the name that the breadcrumbs spell, without the project. Some themes have none."""
    crumbs = html.first_of_class(root, "ul", "tsd-breadcrumb")
    if crumbs is None:
        return ()
    names = []
    place = None
    for crumb in crumbs.iter("a"):
        place = place_of(crumb.get("href", ""), file)
        if place not in PROJECT_PAGES:
            names.append(html.text_of(crumb))
    return tuple(names) if place == file else ()


def _name_in_tab(root: Element) -> str:
    """Return the name in a title like ``Kiln | project``."""
    name = root.findtext(".//title", "").partition(" | ")[0]
    return split_version(name.strip()).name


class _Heading(NamedTuple):
    text: str  # without the flags
    flags: set[str]  # such as "Static"


def _read_heading(heading: Element) -> _Heading:
    text = heading.text or ""
    flags = set()
    for child in heading:
        if _FLAGS.isdisjoint(child.get("class", "").split()):
            text += html.text_of(child)
        else:
            flags.add(html.text_of(child))
        text += child.tail or ""
    return _Heading(" ".join(text.split()), flags)


def anchor_in(element: Element) -> str:
    """Return an element's anchor. From 0.28 that is its own id, and before, that of an empty link inside it."""
    if anchor := html.anchor_name(element):
        return anchor
    for link in element.iterchildren("a"):
        if anchor := html.anchor_name(link):
            return anchor
    return ""


def _members(root: Element) -> Iterator[PageEntry]:
    paths: dict[Element | None, NamePath] = {}
    for section in html.of_class(root, "section", "tsd-member"):
        heading = next(section.iterchildren("h3"), None)
        if heading is None:
            continue
        name, flags = _read_heading(heading)
        scope = paths.get(section.getparent(), ())  # up to 0.19 the members of an object lie inside its section
        paths[section] = (*scope, name)
        anchor = anchor_in(heading) or anchor_in(section)
        yield _member(section, paths[section], anchor, _is_static(flags))


def _is_static(flags: set[str]) -> bool | None:
    """Tell whether a member is static. None means an unknown flag, which could say so in another language."""
    if flags & _STATIC:
        return True
    return None if flags else False


def _member(section: Element, path: NamePath, anchor: str, is_static: bool | None) -> PageEntry:
    signature = _child(section, "div", "tsd-signature")
    kind = _stated_kind(section)
    if signature is None:
        calls = _SIGNATURES_OF_MEMBER(section)
        if not calls and ((target := _last_link(section)) or not kind):
            return PageEntry(path, Kind.RE_EXPORT, anchor, target=target)
        if calls and _is_accessor(calls[0]):
            signature = calls[0]
    if kind is None:
        kind = Kind.METHOD if signature is None else Kind.PROPERTY
    if kind in TYPED and signature is not None and _may_have_members(signature):
        return PageEntry(path, kind, anchor, is_static, type=type_in(signature))
    return PageEntry(path, kind, anchor, is_static)


def _may_have_members(signature: Element) -> bool:
    has_link = any(link.get("href") is not None for link in signature.iter("a"))
    return has_link or "{" in html.text_of(signature)


def _stated_kind(section: Element) -> Kind | None:
    """Return the kind that a section's CSS class states, as it does up to 0.23."""
    for name in section.get("class", "").split():
        if name.startswith("tsd-kind-"):
            return kinds.kind_in_class(name.removeprefix("tsd-kind-"))
    return None


def _is_accessor(signature: Element) -> bool:
    """Tell an accessor from a method named ``get``. Only the former has a name after that word."""
    if not html.text_of(signature).startswith(("get", "set")):
        return False
    words = " ".join(map(str, signature.itertext()))
    return bool(_ACCESSOR.match(words))


def _re_exports(summaries: list[Element]) -> Iterator[PageEntry]:
    """Yield the re-exports, written ``Lid → inner.Lid`` from 0.27. Other items start with a link to their page."""
    for summary in summaries:
        line = html.first_of_class(summary, "span", "tsd-member-summary-name")
        name = None if line is None else line.find("span")
        if line is None or name is None:
            continue
        path = (html.text_of(name),)
        yield PageEntry(path, Kind.RE_EXPORT, anchor_in(summary), target=_last_link(line))


def _last_link(element: Element) -> TypeLink | None:
    """Return the last link that has a text. ``inner.Lid`` has one for each part, and an anchor's icon has none."""
    for link in element.iterchildren("a", reversed=True):
        if text := html.text_of(link):
            return TypeLink(link.get("href", ""), text)
    return None


def _fields(body: Element) -> Iterator[PageEntry]:
    """Yield the members of a variable's or an alias's object type, which have anchors from 0.27.5."""
    for heading in FIELD_HEADINGS(body):
        anchor = anchor_in(heading)
        method = _child(heading, "span", "tsd-kind-method")
        field = _child(heading, "span", "tsd-kind-property")
        if anchor and method is not None:
            yield PageEntry((html.text_of(method),), Kind.METHOD, anchor)
        elif anchor and field is not None:
            yield PageEntry((html.text_of(field),), Kind.PROPERTY, anchor, type=type_in(heading))
