"""Reading the elements of a tag file. Each ``<compound>`` can be read without the others."""

import html
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lxml import etree
from msgspec.structs import replace

from inv_builder.core.model import RECORDS, Kind, NamePath
from inv_builder.generators.doxygen.model import declarations, page_names
from inv_builder.generators.doxygen.model.mentions import (
    COMPOUND_KINDS,
    MEMBER_KINDS,
    QUALIFIED,
    Mention,
    kind_of_friend,
)
from inv_builder.spelling.names import split_call, split_name
from inv_builder.spelling.parameters import template_header

_HAS_EXTENSION = re.compile(r"\.(?:[sx]?html?|php)(?:#|$)")
_LITERAL_ARGUMENT = re.compile(r"""\((?:[^=<(\[,]*+,)*?\s*+(?:-?\.?\d|["'])""")  # (x, 0.5) or ("dots")

_Children = defaultdict[str, list[etree._Element]]  # by their tags


class TaggedCompound(NamedTuple):
    """What one ``<compound>`` element says."""

    mention: Mention | None  # None for a member that belongs to no compound, in a file written by hand
    contents: list[Mention]  # its members, and then its sections
    classes: list[NamePath]  # the names of those that a file, a group or a namespace lists


class TaggedPart(NamedTuple):
    """What some of a tag file's elements say."""

    compounds: list[TaggedCompound]
    skipped: Counter[str]  # by the cause


def read_elements(elements: Iterable[etree._Element], extension: str, is_cut: bool = False) -> TaggedPart:
    """Read compounds and loose members. ``extension`` is that of the site's pages, and ``is_cut`` is about the file."""
    reader = _ElementReader(extension, is_cut)
    compounds = list(filter(None, map(reader.read, elements)))
    return TaggedPart(compounds, reader.skipped)


class _ElementReader:
    def __init__(self, extension: str, is_cut: bool) -> None:
        self._extension = extension
        self._is_cut = is_cut
        self._pages: dict[str, str] = {}  # with their extensions, by how the file writes them
        self.skipped: Counter[str] = Counter()

    def read(self, element: etree._Element) -> TaggedCompound | None:
        if element.tag == "member":
            return TaggedCompound(None, self._members([element], None, ""), [])
        children: _Children = defaultdict(list)
        for child in element:
            children[child.tag].append(child)
        compound = self._compound(element.get("kind", ""), children)
        if compound is None:
            self.skipped["a <compound> element of an unknown kind, or with no name"] += 1
            return None
        page = _text(children, "filename")
        if compound.kind is Kind.CPP_MODULE and _is_page_of_file(page):
            self.skipped["a C++ module, for which the tag file names a file's page"] += 1
            return None

        if compound.kind in QUALIFIED:
            members = self._members(children["member"], compound.path, page)
        elif self._is_cut and (compound.kind is not Kind.FILE or children["namespace"]):
            members = []  # the namespace that would tell their scope may have been cut off
        else:
            members = self._members(children["member"], None, page)
            compound = replace(compound, members=tuple(member.address for member in members))
        classes = []
        if compound.kind not in RECORDS:
            classes = [split_name(listed.text or "") for listed in children["class"]]
        return TaggedCompound(compound, [*members, *self._sections(element, page)], classes)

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

    def _compound(self, written_kind: str, children: _Children) -> Mention | None:
        kind = COMPOUND_KINDS.get(written_kind)
        name = (_text(children, "name") or _text(children, "id")).strip()
        if kind is None or not name:
            return None
        if kind is Kind.PAGE and page_names.stem_of(_text(children, "filename")).startswith("group__"):
            kind = Kind.SECTION  # a page in a group is a part of the group's page, as a requirement is of their list
        anchor = name if kind is Kind.SECTION else _text(children, "anchor")
        path: NamePath = (name,)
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
                title = html.unescape(anchor.get("title", ""))
                yield Mention((anchor.text,), Kind.SECTION, address, title=title)

    def _members(self, elements: list[etree._Element], scope: NamePath | None, page: str) -> list[Mention]:
        """Read a compound's members. ``scope`` is None for a file or a group."""
        members = []
        for element in elements:
            fields = {child.tag: child.text for child in element}
            kind = MEMBER_KINDS.get(element.get("kind", ""))
            name = fields.get("name")
            if kind is None or not name:
                self.skipped["a member of an unknown kind, or with no name"] += 1
                continue
            address = self._address(fields.get("anchorfile") or page, fields.get("anchor"))
            parameters = fields.get("arglist")
            if "(" in name and kind in (Kind.FUNCTION, Kind.FRIEND):
                name, remark = split_call(name)  # cppreference tells two pages of one name apart as in "move (utility)"
                parameters = remark or parameters
            path = _member_path(name, scope)
            unscoped = scope is None
            type_ = fields.get("type") or ""
            if kind is Kind.FUNCTION:
                if unscoped and parameters and _LITERAL_ARGUMENT.match(parameters):
                    self.skipped["a call in an example, recorded as a function"] += 1
                    continue
                language = declarations.language_of_function(type_, name) if "type" in fields else ""
                members.append(Mention(path, kind, address, parameters, unscoped, language, type=type_))
            elif kind is Kind.FRIEND:
                members.append(_friend(name, scope, address, parameters))
            else:
                rest = parameters or ""
                target = type_ + rest if kind is Kind.TYPEDEF else ""
                member = Mention(path, kind, address, unscoped=unscoped, target=target, type=type_, suffix=rest)
                members.append(member)
                if "enumvalue" in fields:
                    members += self._scoped_enumerators(element, member, page)
        return members

    def _scoped_enumerators(self, element: etree._Element, enum: Mention, page: str) -> Iterator[Mention]:
        for value in element.iterchildren("enumvalue"):
            address = self._address(value.get("file", page), value.get("anchor"))
            path = (*enum.path, value.text or "")
            yield Mention(path, Kind.SCOPED_ENUMERATOR, address, unscoped=enum.unscoped)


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


def _member_path(name: str, scope: NamePath | None) -> NamePath:
    written = (name,) if name.isidentifier() else split_name(name.strip())
    if scope:
        return scope + written[-1:]  # a friend's name may have a scope of its own
    return written


def _friend(name: str, scope: NamePath | None, address: str, parameters: str | None) -> Mention:
    kind = kind_of_friend(parameters)
    outside: NamePath = ()
    if scope and kind is Kind.FRIEND_FUNCTION:
        outside = _member_path(name, None)
    path = _member_path(name, scope)
    return Mention(path, kind, address, parameters, unscoped=scope is None, outside=outside)
