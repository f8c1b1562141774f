"""The blocks below a page's summary, each of which documents one member."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import FRIENDS, FUNCTIONS, Kind, Path
from inv_builder.formats import html
from inv_builder.formats.html import Element, text_of
from inv_builder.generators.doxygen.model import anchors, declarations
from inv_builder.generators.doxygen.model.declarations import Mark, Marks
from inv_builder.generators.doxygen.model.mentions import Mention, kind_of_friend
from inv_builder.spelling.names import declared_name, is_constructor, split_name

_MARKS = {"related": Mark.RELATED, "friend": Mark.FRIEND, "inherited": Mark.INHERITED}  # never translated
_OLD_LABELS = re.compile(r"\s?\[(?P<labels>[a-z, ]++)\]$")  # [inline, static], before 1.8.1
_START_OF_POINTER = re.compile(r"\(\s*[*&](?=[^()]*$)")  # the "(*" of void(* callback
_END_OF_NAME = re.compile(
    r" ?(?: = |\) ?[(\[]|\[(?!struct\]|union\]|class\])| : )"
)  # a value, a pointer's ")(", bounds
_TYPE_OF_POINTER = re.compile(r"\(\*+\) ")  # void(*) callback(int), as a field is declared inside a group's page
_MACRO = re.compile(r"#define (?P<name>[\w$]++)")
_ADDED_BY_DOXYGEN = {"definition", "reference", "dynheader", "dyncontent", "fragment"}
_WORDS_OF_DOXYGEN = re.compile(
    r"(?:Implements|(?:Reimplemented|Implemented) (?:from|in)|References|Referenced by) \S++(?:,| and|$)"
    r"|Definition at line|This is an overloaded member function"
)
PYTHON_TABLE = "python_language"

_PYTHON_NAME_CELLS = html.Elements(f".//table[{html.is_of(PYTHON_TABLE)}]//tr/td[2]")


class DetailBlock(NamedTuple):
    anchor: str
    element: Element
    head: Element  # the cell that holds the declaration, up to any parameters
    declaration: str  # its text

    def marks(self) -> Marks:
        """Return what the block's labels, such as "friend", say about the member."""
        return _marks_for(tuple(self._labels()))

    def _labels(self) -> Iterator[str]:
        for element in self.element[0].iter("span", "code"):
            if element.tag == "code" and (old := _OLD_LABELS.match(text_of(element))):
                yield from old["labels"].split(", ")
            elif "mlabel" in element.get("class", "").split():
                yield element.text or ""

    def has_text(self) -> bool:
        """Tell whether the block says anything but what Doxygen adds by itself, such as a graph or a macro's value."""
        for part in self.element[-1] if len(self.element) > 1 else ():
            is_added = part.tag == "b" or part.get("class", "").partition(" ")[0] in _ADDED_BY_DOXYGEN
            if not is_added and (text := text_of(part)) and not is_from_doxygen(text):
                return True
        return False

    def is_qualified(self, name: str) -> bool:
        """Tell whether the block declares a name with its scope. A type may have that name too, in another scope."""
        head = self.declaration.partition(" = ")[0].partition(" : ")[0]
        return name in head and head.rpartition(name)[0].endswith(("::", ".", "\\"))

    def declared(self) -> tuple[str, Path, str]:
        """Return the text before the declared name, the name, and the text after it."""
        declaration = _OLD_LABELS.sub("", self.declaration)
        if macro := _MACRO.match(declaration):
            return "#define", (macro["name"],), ""
        start = declaration
        if not self._parameters() and (end := _end_of_name(declaration)):
            start = declaration[:end]
        elif not self._parameters() and (pointer := _TYPE_OF_POINTER.search(declaration)):
            start = declaration[: pointer.end()] + declaration[pointer.end() :].partition("(")[0]
        name = declared_name(_START_OF_POINTER.split(start)[-1])
        left = start[: _start_of(name, start)].strip()
        rest = declaration[len(start) :].strip() + self._parameters()
        return left, split_name(name, dots=True), rest

    def _parameters(self) -> str:
        table = next(self.head.iterancestors("table"), self.head)
        cells = [text_of(cell) for cell in table.iter("td") if cell is not self.head]
        return _OLD_LABELS.sub("", " ".join(filter(None, cells)))

    def settled(self, listed: Mention, marks: Marks) -> Mention:
        """Correct the kind of a summary's member by this block, because the summary's section may have misled."""
        is_false_friend = listed.kind in FRIENDS and Mark.FRIEND not in marks and "friend" not in self.declaration
        if listed.kind in (Kind.VARIABLE, Kind.FUNCTION, Kind.MEMBER) and Mark.FRIEND in marks:  # in an author's group
            return declarations.with_kind(listed, kind_of_friend(self._parameters()))
        if listed.kind is Kind.MEMBER or is_false_friend:
            return declarations.with_kind(listed, Kind.FUNCTION if self._parameters() else Kind.VARIABLE)
        return listed

    def member(self, page: str) -> Mention:
        """Read the member from the block alone, where no summary on its page lists it."""
        left, path, rest = self.declared()
        kind = declarations.member_kind(left, rest, "friends" if Mark.FRIEND in self.marks() else "")
        mention = Mention(path, kind, f"{page}#{self.anchor}", unscoped=True)
        if self._is_anonymous(left, path):
            return replace(mention, path=("@",))
        if kind is Kind.VARIABLE and (path[-1].startswith("~") or is_constructor(path)):
            return replace(mention, kind=Kind.FUNCTION)  # Doxygen has lost its parameters
        if kind in FUNCTIONS:
            return replace(mention, parameters=rest or None)
        if kind is Kind.TYPEDEF:
            headers = map(text_of, html.of_class(self.element[0], "div", "memtemplate"))
            template = declarations.template_parameters(",".join(headers))
            return replace(mention, target=declarations.typedef_target(left, rest), template=template)
        return replace(mention, target=declarations.namespace_target(left, rest))

    def _is_anonymous(self, left: str, path: Path) -> bool:
        if "anonymous" in left.split() and path == ("enum",):
            return True
        if "{ ... }" not in self.declaration and "__unnamed" not in self.declaration:
            return False
        # In place of a name, an unnamed union has nothing, or the link to its class.
        link = self.head[-1].get("href") if len(self.head) and not self.head[-1].tail else None
        return (link is not None and not anchors.is_member(anchor_of(link))) or path == ("}",)

    def enumerators(self, page: str) -> Iterator[Mention]:
        if "enum" not in self.declaration:
            return
        for element in self.element.iter("a"):
            anchor = html.anchor_name(element)
            name = (element.tail or "").strip()
            if name and (kind := anchors.enumerator_kind(name, anchor)):
                yield Mention((name,), kind, f"{page}#{anchor}", unscoped=True)

    def fields(self, page: str) -> Iterator[Mention]:
        """Yield the fields of a simple struct, which has a block in the place of a page."""
        for cell in html.of_class(self.element, "td", "fieldtype"):
            anchor = "".join(map(html.anchor_name, cell.findall("a")[:1]))
            name = cell.getnext()
            if name is not None and anchors.is_member(anchor) and (word := re.search(r"[\w@]+", text_of(name))):
                yield Mention((word[0],), Kind.VARIABLE, f"{page}#{anchor}", unscoped=True)


@lru_cache(maxsize=2**10)
def _marks_for(labels: tuple[str, ...]) -> Marks:
    marks = [_MARKS[label] for label in labels if label in _MARKS]
    return frozenset([Mark.DETAILED, *marks])


def is_from_doxygen(paragraph: str) -> bool:
    """Tell whether Doxygen wrote a paragraph, and not the author. Old versions give theirs no class."""
    return bool(_WORDS_OF_DOXYGEN.match(paragraph))


def _end_of_name(declaration: str) -> int:
    """Return where the text after the name starts, outside a template's arguments, or 0 if there is none."""
    for end in _END_OF_NAME.finditer(declaration):
        before = declaration[: end.start()]
        if before.count("<") <= before.count(">"):
            return end.start()
    return 0


def _start_of(name: str, head: str) -> int:
    """Return where a name starts in a declaration's head. The name may have lost some of its spaces."""
    start = len(head)
    for _ in name.replace(" ", ""):
        start = len(head[:start].rstrip()) - 1
    return max(start, 0)


def blocks_in(root: Element) -> Iterator[DetailBlock]:
    for element in html.of_class(root, "div", "memitem"):
        if element is root or not len(element):
            continue
        anchor = anchor_before(element)
        head = html.first_of_class(element[0], "td", "memname")
        if anchor and head is not None:
            yield DetailBlock(anchor, element, head, text_of(head))


def anchor_before(block: Element) -> str:
    previous = block.getprevious()
    if previous is not None and previous.tag in ("h2", "h3") and not _has_anchor(previous):
        previous = previous.getprevious()
    if previous is None:
        return ""
    if previous.tag == "a" and not len(previous):
        return html.anchor_name(previous)
    # Old versions leave a paragraph open, which then takes the anchor in.
    return "".join(map(html.anchor_name, list(previous.iter("a"))[-1:]))


def _has_anchor(heading: Element) -> bool:
    return any(map(html.anchor_name, heading.iter("a")))


def python_names_in(blocks: list[DetailBlock], page: str) -> Iterator[tuple[str, str]]:
    """Yield each address with the Python name that OpenCV's pages state for it, such as ``sumElems`` for ``sum``."""
    for block in blocks:
        for cell in _PYTHON_NAME_CELLS(block.element):
            yield f"{page}#{block.anchor}", html.text_of(cell).removesuffix("(").rpartition(".")[2]
