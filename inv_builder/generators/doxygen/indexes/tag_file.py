"""Tag files, as Doxygen, qdoc and cppreference write them."""

import html
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from lxml import etree
from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import MEMBERS, RECORDS, SCOPES, Kind, Path, of_kind
from inv_builder.core.report import Report
from inv_builder.formats.xml import parse_xml
from inv_builder.generators.doxygen.model import anchors, declarations, page_names
from inv_builder.generators.doxygen.model.mentions import (
    COMPOUND_KINDS,
    MEMBER_KINDS,
    QUALIFIED,
    Context,
    Mention,
    Reader,
    kind_of_friend,
)
from inv_builder.sources.base import Document
from inv_builder.spelling.names import common_start, split_call, split_name
from inv_builder.spelling.parameters import template_header

ROOT = "tagfile"

_START = re.compile(r"<tagfile[\s>/]|<compound kind=")
_VERSION = re.compile(r"<tagfile doxygen_version=")
_EMPTY = re.compile(r"<tagfile[^<>]{0,200}/>")  # qdoc writes one for each manual
_PAGE_EXTENSION = re.compile(r"<(?:anchorfile|filename)>[^<]*(?P<extension>\.(?:[sx]?html?|php))<")
_HAS_EXTENSION = re.compile(r"\.(?:[sx]?html?|php)(?:#|$)")
_LITERAL_ARGUMENT = re.compile(r"""\((?:[^=<(\[]*,)?\s*+(?:-?\.?\d|["'])""")  # (x, 0.5) or ("dots")

_CALLABLE = {Kind.FUNCTION, Kind.FRIEND}

_Children = defaultdict[str, list[etree._Element]]  # by their tags
_Fields = dict[str, str | None]  # the text of an element's children, by their tags
_PIECE = 2**14  # characters
_END = "</compound>"
_COMPOUND = re.compile(r"(?=<compound\s)")
_END_OF_ENTRY = re.compile(r"</(?:member|docanchor|base|filename)>(?:\s*<anchor>[^<]*</anchor>)?")
_UNCLOSED_MEMBER = re.compile(r"<member\s(?:(?!</member>|<member\s).)*(?=<member\s|\Z)", re.DOTALL)


class _TagFile:
    def __init__(self, document: Document, report: Report, is_cut: bool = False) -> None:
        self._extension = ""  # cppreference's addresses have none
        if example := _PAGE_EXTENSION.search(document.text):
            self._extension = example["extension"]
        self._report = report
        self._is_cut = is_cut
        self._mentions: list[Mention] = []
        self._compounds: list[Mention] = []  # those of the mentions
        self._listed_classes: dict[int, list[Path]] = {}  # by the position of the compound that lists them
        self._pages: dict[str, str] = {}

    def read(self, elements: Iterable[etree._Element]) -> list[Mention]:
        for element in elements:
            if element.tag == "member":  # one that belongs to no compound, in a file written by hand
                self._mentions += self._members([element], None, "")
            else:
                self._add(element)
        scopes = {scope.path: scope for scope in of_kind(self._compounds, *SCOPES)}
        self._complete_listings(scopes)
        return self._mentions + list(self._inline_namespaces(scopes))

    def _address(self, page: str | None, anchor: str | None = None) -> str:
        if not page:
            return ""
        if page not in self._pages:
            self._pages[page] = self._with_extension(page.strip())
        if anchor:
            return f"{self._pages[page]}#{anchor}"
        return self._pages[page]

    def _with_extension(self, page: str) -> str:
        """Return a page with its extension, which old tag files leave off some of their pages."""
        if page.endswith(".html") or _HAS_EXTENSION.search(page):
            return page
        return page + self._extension

    def _add(self, element: etree._Element) -> None:
        children: _Children = defaultdict(list)
        for child in element:
            children[child.tag].append(child)
        compound = self._compound(element.get("kind", ""), children)
        if compound is None:
            self._report.skip("a <compound> element of an unknown kind, or with no name")
            return
        page = _text(children, "filename")
        if compound.kind is Kind.CPP_MODULE and _is_page_of_file(page):
            self._report.skip("a C++ module, for which the tag file names a file's page")
            return
        if compound.kind in QUALIFIED:
            members = self._members(children["member"], compound.path, page)
        elif self._is_cut and (compound.kind is not Kind.FILE or children["namespace"]):
            members = []  # the namespace that would tell their scope may have been cut off
        else:
            members = self._members(children["member"], None, page)
            compound = replace(compound, members=tuple(member.address for member in members))
        if compound.kind not in RECORDS:
            classes = [split_name(listed.text or "") for listed in children["class"]]
            self._listed_classes[len(self._mentions)] = classes
        self._compounds.append(compound)
        self._mentions.append(compound)
        self._mentions += members
        self._mentions += self._sections(element, page)

    def _compound(self, written_kind: str, children: _Children) -> Mention | None:
        kind = COMPOUND_KINDS.get(written_kind)
        name = (_text(children, "name") or _text(children, "id")).strip()
        if kind is None or not name:
            return None
        if kind is Kind.PAGE and page_names.stem_of(_text(children, "filename")).startswith("group__"):
            kind = Kind.SECTION  # a page in a group is a part of the group's page, as a requirement is of their list
        anchor = name if kind is Kind.SECTION else _text(children, "anchor")
        if written_kind == "protocol":
            name = name.removesuffix("-p")  # Doxygen's own mark
        path: Path = (name,)
        if kind in QUALIFIED:
            path = split_name(name, dots=kind in (Kind.STRUCT, Kind.UNION))  # event.key, for the type of a field
        elif kind is Kind.FILE:
            file = posixpath.join(_text(children, "path"), name)
            path = tuple(filter(None, file.split("/")))
        return Mention(
            path,
            kind,
            self._address(_text(children, "filename"), anchor),
            title=html.unescape(_text(children, "title")),
            bases=tuple(base.text for base in children["base"] if base.text),
            template=tuple(map(_name_of_parameter, children["templarg"])),
            header=_header(children["templarg"]) if kind in RECORDS else None,
        )

    def _sections(self, compound: etree._Element, page: str) -> Iterator[Mention]:
        for anchor in compound.iter("docanchor"):
            if anchor.text:
                address = self._address(anchor.get("file", page), anchor.text)
                yield Mention((anchor.text,), Kind.SECTION, address, title=html.unescape(anchor.get("title", "")))

    def _members(self, elements: list[etree._Element], scope: Path | None, page: str) -> list[Mention]:
        """Read a compound's members. ``scope`` is None for a file or a group."""
        members = []
        for element in elements:
            fields = {child.tag: child.text for child in element}
            kind = MEMBER_KINDS.get(element.get("kind", ""))
            name = fields.get("name")
            if kind is None or not name:
                self._report.skip("a member of an unknown kind, or with no name")
                continue
            address = self._address(fields.get("anchorfile") or page, fields.get("anchor"))
            if kind in _CALLABLE:
                if function := self._function(name, kind, address, fields, scope):
                    members.append(function)
                continue
            member = Mention(
                _member_path(name, scope), kind, address, None, scope is None, type=fields.get("type") or ""
            )
            if kind is Kind.TYPEDEF:
                member = replace(member, target=(fields.get("type") or "") + (fields.get("arglist") or ""))
            members.append(member)
            if "enumvalue" in fields:
                members += self._scoped_enumerators(element, member, page)
        return members

    def _function(self, name: str, kind: Kind, address: str, fields: _Fields, scope: Path | None) -> Mention | None:
        parameters = fields.get("arglist")
        if "(" in name:  # cppreference tells two pages of one name apart as in "move (utility)"
            name, remark = split_call(name)
            parameters = remark or parameters
        path = _member_path(name, scope)
        unscoped = scope is None
        if kind is Kind.FRIEND:
            kind = kind_of_friend(parameters)
            outside = _member_path(name, None) if scope and kind is Kind.FRIEND_FUNCTION else ()
            return Mention(path, kind, address, parameters, unscoped, outside=outside)
        if unscoped and _LITERAL_ARGUMENT.match(parameters or ""):
            self._report.skip("a call in an example, recorded as a function")
            return None
        type_ = fields.get("type") or ""
        language = declarations.language_of_function(type_, name) if "type" in fields else ""
        return Mention(path, kind, address, parameters, unscoped, language, type=type_)

    def _scoped_enumerators(self, element: etree._Element, enum: Mention, page: str) -> Iterator[Mention]:
        for value in element.iterchildren("enumvalue"):
            address = self._address(value.get("file", page), value.get("anchor"))
            yield Mention((*enum.path, value.text or ""), Kind.SCOPED_ENUMERATOR, address, unscoped=enum.unscoped)

    def _complete_listings(self, scopes: dict[Path, Mention]) -> None:
        """Add the classes that each file and group lists, and take the build's folders off each file."""
        folders = [file.scope for file in of_kind(self._compounds, Kind.FILE)]
        build_depth = len(common_start(folders))
        for position, classes in self._listed_classes.items():
            compound = self._mentions[position]
            if compound.kind is Kind.FILE:
                compound = replace(compound, path=compound.path[build_depth:])
            if compound.kind in (Kind.FILE, Kind.GROUP):
                addresses = tuple(scopes[path].address for path in classes if path in scopes)
                self._mentions[position] = replace(compound, members=compound.members + addresses)

    def _inline_namespaces(self, scopes: dict[Path, Mention]) -> Iterator[Mention]:
        """Yield the inline namespaces. A namespace gives them away by listing their classes as its own."""
        children: dict[Path, list[Path]] = {}
        for namespace in of_kind(scopes.values(), Kind.NAMESPACE):
            children.setdefault(namespace.scope, []).append(namespace.path)
        for position, classes in self._listed_classes.items():
            compound = self._mentions[position]
            if compound.kind is not Kind.NAMESPACE:
                continue
            for path in classes:
                if path in scopes:
                    continue
                homes = [child for child in children.get(compound.path, ()) if (*child, path[-1]) in scopes]
                if len(homes) == 1:
                    yield Mention(homes[0], Kind.INLINE, "")


def _is_page_of_file(page: str) -> bool:
    decoded = page_names.decode_compound(page)
    return decoded is not None and decoded.kind is Kind.FILE


def _text(children: _Children, tag: str) -> str:
    if tag not in children:
        return ""
    return children[tag][0].text or ""


def _name_of_parameter(template_argument: etree._Element) -> str:
    return "".join(declarations.template_parameters(template_argument.text or "")[-1:])


def _header(template_arguments: list[etree._Element]) -> tuple[str, ...] | None:
    """Return a class's template parameters, or None if the file is so old that it does not name them all."""
    written = [argument.text or "" for argument in template_arguments]
    if not all(" " in parameter or "..." in parameter for parameter in written):
        return None
    return template_header(",".join(written))


def _member_path(name: str, scope: Path | None) -> Path:
    written = (name,) if name.isidentifier() else split_name(name.strip())
    if scope:
        return scope + written[-1:]  # a friend's name may have a scope of its own
    return written


def read(document: Document, context: Context) -> list[Mention]:
    start = _START.search(document.text)
    end = document.text.rfind("</tagfile>")
    if start and _EMPTY.match(document.text, start.start()):
        return []
    if not start or end < 0:
        context.report.cut(document.name)
        return _TagFile(document, context.report, is_cut=end < 0).read(_salvaged_compounds(document))
    first_try = Report()  # dropped if the file has to be read again
    try:
        mentions = _TagFile(document, first_try).read(_sound_compounds(document.text, start.start(), end))
    except _MalformedError as line:
        context.report.warn(
            f"{document.name}: malformed XML near line {line}, so only its complete entries were kept. "
            "Generate the file again."
        )
        return _TagFile(document, context.report).read(_salvaged_compounds(document))
    context.report.absorb(first_try)
    return mentions


def is_from_doxygen(document: Document, mentions: list[Mention]) -> bool:
    """Tell whether Doxygen wrote the file. Other tools state no version, and use no hashes for anchors."""
    if _VERSION.search(document.text, 0, 2**16):
        return True
    return any(anchors.is_member(anchor_of(member.address)) for member in of_kind(mentions, *MEMBERS))


READER = Reader("Doxygen tag file", lambda text: _START.search(text, 0, 2**16), read)


class _MalformedError(Exception):
    """The XML is not well formed. The argument is the line of the first fault."""


def _sound_compounds(text: str, start: int, end: int) -> Iterator[etree._Element]:
    """Yield the compounds and loose members between the root's opening tag at ``start`` and its end at ``end``.

    The prologue is left out, so no entity can be declared and the encoding is not in doubt. The text is parsed in
    pieces, which bounds the memory and is faster than parsing by events.
    """
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_blank_text=True, collect_ids=False)
    cuts = [start]
    while (found := text.find(_END, cuts[-1] + _PIECE, end)) > 0:
        cuts.append(found + len(_END))
    for first, last in pairwise([*cuts, end]):
        piece = text[first:last] + "</tagfile>"
        if first != start:
            piece = "<tagfile>" + piece
        try:
            root = etree.fromstring(piece.encode(errors="replace"), parser)
        except etree.XMLSyntaxError as error:
            raise _MalformedError(text.count("\n", 0, first) + (error.lineno or 1)) from None
        yield from root.iterchildren("compound", "member")


def _salvaged_compounds(document: Document) -> Iterator[etree._Element]:
    """Yield the compounds of a damaged file. Each is parsed alone, so that a fault in one cannot reach the next."""
    for piece in _COMPOUND.split(document.text)[1:]:
        entries = _UNCLOSED_MEMBER.sub("", _complete_part(piece))  # one would swallow those after it
        if entries and (compound := parse_xml(entries + _END, document.name)) is not None:
            yield compound


def _complete_part(compound: str) -> str:
    end = compound.find(_END)
    if end < 0:
        end = max((entry.end() for entry in _END_OF_ENTRY.finditer(compound)), default=0)
    return compound[:end]
