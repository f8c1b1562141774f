"""Doxygen's XML output: ``index.xml``, and beside it a file for each compound that tells what has HTML."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from inv_builder.model import FUNCTIONS, LABELS, SCOPES, Kind, Symbol
from inv_builder.names import split_name
from inv_builder.readers.base import Context, Document, Project, Reader
from inv_builder.readers.doxygen import pages
from inv_builder.readers.doxygen.tag_file import COMPOUND_KINDS, MEMBER_KINDS
from inv_builder.readers.markup import parse_xml, unescape
from inv_builder.sources.base import Source

NO_HTML = "private or undocumented, so it has no HTML"

_ENTRY = re.compile(r'<(compound|member) refid="([^"]*)" kind="([^"]*)">\s*<name>([^<]*)</name>')
_OPTION = re.compile(r"<option\s+id='(\w+)'[^>]*><value>(?:<!\[CDATA\[)?(.*?)(?:\]\]>)?</value>")


class _Entry(NamedTuple):
    refid: str
    compound: str  # the refid of the compound that lists it
    symbol: Symbol


def _entries(document: Document, context: Context, extension: str) -> Iterator[_Entry]:
    if "</doxygenindex>" not in document.text:
        context.report.cut(document.name)
    compound, scope = "", None
    for element, refid, kind_name, name in _ENTRY.findall(document.text):
        name = unescape(name)
        if element == "compound":
            kind = COMPOUND_KINDS.get(kind_name, Kind.DIRECTORY)
            address = ("index" if refid == "indexpage" else refid) + extension
            compound, scope = refid, split_name(name) if kind in SCOPES or kind in (Kind.ENUM, Kind.CONCEPT) else None
            decoded = pages.decode_compound(address) if kind is Kind.FILE else None
            if not (kind is Kind.FILE and name.endswith(".md")):
                yield _Entry(refid, refid, Symbol(scope or (decoded.path if decoded else (name,)), kind, address))
        elif kind_name in MEMBER_KINDS:
            page, _, anchor = refid.rpartition("_1")
            path = split_name(name) if scope is None else scope + split_name(name)[-1:]
            kind = pages.enumerator_kind(path[-1], anchor) or MEMBER_KINDS[kind_name]
            yield _Entry(refid, compound, Symbol(path, kind, f"{page}{extension}#{anchor}", unscoped=scope is None))


def read(document: Document, context: Context) -> Iterator[Symbol]:
    context.report.note(
        "index.xml also lists things that have no HTML; give its whole folder, or the site and --verify"
    )
    return (entry.symbol for entry in _entries(document, context, ".html"))


def _options(source: Source) -> dict[str, str]:
    """The Doxyfile, which Doxygen 1.9.2 and later write beside the index."""
    return dict(_OPTION.findall(source.text("Doxyfile.xml") or ""))


def project_of(source: Source) -> Project:
    options = _options(source)
    return Project(*(options.get(key, "").strip('"') for key in ("PROJECT_NAME", "PROJECT_NUMBER")))


def read_folder(source: Source, index: Document, context: Context) -> Iterator[Symbol]:
    options = _options(source)
    entries = list(_entries(index, context, options.get("HTML_FILE_EXTENSION", ".html")))
    files = list(dict.fromkeys(f"{entry.compound}.xml" for entry in entries if pages.own_address(entry.compound, "")))
    source.prefetch(files)
    details: dict[str, Symbol | None] = {}
    for path in files:
        text = source.text(path)
        if text is not None and (root := parse_xml(text, source.name(path))) is not None:
            details.update(_details(root, options))
    if not details:
        yield from read(index, context)
        return
    for refid, _, symbol in entries:
        # A member has no HTML if the page that it would be on has none.
        detail = details.get(refid, symbol) if details.get(pages.stem_of(symbol.address), symbol) else None
        if detail is None:
            context.report.skip(NO_HTML)
            continue
        kind = symbol.kind
        if kind is Kind.FRIEND:
            kind = Kind.FRIEND_FUNCTION if detail.parameters else Kind.FRIEND_CLASS
        parameters = detail.parameters if kind in FUNCTIONS else None
        yield symbol._replace(
            kind=kind, parameters=parameters, bases=detail.bases, title=detail.title, language=detail.language
        )


def _details(root: etree._Element, options: dict[str, str]) -> Iterator[tuple[str, Symbol | None]]:
    """What each id's own element adds, or None if it has no HTML."""
    for compound in root.iter("compounddef"):
        language = "py" if compound.get("language") == "Python" else ""
        is_label = COMPOUND_KINDS.get(compound.get("kind", "")) in LABELS - {Kind.FILE}
        is_namespace = compound.get("kind") == "namespace"  # one that has documented content gets a page
        for element in compound.iter("compounddef", "memberdef", "enumvalue"):
            is_hidden = element.get("prot") == "private" and element.get("kind") != "friend"
            is_hidden &= options.get("EXTRACT_PRIVATE") != "YES"
            if element.get("static") == "yes" and compound.get("kind") in ("file", "namespace"):
                is_hidden |= options.get("EXTRACT_STATIC") != "YES"
            texts = element.iterchildren("briefdescription", "detaileddescription")
            is_documented = options.get("EXTRACT_ALL") == "YES" or any(len(text) for text in texts)
            is_documented |= element is compound and (is_label or (is_namespace and language == "py"))
            detail = Symbol(
                (),
                Kind.MEMBER,
                "",
                element.findtext("argsstring"),
                language=language,
                title=element.findtext("title") or "",
                bases=tuple(base.text for base in element.iterchildren("basecompoundref") if base.text),
            )
            yield element.get("id", ""), detail if is_documented and not is_hidden else None


READER = Reader("Doxygen XML", re.compile(r"<doxygenindex[\s>]").search, read)
