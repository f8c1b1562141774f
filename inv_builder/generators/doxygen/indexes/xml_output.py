"""Doxygen's XML output: ``index.xml``, and beside it a file for each compound that tells what has HTML."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree
from msgspec.structs import replace

from inv_builder.core.model import FUNCTIONS, LABELS, Kind, Project
from inv_builder.formats.text import unescape
from inv_builder.formats.xml import parse_xml
from inv_builder.generators.doxygen.model import anchors, links, page_names
from inv_builder.generators.doxygen.model.mentions import (
    COMPOUND_KINDS,
    FORTRAN,
    MEMBER_KINDS,
    QUALIFIED,
    IndexContext,
    IndexReader,
    Mention,
    kind_of_friend,
)
from inv_builder.sources.base import Document, Source
from inv_builder.spelling.names import split_name
from inv_builder.spelling.parameters import template_header

ROOT = "doxygenindex"

_START = re.compile(rf"<{ROOT}[\s>]")
_ENTRY = re.compile(
    r'<(?P<element>compound|member) refid="(?P<id>[^"]*)" kind="(?P<kind>[^"]*)">\s*<name>(?P<name>[^<]*)</name>'
)
_SETTING = re.compile(r"<option\s+id='(?P<key>\w+)'[^>]*><value>(?:<!\[CDATA\[)?(?P<value>.*?)(?:\]\]>)?</value>")

_LANGUAGES = {"Python": "py", "Fortran": FORTRAN}

_Settings = dict[str, str]


class _IndexItem(NamedTuple):
    id: str
    compound_id: str  # of the compound that lists it
    mention: Mention


class _Definition(NamedTuple):
    """What a compound's own file adds to an entry."""

    has_html: bool = True
    parameters: str | None = None
    language: str = ""
    title: str = ""
    bases: tuple[str, ...] = ()
    type: str = ""
    header: tuple[str, ...] | None = None


def read(document: Document, context: IndexContext) -> Iterator[Mention]:
    """Yield all that ``index.xml`` lists, whether or not it has HTML."""
    context.report.note(
        "index.xml also lists things that have no HTML; give its whole folder, or the site and --verify"
    )
    return (entry.mention for entry in _entries(document, context, ".html"))


def read_folder(folder: Source, index: Document, context: IndexContext) -> Iterator[Mention]:
    """Yield what the index lists and has HTML, with the details from each compound's own file."""
    settings = _settings(folder)
    entries = list(_entries(index, context, settings.get("HTML_FILE_EXTENSION", ".html")))
    definitions = _read_definitions(folder, entries, settings)
    if not definitions:
        yield from read(index, context)
        return
    for entry in entries:
        own = definitions.get(entry.id, _Definition())
        page = definitions.get(page_names.stem_of(entry.mention.address), _Definition())
        if own.has_html and page.has_html:
            yield _completed(entry.mention, own)
        else:
            context.report.skip("private or undocumented, so it has no HTML")


def project_of(folder: Source) -> Project:
    """Return the project that the Doxyfile beside the index names."""
    settings = _settings(folder)
    name = settings.get("PROJECT_NAME", "")
    version = settings.get("PROJECT_NUMBER", "")
    return Project(name.strip('"'), version.strip('"'))


def _settings(folder: Source) -> _Settings:
    """Return the settings of the Doxyfile, which Doxygen 1.9.2 and later write beside the index."""
    return dict(_SETTING.findall(folder.text("Doxyfile.xml") or ""))


def _entries(document: Document, context: IndexContext, extension: str) -> Iterator[_IndexItem]:
    if f"</{ROOT}>" not in document.text:
        context.report.cut(document.name)
    owner = _IndexItem("", "", Mention((), Kind.DIRECTORY, ""))
    for element, id_, kind, escaped_name in _ENTRY.findall(document.text):
        name = unescape(escaped_name)
        if element == "compound":
            compound = _compound(id_, COMPOUND_KINDS.get(kind, Kind.DIRECTORY), name, extension)
            owner = _IndexItem(id_, id_, compound)
            if not (kind == "file" and name.endswith(".md")):  # its page is listed as well
                yield owner
        elif kind in MEMBER_KINDS:
            member = _member(id_, MEMBER_KINDS[kind], name, owner.mention, extension)
            yield _IndexItem(id_, owner.id, member)


def _compound(id_: str, kind: Kind, name: str, extension: str) -> Mention:
    address = id_ + extension
    if id_ == "indexpage":
        address = "index" + extension
    elif kind is Kind.SECTION:
        address = f"requirements{extension}#{name}"
    if kind in QUALIFIED:
        return Mention(split_name(name), kind, address)
    if kind is Kind.FILE and (decoded := page_names.decode_compound(address)):
        return Mention(decoded.path, kind, address)
    return Mention((name,), kind, address)


def _member(id_: str, kind: Kind, name: str, owner: Mention, extension: str) -> Mention:
    stem, _, anchor = id_.rpartition("_1")
    address = f"{stem}{extension}#{anchor}"
    path = split_name(name)
    kind = anchors.enumerator_kind(path[-1], anchor) or kind
    if owner.kind in QUALIFIED:
        return Mention((*owner.path, path[-1]), kind, address)
    return Mention(path, kind, address, unscoped=True)


def _completed(mention: Mention, definition: _Definition) -> Mention:
    if mention.kind is Kind.FRIEND:
        mention = replace(mention, kind=kind_of_friend(definition.parameters))
    if mention.kind in FUNCTIONS:
        mention = replace(mention, parameters=definition.parameters)
    if mention.kind is Kind.TYPEDEF:
        mention = replace(mention, target=definition.type + (definition.parameters or ""))
    return replace(
        mention,
        bases=definition.bases,
        title=definition.title,
        language=definition.language,
        type=definition.type,
        header=definition.header,
    )


def _read_definitions(folder: Source, entries: list[_IndexItem], settings: _Settings) -> dict[str, _Definition]:
    ids = dict.fromkeys(entry.compound_id for entry in entries)
    definitions = {}
    for document in folder.documents(f"{id_}.xml" for id_ in ids if links.own_address(id_, "")):
        root = parse_xml(document.text, document.name)
        if root is None:
            continue
        for compound in root.iter("compounddef"):
            for element in compound.iter("compounddef", "memberdef", "enumvalue"):
                definitions[element.get("id", "")] = _definition(element, compound, settings)
    return definitions


def _definition(element: etree._Element, compound: etree._Element, settings: _Settings) -> _Definition:
    return _Definition(
        has_html=_is_documented(element, settings) and not _is_hidden(element, compound, settings),
        parameters=element.findtext("argsstring"),
        language=_LANGUAGES.get(compound.get("language", ""), ""),
        title=element.findtext("title") or "",
        bases=tuple(base.text for base in element.iterchildren("basecompoundref") if base.text),
        type=_text_of(element.find("type")),
        header=_header(element) if element is compound else None,
    )


def _text_of(element: etree._Element | None) -> str:
    return "" if element is None else "".join(map(str, element.itertext()))


def _header(compound: etree._Element) -> tuple[str, ...] | None:
    parameters = compound.find("templateparamlist")
    if parameters is None or compound.get("language") != "C++":
        return None
    written = []
    for parameter in parameters:
        declaration = f"{_text_of(parameter.find('type'))} {_text_of(parameter.find('declname'))}"
        default = _text_of(parameter.find("defval"))
        written.append(f"{declaration} = {default}" if default else declaration)
    return template_header(",".join(written))


def _is_hidden(element: etree._Element, compound: etree._Element, settings: _Settings) -> bool:
    is_private = element.get("prot") == "private" and element.get("kind") != "friend"
    if is_private and settings.get("EXTRACT_PRIVATE") != "YES":
        return True
    is_file_static = element.get("static") == "yes" and compound.get("kind") in ("file", "namespace")
    return is_file_static and settings.get("EXTRACT_STATIC") != "YES"


def _is_documented(element: etree._Element, settings: _Settings) -> bool:
    if any(map(len, element.iterchildren("briefdescription", "detaileddescription"))):
        return True
    kind = COMPOUND_KINDS.get(element.get("kind", "")) if element.tag == "compounddef" else None
    if settings.get("EXTRACT_ALL") == "YES":
        return kind is not Kind.NAMESPACE or element.get("id") != "namespacejava_1_1lang"  # which Doxygen makes up
    if kind is Kind.FILE:  # a bare @file leaves no text, but the listing then links to the file's members
        own_ids = f"{element.get('id')}_1"
        ids = [link.get("refid", "") for link in element.iter("codeline", "ref")]
        return any(id_.startswith(own_ids) for id_ in ids)
    if kind is Kind.NAMESPACE:
        return element.get("language") == "Python"  # a module that has documented content gets a page
    return kind in LABELS


READER = IndexReader("Doxygen XML", _START.search, read)
