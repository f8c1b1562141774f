"""Tag files, as Doxygen, qdoc and cppreference write them."""

import html
import posixpath
import re
from collections.abc import Iterator

from lxml import etree

from inv_builder.model import SCOPES, Kind, Path, Symbol
from inv_builder.names import is_operator, split_call, split_name
from inv_builder.readers.base import Context, Document, Reader
from inv_builder.readers.markup import parse_xml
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
_PIECE = 2**15
_START = re.compile(r"<tagfile[\s>/]|<compound kind=")
_PAGE_EXTENSION = re.compile(r"<(?:anchorfile|filename)>[^<]*(\.(?:[sx]?html?|php))<")
_HAS_EXTENSION = re.compile(r"\.(?:[sx]?html?|php)(?:#|$)")
_CALL = re.compile(r"""\((?:[^=<(\[]*,)?\s*(?:-?\.?\d|["'])""")  # a literal where a parameter should be
_ENDS_OF_ENTRIES = ("</member>", "</docanchor>", "</base>", "</filename>")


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

    def add(self, compound: etree._Element) -> None:
        kind = COMPOUND_KINDS.get(compound.get("kind", ""))
        name = (compound.findtext("name") or "").strip()
        if kind is None or not name:
            self._report.skip("a compound of an unknown kind, or with no name")
            return
        name = name.removesuffix("-p") if compound.get("kind") == "protocol" else name  # Doxygen's own mark
        page = compound.findtext("filename")
        is_scope = kind in SCOPES or kind in (Kind.ENUM, Kind.CONCEPT)
        path = split_name(name) if is_scope else (name,)
        if kind is Kind.FILE:
            path = tuple(filter(None, posixpath.join(compound.findtext("path") or "", name).split("/")))
        members: list[Symbol] = []
        for member in compound.iterchildren("member"):
            self._add_member(member, path if is_scope else None, page, members)
        if self._is_cut and not is_scope and (kind is not Kind.FILE or compound.find("namespace") is not None):
            members = []  # the namespace that would tell their scope may have been cut off
        self._listed_classes[len(self._symbols)] = [split_name(e.text or "") for e in compound.iterchildren("class")]
        self._symbols.append(
            Symbol(
                path,
                kind,
                self._address(page, compound.findtext("anchor")),
                title=html.unescape(compound.findtext("title") or ""),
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
            elif looks_like_python(fields.get("type", "?") or "", name):
                language = "py"
        path = (name,) if name.isidentifier() else split_name(name.strip())
        if scope is not None:
            path = scope + path[-1:]  # a friend's name may have a scope of its own
        address = self._address(fields.get("anchorfile") or page, fields.get("anchor"))
        members.append(Symbol(path, kind, address, parameters, scope is None, language))
        if "enumvalue" in fields:
            for value in member.iterchildren("enumvalue"):
                address = self._address(value.get("file", page), value.get("anchor"))
                members.append(Symbol((*path, value.text or ""), Kind.SCOPED_ENUMERATOR, address, None, scope is None))

    def symbols(self) -> list[Symbol]:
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
        tags = _TagFile(document, first_try)
        # The prologue is left out, so no entity can be declared and the text's encoding is not in doubt.
        body = range(start.start(), end + len("</tagfile>"))
        try:
            for compound in _compounds(text, body):
                tags.add(compound)
        except etree.XMLSyntaxError as error:
            line = text.count("\n", 0, start.start()) + (error.lineno or 1)
            context.report.warn(
                f"{document.name}: malformed XML near line {line}, so only its complete entries were kept. "
                "Generate the file again."
            )
        else:
            context.report.skipped.update(first_try.skipped)
            return tags.symbols()
    else:
        context.report.cut(document.name)
    return _salvage(document, context.report, is_cut=end < 0)


def _compounds(text: str, body: range) -> Iterator[etree._Element]:
    """Only one piece of the text is a tree at any time."""
    parser = etree.XMLPullParser(
        ["end"], tag="compound", resolve_entities=False, no_network=True, remove_blank_text=True, collect_ids=False
    )
    for start in body[::_PIECE]:
        parser.feed(text[start : min(start + _PIECE, body.stop)].encode(errors="replace"))
        for _, compound in parser.read_events():
            assert isinstance(compound, etree._Element)
            yield compound
            compound.clear()
    parser.close()


def _salvage(document: Document, report: Report, is_cut: bool) -> list[Symbol]:
    """Read each compound on its own, so that a fault in one cannot reach the next."""
    tags = _TagFile(document, report, is_cut)
    for piece in re.split(r"(?=<compound\s)", document.text)[1:]:
        end = piece.find("</compound>")
        if end < 0:
            end = max(piece.rfind(mark) + len(mark) if mark in piece else 0 for mark in _ENDS_OF_ENTRIES)
            end += len(anchor[0]) if (anchor := re.match(r"\s*<anchor>[^<]*</anchor>", piece[end:])) else 0
        # A member that is never closed would swallow those after it.
        whole = re.sub(r"<member\s(?:(?!</member>|<member\s).)*(?=<member\s|\Z)", "", piece[:end], flags=re.DOTALL)
        if (compound := parse_xml(whole + "</compound>", document.name)) is not None and end:
            tags.add(compound)
    return tags.symbols()


READER = Reader("Doxygen tag file", lambda text: _START.search(text, 0, 2**16), read)
