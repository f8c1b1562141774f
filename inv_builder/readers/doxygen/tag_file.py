"""Tag files, as Doxygen, qdoc and cppreference write them."""

import html
import posixpath
import re
from collections.abc import Iterable

from lxml import etree

from inv_builder.model import RECORDS, SCOPES, Kind, Path, Symbol
from inv_builder.names import is_operator, split_call, split_name
from inv_builder.readers.base import Context, Document, Reader
from inv_builder.readers.doxygen import tag_xml
from inv_builder.report import Report

COMPOUND_KINDS = {
    **dict.fromkeys(["class", "interface", "protocol", "category", "exception", "service", "singleton"], Kind.CLASS),
    **dict.fromkeys(["namespace", "package"], Kind.NAMESPACE),
    **dict.fromkeys(["page", "example"], Kind.PAGE),
    **{kind.value: kind for kind in (Kind.STRUCT, Kind.UNION, Kind.CONCEPT, Kind.ENUM)},
    **{kind.value: kind for kind in (Kind.FILE, Kind.GROUP, Kind.MODULE)},
    "dir": Kind.DIRECTORY,
}
MEMBER_KINDS = {
    **dict.fromkeys(["function", "signal", "slot", "dcop", "prototype"], Kind.FUNCTION),
    **dict.fromkeys(["variable", "property", "event"], Kind.VARIABLE),
    **dict.fromkeys(["enumeration", "enum"], Kind.ENUM),
    "enumvalue": Kind.ENUMERATOR,
    "typedef": Kind.TYPEDEF,
    "define": Kind.MACRO,
    "friend": Kind.FRIEND,
}

_CALLABLE = {Kind.FUNCTION, Kind.FRIEND}
_START = re.compile(r"<tagfile[\s>/]|<compound kind=")
_PAGE_EXTENSION = re.compile(r"<(?:anchorfile|filename)>[^<]*(\.(?:[sx]?html?|php))<")
_HAS_EXTENSION = re.compile(r"\.(?:[sx]?html?|php)(?:#|$)")
_CALL = re.compile(r"""\((?:[^=<(\[]*,)?\s*(?:-?\.?\d|["'])""")  # a literal where a parameter should be


class _TagFile:
    def __init__(self, document: Document, report: Report, is_cut: bool = False) -> None:
        extension = _PAGE_EXTENSION.search(document.text)
        self._extension = extension[1] if extension else ""  # cppreference's addresses have none
        self._report = report
        self._is_cut = is_cut
        self._symbols: list[Symbol] = []
        self._listed_classes: dict[int, list[Path]] = {}  # by the position of the compound that lists them
        self._addresses: dict[str, str] = {}

    def _address(self, page: str | None, anchor: str | None = None) -> str:
        if not page:
            return ""
        whole = self._addresses.get(page)
        if whole is None:
            whole = page.strip()
            whole = self._addresses[page] = whole if _HAS_EXTENSION.search(whole) else whole + self._extension
        return f"{whole}#{anchor}" if anchor else whole

    def read(self, compounds: Iterable[etree._Element]) -> list[Symbol]:
        for compound in compounds:
            self._add(compound)
        return self._linked_up()

    def _add(self, compound: etree._Element) -> None:
        kind = COMPOUND_KINDS.get(compound.get("kind", ""))
        fields = {
            child.tag: child.text for child in compound.iterchildren("name", "filename", "path", "anchor", "title")
        }
        name = (fields.get("name") or "").strip()
        if kind is None or not name:
            self._report.skip("a compound of an unknown kind, or with no name")
            return
        name = name.removesuffix("-p") if compound.get("kind") == "protocol" else name  # Doxygen's own mark
        page = fields.get("filename")
        is_scope = kind in SCOPES or kind in (Kind.ENUM, Kind.CONCEPT)
        path = split_name(name) if is_scope else (name,)
        if kind is Kind.FILE:
            path = tuple(filter(None, posixpath.join(fields.get("path") or "", name).split("/")))
        members: list[Symbol] = []
        for member in compound.iterchildren("member"):
            self._add_member(member, path if is_scope else None, page, members)
        if self._is_cut and not is_scope and (kind is not Kind.FILE or compound.find("namespace") is not None):
            members = []  # the namespace that would tell their scope may have been cut off
        if kind not in RECORDS:
            self._listed_classes[len(self._symbols)] = [
                split_name(e.text or "") for e in compound.iterchildren("class")
            ]
        self._symbols.append(
            Symbol(
                path,
                kind,
                self._address(page, fields.get("anchor")),
                title=html.unescape(fields.get("title") or ""),
                bases=tuple(base.text for base in compound.iterchildren("base") if base.text),
                members=() if is_scope else tuple(member.address for member in members),
            )
        )
        self._symbols += members
        for anchor in compound.iter("docanchor"):
            if anchor.text:
                address = self._address(anchor.get("file", page), anchor.text)
                self._symbols.append(
                    Symbol((anchor.text,), Kind.SECTION, address, title=html.unescape(anchor.get("title", "")))
                )

    def _add_member(self, member: etree._Element, scope: Path | None, page: str | None, members: list[Symbol]) -> None:
        fields = {child.tag: child.text for child in member}
        written, name = member.get("kind", ""), fields.get("name")
        kind = MEMBER_KINDS.get(written)
        if kind is None or not name:
            self._report.skip("a member of an unknown kind, or with no name")
            return
        parameters, language = None, ""
        if kind in _CALLABLE:
            parameters = fields.get("arglist")
            if "(" in name:  # cppreference tells two pages of one name apart as in "move (utility)"
                name, remark = split_call(name)
                parameters = remark or parameters
            if written == "friend":
                kind = Kind.FRIEND_FUNCTION if parameters else Kind.FRIEND_CLASS
            elif scope is None and parameters and _CALL.match(parameters):
                self._report.skip("a call in an example, recorded as a function")
                return
            elif (returned := fields.get("type", "?")) in (None, "def") and looks_like_python(returned or "", name):
                language = "py"
        if name.isidentifier():
            path = (*scope, name) if scope else (name,)
        else:  # a friend's name may have a scope of its own
            path = (*scope, split_name(name.strip())[-1]) if scope else split_name(name.strip())
        address = self._address(fields.get("anchorfile") or page, fields.get("anchor"))
        members.append(Symbol(path, kind, address, parameters, scope is None, language))
        if "enumvalue" in fields:
            for value in member.iterchildren("enumvalue"):
                address = self._address(value.get("file", page), value.get("anchor"))
                members.append(Symbol((*path, value.text or ""), Kind.SCOPED_ENUMERATOR, address, None, scope is None))

    def _linked_up(self) -> list[Symbol]:
        """Add what only all compounds together can tell."""
        symbols = self._symbols
        scopes = {symbol.path: symbol for symbol in symbols if symbol.kind in SCOPES}
        inner: dict[Path, list[Path]] = {}
        for path, symbol in scopes.items():
            if symbol.kind is Kind.NAMESPACE:
                inner.setdefault(path[:-1], []).append(path)
        files = [
            symbols[position].path[:-1] for position in self._listed_classes if symbols[position].kind is Kind.FILE
        ]
        build_folders = len(posixpath.commonprefix(files))
        for position, classes in self._listed_classes.items():
            compound = symbols[position]
            if compound.kind in (Kind.FILE, Kind.GROUP):
                members = (*compound.members, *(scopes[path].address for path in classes if path in scopes))
                path = compound.path[build_folders:] if compound.kind is Kind.FILE else compound.path
                symbols[position] = compound._replace(path=path, members=members)
            elif compound.kind is Kind.NAMESPACE:
                # A namespace lists the classes of its inline namespaces as if they were its own.
                for name in (path[-1] for path in classes if path not in scopes):
                    homes = [home for home in inner.get(compound.path, ()) if (*home, name) in scopes]
                    symbols += [Symbol(homes[0], Kind.INLINE, "")] if len(homes) == 1 else []
        return symbols


def looks_like_python(return_type: str, name: str) -> bool:
    """In C and C++ only constructors, destructors, operators and macro calls lack a return type."""
    return return_type == "def" or (
        not return_type and name.islower() and name.isidentifier() and not is_operator(name)
    )


def read(document: Document, context: Context) -> list[Symbol]:
    text = document.text
    start = _START.search(text)
    end = text.rfind("</tagfile>")
    if start and re.match(r"<tagfile[^<>]*/>", text[start.start() : start.start() + 200]):
        return []  # qdoc writes one for each manual
    if start and end > 0:
        first_try = Report()  # dropped if the file has to be read again
        try:
            symbols = _TagFile(document, first_try).read(tag_xml.compounds(text, start.start(), end))
        except tag_xml.MalformedError as line:
            context.report.warn(
                f"{document.name}: malformed XML near line {line}, so only its complete entries were kept. "
                "Generate the file again."
            )
        else:
            context.report.absorb(first_try)
            return symbols
    else:
        context.report.cut(document.name)
    return _TagFile(document, context.report, is_cut=end < 0).read(tag_xml.salvaged_compounds(document))


READER = Reader("Doxygen tag file", lambda text: _START.search(text, 0, 2**16), read)
