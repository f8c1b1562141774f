"""The blocks below a page's summary, each of which documents one member."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import FRIENDS, FUNCTIONS, Kind, NamePath
from inv_builder.formats import html
from inv_builder.formats.html import Element, text_of
from inv_builder.generators.doxygen.model import anchors, declarations
from inv_builder.generators.doxygen.model.declarations import Mark, Marks
from inv_builder.generators.doxygen.model.mentions import Mention, kind_of_friend
from inv_builder.spelling.names import declared_name, is_constructor, split_name

_MARKS = {"related": Mark.RELATED, "friend": Mark.FRIEND, "inherited": Mark.INHERITED}  # never translated
_OLD_LABELS = re.compile(r"\s?\[(?P<labels>[a-z, ]++)\]$")  # [inline, static], before 1.8.1
_START_OF_POINTER = re.compile(r"\(\s*[*&](?=[^()]*$)")  # the "(*" of void(* callback
# A value, a pointer's ")(", bounds, or the width of a bit field.
_END_OF_NAME = re.compile(r" ?(?: = |\) ?[(\[]|\[(?!struct\]|union\]|class\])| : )")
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
    """The part of a page that documents one member."""

    anchor: str
    element: Element
    head: Element  # the cell that holds the declaration, up to any parameters
    declaration: str  # its text

    def marks(self) -> Marks:
        """Return what the block's labels, such as "friend", say about the member."""
        return _marks_for(tuple(self._labels()))

    def is_explicit(self) -> bool:
        """Tell whether the block declares an explicit constructor or conversion."""
        return "explicit" in self._labels() or "explicit" in self.declaration.split()

    def header(self) -> tuple[str, ...]:
        """Return the names of the template parameters above the declaration, those of its class included."""
        headers = map(text_of, html.of_class(self.element[0], "div", "memtemplate"))
        return declarations.template_parameters(",".join(headers))

    def _labels(self) -> Iterator[str]:
        for element in self.element[0].iter("span", "code"):
            if element.tag == "code" and (old := _OLD_LABELS.match(text_of(element))):
                yield from old["labels"].split(", ")
            elif "mlabel" in element.get("class", "").split():
                yield element.text or ""

    def has_text(self) -> bool:
        """Tell whether the block says anything but what Doxygen adds by itself, such as a graph or a macro's value."""
        if len(self.element) < 2:
            return False
        for part in self.element[-1]:
            first_class = part.get("class", "").partition(" ")[0]
            if part.tag == "b" or first_class in _ADDED_BY_DOXYGEN:
                continue
            text = text_of(part)
            if text and not is_from_doxygen(text):
                return True
        return False

    def is_qualified(self, name: str) -> bool:
        """Tell whether the block declares a name with its scope. A type may have that name too, in another scope."""
        without_value = self.declaration.partition(" = ")[0]
        head = without_value.partition(" : ")[0]
        before_name, _, _ = head.rpartition(name or " ")
        return before_name.endswith(("::", ".", "\\"))

    def declared(self) -> tuple[str, NamePath, str]:
        """Return the text before the declared name, the name, and the text after it."""
        declaration = _OLD_LABELS.sub("", self.declaration)
        if macro := _MACRO.match(declaration):
            return "#define", (macro["name"],), ""
        parameters = self._parameters()
        start = declaration if parameters else _up_to_end_of_name(declaration)
        name = declared_name(_START_OF_POINTER.split(start)[-1])
        left = start[: _start_of(name, start)].strip()
        rest = declaration[len(start) :].strip() + parameters
        return left, split_name(name, dots=True), rest

    def _parameters(self) -> str:
        table = next(self.head.iterancestors("table"), self.head)
        cells = [text_of(cell) for cell in table.iter("td") if cell is not self.head]
        return _OLD_LABELS.sub("", " ".join(filter(None, cells)))

    def settled(self, listed: Mention, marks: Marks) -> Mention:
        """Correct the kind of a summary's member by this block, because the summary's section may have misled."""
        if Mark.FRIEND in marks:
            if listed.kind in (Kind.VARIABLE, Kind.FUNCTION, Kind.MEMBER):  # in an author's group
                return declarations.with_kind(listed, kind_of_friend(self._parameters()))
            return listed
        is_false_friend = listed.kind in FRIENDS and "friend" not in self.declaration
        if listed.kind is Kind.MEMBER or is_false_friend:
            return declarations.with_kind(listed, Kind.FUNCTION if self._parameters() else Kind.VARIABLE)
        return listed

    def member(self, page: str) -> Mention:
        """Read the member from the block alone, where no summary on its page lists it."""
        left, path, rest = self.declared()
        section = "friends" if Mark.FRIEND in self.marks() else ""
        kind = declarations.member_kind(left, rest, section)
        mention = Mention(path, kind, f"{page}#{self.anchor}", unscoped=True)
        if self._is_anonymous(left, path):
            return replace(mention, path=("@",))
        is_destructor = path[-1].startswith("~")
        if kind is Kind.VARIABLE and (is_destructor or is_constructor(path)):
            return replace(mention, kind=Kind.FUNCTION)  # Doxygen has lost its parameters
        if kind in FUNCTIONS:
            return replace(mention, parameters=rest or None)
        if kind is Kind.TYPEDEF:
            return replace(mention, target=declarations.typedef_target(left, rest), template=self.header())
        return replace(mention, target=declarations.namespace_target(left, rest))

    def _is_anonymous(self, left: str, path: NamePath) -> bool:
        if "anonymous" in left.split() and path == ("enum",):
            return True
        if "{ ... }" not in self.declaration and "__unnamed" not in self.declaration:
            return False
        # In place of a name, an unnamed union has nothing, or the link to its class.
        if path == ("}",):
            return True
        if not len(self.head) or self.head[-1].tail:
            return False
        link = self.head[-1].get("href")
        return link is not None and not anchors.is_member(anchor_of(link))

    def enumerators(self, page: str) -> Iterator[Mention]:
        """Yield the values that an enum's block documents."""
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
            mark = cell.find("a")
            name_cell = cell.getnext()
            if mark is None or name_cell is None:
                continue
            anchor = html.anchor_name(mark)
            name = re.search(r"[\w@]+", text_of(name_cell))
            if name and anchors.is_member(anchor):
                yield Mention((name[0],), Kind.VARIABLE, f"{page}#{anchor}", unscoped=True)


@lru_cache(maxsize=2**10)
def _marks_for(labels: tuple[str, ...]) -> Marks:
    marks = [_MARKS[label] for label in labels if label in _MARKS]
    return frozenset([Mark.DETAILED, *marks])


def is_from_doxygen(paragraph: str) -> bool:
    """Tell whether Doxygen wrote a paragraph, and not the author. Old versions give theirs no class."""
    return bool(_WORDS_OF_DOXYGEN.match(paragraph))


def _up_to_end_of_name(declaration: str) -> str:
    """Return a variable's or a typedef's declaration without what follows its name."""
    for end in _END_OF_NAME.finditer(declaration):
        before = declaration[: end.start()]
        is_outside_arguments = before.count("<") <= before.count(">")
        if is_outside_arguments and before:
            return before
        if is_outside_arguments:
            break
    if pointer := _TYPE_OF_POINTER.search(declaration):
        name, _, _ = declaration[pointer.end() :].partition("(")
        return declaration[: pointer.end()] + name
    return declaration


def _start_of(name: str, head: str) -> int:
    """Return where a name starts in a declaration's head. The name may have lost some of its spaces."""
    start = len(head)
    for _ in name.replace(" ", ""):
        start = len(head[:start].rstrip()) - 1
    return max(start, 0)


def blocks_in(root: Element) -> Iterator[DetailBlock]:
    """Yield the blocks inside an element that have an anchor and a declaration."""
    for element in html.of_class(root, "div", "memitem"):
        if element is root or not len(element):
            continue
        anchor = anchor_before(element)
        head = html.first_of_class(element[0], "td", "memname")
        if anchor and head is not None:
            yield DetailBlock(anchor, element, head, text_of(head))


def anchor_before(block: Element) -> str:
    """Return the anchor that stands before a block, or an empty text."""
    previous = block.getprevious()
    if previous is not None and previous.tag in ("h2", "h3") and not _has_anchor(previous):
        previous = previous.getprevious()
    if previous is None:
        return ""
    if previous.tag == "a" and not len(previous):
        return html.anchor_name(previous)
    # Old versions leave a paragraph open, which then takes the anchor in.
    marks = list(previous.iter("a"))
    return html.anchor_name(marks[-1]) if marks else ""


def _has_anchor(heading: Element) -> bool:
    return any(map(html.anchor_name, heading.iter("a")))


def python_names_in(blocks: list[DetailBlock], page: str) -> Iterator[tuple[str, str]]:
    """Yield each address with the Python name that OpenCV's pages state for it, such as ``sumElems`` for ``sum``."""
    for block in blocks:
        for cell in _PYTHON_NAME_CELLS(block.element):
            yield f"{page}#{block.anchor}", html.text_of(cell).removesuffix("(").rpartition(".")[2]
