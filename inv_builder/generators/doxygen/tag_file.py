"""Tag files, as Doxygen, qdoc and cppreference write them."""

import html
import posixpath
import re
from collections.abc import Iterable, Iterator

from lxml import etree

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import MEMBERS, RECORDS, SCOPES, Kind, Path, of_kind
from inv_builder.core.report import Report
from inv_builder.generators.doxygen import anchors, entries, tag_xml
from inv_builder.generators.doxygen.kinds import COMPOUND_KINDS, MEMBER_KINDS, QUALIFIED, kind_of_friend
from inv_builder.generators.doxygen.languages import looks_like_python
from inv_builder.generators.doxygen.reader import Context, Mention, Reader
from inv_builder.sources.base import Document
from inv_builder.spelling.names import split_call, split_name

ROOT = "tagfile"

_START = re.compile(r"<tagfile[\s>/]|<compound kind=")
_VERSION = re.compile(r"<tagfile doxygen_version=")
_EMPTY = re.compile(r"<tagfile[^<>]{0,200}/>")  # qdoc writes one for each manual
_PAGE_EXTENSION = re.compile(r"<(?:anchorfile|filename)>[^<]*(?P<extension>\.(?:[sx]?html?|php))<")
_HAS_EXTENSION = re.compile(r"\.(?:[sx]?html?|php)(?:#|$)")
_LITERAL_ARGUMENT = re.compile(r"""\((?:[^=<(\[]*,)?\s*(?:-?\.?\d|["'])""")  # (x, 0.5) or ("dots")

_Fields = dict[str, str | None]  # the text of an element's children, by their tags


class _TagFile:
    def __init__(self, document: Document, report: Report, is_cut: bool = False) -> None:
        self._extension = ""  # cppreference's addresses have none
        if example := _PAGE_EXTENSION.search(document.text):
            self._extension = example["extension"]
        self._report = report
        self._is_cut = is_cut
        self._mentions: list[Mention] = []
        self._listed_classes: dict[int, list[Path]] = {}  # by the position of the compound that lists them
        self._pages: dict[str, str] = {}

    def read(self, elements: Iterable[etree._Element]) -> list[Mention]:
        for element in elements:
            if element.tag == "member":  # one that belongs to no compound, in a file written by hand
                self._mentions += self._members([element], None, None)
            else:
                self._add(element)
        scopes = {scope.path: scope for scope in of_kind(self._mentions, *SCOPES)}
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
        """Old files leave it off some of their pages."""
        if _HAS_EXTENSION.search(page):
            return page
        return page + self._extension

    def _add(self, element: etree._Element) -> None:
        compound = self._compound(element)
        if compound is None:
            self._report.skip("a <compound> element of an unknown kind, or with no name")
            return
        page = element.findtext("filename")
        if compound.kind in QUALIFIED:
            members = list(self._members(element.iterchildren("member"), compound.path, page))
        elif self._is_cut and (compound.kind is not Kind.FILE or element.find("namespace") is not None):
            members = []  # the namespace that would tell their scope may have been cut off
        else:
            members = list(self._members(element.iterchildren("member"), None, page))
            compound = compound._replace(members=tuple(member.address for member in members))
        if compound.kind not in RECORDS:
            classes = [split_name(listed.text or "") for listed in element.iterchildren("class")]
            self._listed_classes[len(self._mentions)] = classes
        self._mentions.append(compound)
        self._mentions += members
        self._mentions += self._sections(element, page)

    def _compound(self, element: etree._Element) -> Mention | None:
        own_fields = element.iterchildren("name", "filename", "path", "anchor", "title")
        fields = {child.tag: child.text for child in own_fields}
        kind = COMPOUND_KINDS.get(element.get("kind", ""))
        name = (fields.get("name") or "").strip()
        if kind is None or not name:
            return None
        if element.get("kind") == "protocol":
            name = name.removesuffix("-p")  # Doxygen's own mark
        path: Path = (name,)
        if kind in QUALIFIED:
            path = split_name(name)
        elif kind is Kind.FILE:
            file = posixpath.join(fields.get("path") or "", name)
            path = tuple(filter(None, file.split("/")))
        return Mention(
            path,
            kind,
            self._address(fields.get("filename"), fields.get("anchor")),
            title=html.unescape(fields.get("title") or ""),
            bases=tuple(base.text for base in element.iterchildren("base") if base.text),
            template=tuple(map(_name_of_parameter, element.iterchildren("templarg"))),
        )

    def _sections(self, compound: etree._Element, page: str | None) -> Iterator[Mention]:
        for anchor in compound.iter("docanchor"):
            if anchor.text:
                address = self._address(anchor.get("file", page), anchor.text)
                yield Mention((anchor.text,), Kind.SECTION, address, title=html.unescape(anchor.get("title", "")))

    def _members(self, elements: Iterable[etree._Element], scope: Path | None, page: str | None) -> Iterator[Mention]:
        """``scope`` is None for a file or a group."""
        for element in elements:
            fields = {child.tag: child.text for child in element}
            member = self._member(element.get("kind", ""), fields, scope, page)
            if member is None:
                continue
            yield member
            if "enumvalue" in fields:
                yield from self._scoped_enumerators(element, member, page)

    def _member(self, written_kind: str, fields: _Fields, scope: Path | None, page: str | None) -> Mention | None:
        kind = MEMBER_KINDS.get(written_kind)
        name = fields.get("name")
        if kind is None or not name:
            self._report.skip("a member of an unknown kind, or with no name")
            return None
        address = self._address(fields.get("anchorfile") or page, fields.get("anchor"))
        unscoped = scope is None
        if kind is Kind.TYPEDEF:
            target = (fields.get("type") or "") + (fields.get("arglist") or "")
            return Mention(_member_path(name, scope), kind, address, None, unscoped, target=target)
        if kind is not Kind.FUNCTION and kind is not Kind.FRIEND:
            return Mention(_member_path(name, scope), kind, address, None, unscoped)

        name, remark = split_call(name)  # cppreference tells two pages of one name apart as in "move (utility)"
        parameters = remark or fields.get("arglist")
        language = ""
        if kind is Kind.FRIEND:
            kind = kind_of_friend(parameters)
        elif unscoped and _LITERAL_ARGUMENT.match(parameters or ""):
            self._report.skip("a call in an example, recorded as a function")
            return None
        elif "type" in fields and looks_like_python(fields["type"] or "", name):
            language = "py"
        outside = _member_path(name, None) if scope and kind is Kind.FRIEND_FUNCTION else ()
        return Mention(_member_path(name, scope), kind, address, parameters, unscoped, language, outside=outside)

    def _scoped_enumerators(self, element: etree._Element, enum: Mention, page: str | None) -> Iterator[Mention]:
        for value in element.iterchildren("enumvalue"):
            address = self._address(value.get("file", page), value.get("anchor"))
            yield Mention((*enum.path, value.text or ""), Kind.SCOPED_ENUMERATOR, address, unscoped=enum.unscoped)

    def _complete_listings(self, scopes: dict[Path, Mention]) -> None:
        """Add the classes that each file and group lists, and take the build's folders off each file."""
        folders = [file.scope for file in of_kind(self._mentions, Kind.FILE)]
        build_depth = len(posixpath.commonprefix(folders))
        for position, classes in self._listed_classes.items():
            compound = self._mentions[position]
            if compound.kind is Kind.FILE:
                compound = compound._replace(path=compound.path[build_depth:])
            if compound.kind in (Kind.FILE, Kind.GROUP):
                addresses = tuple(scopes[path].address for path in classes if path in scopes)
                self._mentions[position] = compound._replace(members=compound.members + addresses)

    def _inline_namespaces(self, scopes: dict[Path, Mention]) -> Iterator[Mention]:
        """A namespace lists the classes of its inline namespaces as if they were its own."""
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


def _name_of_parameter(template_argument: etree._Element) -> str:
    return "".join(entries.template_parameters(template_argument.text or "")[-1:])


def _member_path(name: str, scope: Path | None) -> Path:
    written: Path = (name,)
    if not name.isidentifier():
        written = split_name(name.strip())
    if scope:
        return (*scope, written[-1])  # a friend's name may have a scope of its own
    return written


def read(document: Document, context: Context) -> list[Mention]:
    start = _START.search(document.text)
    end = document.text.rfind("</tagfile>")
    if start and _EMPTY.match(document.text, start.start()):
        return []
    if not start or end < 0:
        context.report.cut(document.name)
        return _TagFile(document, context.report, is_cut=end < 0).read(tag_xml.salvaged_compounds(document))
    first_try = Report()  # dropped if the file has to be read again
    try:
        mentions = _TagFile(document, first_try).read(tag_xml.compounds(document.text, start.start(), end))
    except tag_xml.MalformedError as line:
        context.report.warn(
            f"{document.name}: malformed XML near line {line}, so only its complete entries were kept. "
            "Generate the file again."
        )
        return _TagFile(document, context.report).read(tag_xml.salvaged_compounds(document))
    context.report.absorb(first_try)
    return mentions


def is_from_doxygen(document: Document, mentions: list[Mention]) -> bool:
    """Other tools make no hashes for anchors."""
    if _VERSION.search(document.text, 0, 2**16):
        return True
    return any(anchors.is_member(anchor_of(member.address)) for member in of_kind(mentions, *MEMBERS))


READER = Reader("Doxygen tag file", lambda text: _START.search(text, 0, 2**16), read)
