"""Reading one page of m.css: its subject, the members in its summaries, and its sections."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import Description, Kind, NamePath, Text
from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.doxygen.model import anchors, declarations, links, member_types, page_names
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.spelling.names import split_name
from inv_builder.spelling.parameters import template_header

_KINDS = {
    "class": Kind.CLASS,
    "struct": Kind.STRUCT,
    "union": Kind.UNION,
    "namespace": Kind.NAMESPACE,
    "concept": Kind.CONCEPT,
    "file": Kind.FILE,
    "directory": Kind.DIRECTORY,
    "module": Kind.GROUP,
    "topic": Kind.GROUP,
}
_COMPOUND_SECTIONS = ("base-classes", "derived-classes", "nested-classes", "nested-concepts", "namespaces", "concepts")
_HEADINGS = ("h2", "h3", "h4", "h5", "h6")
_DOXYGENS_OWN = re.compile(r"_\w+\d{6}")  # an item of the todo list or its like
_DOC = html.is_of("m-doc")
_OWN_LINKS = html.Attributes(
    "descendant::a[contains(@class, 'm-doc') or @class = 'cpf']/@href"  # the latter in #include lines
    f" | descendant::h1//a/@href | descendant::ul[{_DOC}]//a/@href"
)
_LISTED = html.Attributes(f"descendant::ul[{_DOC}]//a[contains(@class, 'm-doc')]/@href")
_LINKS = html.Attributes("descendant::a/@href")
_MEMBERS = html.Elements(f"dl[{_DOC}] | section[{html.is_of('m-doc-details')}]")
_CODE_AROUND = html.Elements(f"ancestor::pre | ancestor::div[{html.is_of('line')}]")
_MENU_LINKS = html.Attributes("//header//a/@href")
_AFTER_NAME = re.compile(r"[\[=]|\) ?\(")  # bounds, a value, or a pointer's parameters
_RETURN_ARROW = re.compile(r" (?:→|->) ")
_ANONYMOUS = "(anonymous)"


class McssPage(NamedTuple):
    """What one page says."""

    subject: Mention
    is_inline: bool
    members: list[Mention]  # with their names as written
    prefixes: dict[str, NamePath]  # by address, the scope with which a member's details declare it
    bases: list[str]  # the page of each, or its name if it has none
    sections: list[Mention]
    anchors: set[str]
    links: set[str]  # to other pages
    listed: set[str]  # those of them that a list of all classes, files or pages has
    entries: set[str]  # the anchors that its summaries account for
    types: dict[str, str]  # of its members, by address, if they are asked for


def read(root: Element, path: str, with_types: bool = False) -> McssPage | None:
    """Read a page, or return None if it has no body."""
    main = root.find(".//main")
    if main is None:
        main = root.find("body")
    if main is None:
        return None
    page_anchors = html.anchors_in(root)
    linked = _pages(_OWN_LINKS(main) + _MENU_LINKS(root), path)
    heading = main.find(".//h1")
    if heading is None:
        heading = html.parse("<h1></h1>")
    labels = map(html.text_of, html.of_class(heading, "span", "m-label"))
    is_inline = "inline" in labels
    sections = list(_sections(main, path))
    members = []
    bases: list[str] = []
    entries = set()
    types = {}
    for section, term in _terms(main):
        if section == "base-classes":
            bases.append(_base(term, path))
        elif section not in _COMPOUND_SECTIONS:
            outside = section in ("friends", "related")
            template = _take_template(term)
            is_explicit = "explicit" in _take_labels(term)
            for member in _members_in(term, section, template, path):
                if with_types:
                    types[member.address] = _type_of(member, term, template, is_explicit)
                members.append(replace(member, outside=member.path) if outside else member)
                entries.add(anchor_of(member.address))
            if section == "friends":  # a friend class gets no row
                entries.update(html.anchors_in(term), map(anchor_of, _LINKS(term)))
    prefixes = dict(_prefixes(main, path))
    listed = _pages(_LISTED(main), path)
    subject = _subject(heading, path)
    return McssPage(
        subject, is_inline, members, prefixes, bases, sections, page_anchors, linked, listed, entries, types
    )


def _pages(targets: list[str], path: str) -> set[str]:
    pages = set()
    for target in set(map(page_of, targets)) - {""}:
        address = links.own_address(target, path)
        if address and _is_worth_reading(address):
            pages.add(address)
    return pages


def _is_worth_reading(address: str) -> bool:
    stem = page_names.stem_of(address)
    return address.endswith((".html", stem)) and not page_names.is_source(stem)


def _subject(heading: Element, path: str) -> Mention:
    """Read the page's subject from a heading like ``geo::Vec<T*, 1> struct``."""
    word = html.first_of_class(heading, "span", "m-thin")
    kind = _KINDS.get("" if word is None else html.text_of(word), Kind.PAGE)
    header = html.first_of_class(heading, "div", "m-doc-template")
    template: tuple[str, ...] = ()
    written_header = ""
    if header is not None:
        template = _template_of(header)
        written_header = html.text_of(header).partition("<")[2].removesuffix(">")
    is_titled = kind in (Kind.PAGE, Kind.GROUP)
    for part in list(heading):
        is_breadcrumb = is_titled and html.has_class(part, "m-breadcrumb")
        if part.tag == "div" or part is word or is_breadcrumb or html.has_class(part, "m-label"):
            html.empty(part)
    name = html.text_of(heading)
    if is_titled:
        return page_names.label(kind, path, name)
    if kind in (Kind.FILE, Kind.DIRECTORY):
        folders_and_name = tuple(filter(None, name.split("/")))
        return Mention(folders_and_name or (name,), kind, path)
    full_name = page_names.without_template_parameters(split_name(name), page_names.stem_of(path))
    return Mention(full_name, kind, path, template=template, header=template_header(written_header))


def _terms(main: Element) -> Iterator[tuple[str, Element]]:
    """Yield each entry of a summary, after the id of its section."""
    for summary in html.of_class(main, "dl", "m-doc"):
        section = next(summary.iterancestors("section"), summary).get("id", "")
        for term in list(summary.iter("dt")):
            yield section, term


def _base(term: Element, path: str) -> str:
    for link in html.of_class(term, "a", "m-doc"):
        if address := links.own_address(link.get("href", ""), path):
            return address
    return "".join(map(html.text_of, term.findall("a")[:1]))


def _prefixes(main: Element, path: str) -> Iterator[tuple[str, NamePath]]:
    for details in html.of_class(main, "section", "m-doc-details"):
        prefix = html.first_of_class(details, "span", "m-doc-details-prefix")
        if prefix is not None and (scope := html.text_of(prefix).removesuffix("::")):
            yield f"{path}#{details.get('id')}", split_name(scope)


def _sections(main: Element, path: str) -> Iterator[Mention]:
    """Yield the author's sections and anchors. The theme's own sections hold a summary or a member's details."""
    for element in main.iter("section", "a"):
        name = html.anchor_name(element)
        if not name or anchors.is_member(name) or _DOXYGENS_OWN.fullmatch(name):
            continue
        if element.tag == "a" and not _CODE_AROUND(element):  # where each line has an anchor
            yield Mention((name,), Kind.SECTION, f"{path}#{name}")
        elif len(element) and element[0].tag in _HEADINGS and not _MEMBERS(element):
            title = html.text_of(element[0])
            yield Mention((name,), Kind.SECTION, f"{path}#{name}", title=title)


def _members_in(term: Element, section: str, template: tuple[str, ...], page: str) -> Iterator[Mention]:
    """Yield the member that a summary's entry declares, and an enum's values. Names lack the scope of the page."""
    head = html.first_of_class(term, "span", "m-doc-wrap-bumper")
    rest = html.first_of_class(term, "span", "m-doc-wrap")
    keyword = html.text_of(term).partition(" ")[0]
    is_enum = keyword == "enum" and head is not None and html.text_of(head).endswith("{")
    link = _name_link(term if head is None else head, is_first=is_enum or keyword in ("using", "#define"))
    member = None if link is None else _mention(link, Kind.VARIABLE, page)
    if link is None or member is None:
        return
    if keyword == "#define":
        yield replace(member, kind=Kind.MACRO)
    elif keyword == "using":
        target = html.text_of(term).partition("=")[2].strip()
        yield replace(member, kind=Kind.TYPEDEF, target=target, template=template)
    elif is_enum:
        yield replace(member, kind=Kind.ENUM)
        yield from _values(term, member, page)
    elif rest is not None and (link.tail or "").lstrip().startswith("("):
        parameters = "(" + _RETURN_ARROW.split(html.text_of(rest))[0]
        kind = Kind.FRIEND_FUNCTION if section == "friends" else Kind.FUNCTION
        yield replace(member, kind=kind, parameters=parameters)
    elif section != "friends":  # else a class
        yield member


def _type_of(member: Mention, term: Element, template: tuple[str, ...], is_explicit: bool) -> str:
    """Return the type in an entry such as ``auto spare() -> Rope`` or ``Rope line``."""
    name = re.search(rf"(?<![\w:]){re.escape(member.name)}(?= ?[(\[=]|$)", html.text_of(term))
    if name is None:
        return ""
    left, rest = name.string[: name.start()], _RETURN_ARROW.sub(" -> ", name.string[name.end() :])
    if member.kind is Kind.FUNCTION and member_types.has_no_result(left):
        return member_types.conversion_type(is_explicit or "explicit" in rest.split(), template)
    return member_types.declared_type(member.kind, left, rest, template)


def _take_labels(term: Element) -> list[str]:
    """Remove the labels, such as "deprecated", from an entry, and return their texts."""
    labels = list(html.of_class(term, "span", "m-label"))
    texts = list(map(html.text_of, labels))
    for label in labels:
        html.empty(label)
    return texts


def _take_template(element: Element) -> tuple[str, ...]:
    """Remove the template's header from an entry, and return the names of its parameters."""
    header = html.first_of_class(element, "div", "m-doc-template")
    if header is None:
        return ()
    parameters = _template_of(header)
    html.empty(header)
    return parameters


def _template_of(header: Element) -> tuple[str, ...]:
    return declarations.template_parameters(html.text_of(header))


def _name_link(head: Element, is_first: bool) -> Element | None:
    """Return the link that holds the declared name. Links to types come before it, except in an enum or an alias."""
    found = None
    for link in head.iter("a"):
        if html.has_class(link, "m-doc-self"):
            return link
        if html.has_class(link, "m-doc"):
            found = link
            if is_first or _AFTER_NAME.search(link.tail or ""):
                break
    return found


def _mention(link: Element, kind: Kind, page: str) -> Mention | None:
    address = links.own_address(link.get("href", ""), page)
    if address is None or not anchors.is_member(anchor_of(address)):
        return None
    name = html.text_of(link)
    if name.endswith(_ANONYMOUS):
        return Mention(("@",), kind, address)
    return Mention(split_name(name), kind, address)


def _values(term: Element, enum: Mention, page: str) -> Iterator[Mention]:
    """Yield an enum's values, and pass over the links in their initialisers."""
    is_scoped = html.text_of(term).startswith(("enum class ", "enum struct "))
    kind = Kind.SCOPED_ENUMERATOR if is_scoped else Kind.ENUMERATOR
    for link in term.iter("a"):
        value = _mention(link, kind, page)
        if value is None or value.address == enum.address:
            name = html.text_of(link)
            if not link.get("href") and name.isidentifier():  # without a comment, it has no anchor
                yield Mention((*enum.scope, name), kind, enum.address, text=Text.BARE)
            continue
        if anchors.enum_hash(anchor_of(value.address)) == anchors.hash_of(enum.address):
            yield replace(value, path=(*enum.scope, value.name))
        elif html.has_class(link, "m-doc-self"):
            yield from _repeated_value(value, enum, is_scoped)


def _repeated_value(value: Mention, enum: Mention, is_scoped: bool) -> Iterator[Mention]:
    """Yield the names of a value of an enum that poxy repeats, as in a derived class. Its anchor hides its enum."""
    value = replace(value, kind=Kind.ENUMERATOR, is_second_name=True)
    if enum.name != "@":
        yield replace(value, path=(enum.name, value.name))
    if not is_scoped:
        yield value


_FIRST_PARAGRAPH = html.Elements("(//h1)[1]/following-sibling::*[self::p or self::section][1][self::p]")
_DETAILED = html.Elements("//section[@id]/div[h3]/*[2][self::p]")
_IN_LIST_OR_TABLE = html.Elements("//dt[@id] | //dt//a[@id] | //td/a[@id]")


def descriptions_in(root: Element) -> Iterator[tuple[str, Description]]:
    """Yield the start of the documentation of the page's subject, and of each member with its anchor."""
    for paragraph in _FIRST_PARAGRAPH(root):
        yield "", Description(html.text_of(paragraph))
    for paragraph in _DETAILED(root):
        section = next(paragraph.iterancestors("section"))
        yield section.get("id", ""), Description(html.text_of(paragraph))
    for mark in _IN_LIST_OR_TABLE(root):
        text = next(mark.iterancestors("dt", "td"), mark).getnext()
        if text is not None and text.tag in ("dd", "td"):
            yield mark.get("id", ""), Description(html.text_of(text))
