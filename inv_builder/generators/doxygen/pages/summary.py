"""The tables at the top of a compound's page, which list what it holds."""

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import FUNCTIONS, Kind, NamePath, Text
from inv_builder.formats import html
from inv_builder.formats.html import Element, text_of
from inv_builder.generators.doxygen.model import anchors, declarations, links, page_tree
from inv_builder.generators.doxygen.model.declarations import NO_MARKS, Mark, Marks
from inv_builder.generators.doxygen.model.links import PageLink
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.generators.page_reader import Tree
from inv_builder.spelling.names import split_name
from inv_builder.spelling.parameters import starts_with_value

_LEFT = {"memItemLeft", "memTemplItemLeft"}
_GAP = "\N{NO-BREAK SPACE}" * 3  # before the name of a field in an anonymous struct
_OBJECTIVE_C = ("-", "+")  # before the name of a method
_ROWS_WITHOUT_NAMES = ("separator:", "memdesc:")
_CLASS_SECTIONS = ("pub-", "pro-", "pri-", "pac-", "friends", "related")

KEYWORDS = {
    **dict.fromkeys(["class", "interface", "protocol", "category", "exception", "record"], Kind.CLASS),
    **dict.fromkeys(["namespace", "package"], Kind.NAMESPACE),
    **dict.fromkeys(["struct", "type"], Kind.STRUCT),
    "union": Kind.UNION,
    "concept": Kind.CONCEPT,
    "enum": Kind.ENUM,
}


class SummaryTables:
    """What a page's summary lists. Names are as the page writes them, with or without their scopes."""

    def __init__(self, element: Element, tree: Tree, page: str) -> None:
        self.members: list[Mention] = []
        self.compounds: list[Mention] = []
        self.bases: list[PageLink] = []
        self.marks: dict[str, Marks] = {}  # by address
        self.texts: dict[str, tuple[str, str]] = {}  # by address, what stands before a member's name and after it
        self.is_of_class = False
        self.entries: set[str] = set()  # the anchors that its own rows have
        self._open_structs: list[int] = []  # for each unnamed struct around a row, where its fields start
        self._page = page
        self._tree = tree
        self._section = ""
        self._template: tuple[str, ...] = ()
        self._starts_with_value = False  # that template's parameters
        for table in element.iter("table"):
            if table.get("class") is None or html.has_class(table, "memberdecls"):  # it has no class before 1.7
                self._read_table(page_tree.complete_rows(table, tree))

    def _read_table(self, rows: list[Element]) -> None:
        is_inherited = False
        for row in rows:
            row_class = row.get("class", "")
            if "inherit_header" in row_class:
                self._read_base(row)
                is_inherited = True
            elif "heading" in row_class and html.has_class(row, "heading"):
                is_inherited = False
                self._read_row(row)
            elif row_class.startswith(_ROWS_WITHOUT_NAMES):
                continue
            elif not is_inherited:
                self._read_row(row)
            elif len(row):  # a base's undocumented member has its anchor here too
                self._note_entries(row[0])

    def _read_base(self, row: Element) -> None:
        """Read the heading above the members that are inherited from one base."""
        link = row.find(".//a[@href]")
        if link is not None:
            self.bases.append(links.link_of(link, self._page))

    def _note_entries(self, cell: Element) -> None:
        for link in cell.iterchildren("a"):
            self.entries.add(html.anchor_name(link))

    def _read_row(self, row: Element) -> None:
        if not len(row):
            return
        left = row[0]
        classes = left.get("class", "").split()
        if not _LEFT.isdisjoint(classes):
            self._read_item(row, left)
            self._template = ()
            self._starts_with_value = False
        elif "memTemplParams" in classes:
            self._note_entries(left)
            self._template += declarations.template_parameters(text_of(left))
            self._starts_with_value = starts_with_value(text_of(left))
        elif len(row) == 1 and (heading := row.find("td/h2")) is not None:
            mark = heading.find("a")
            self._section = "" if mark is None else html.anchor_name(mark)
            self.is_of_class |= self._section.startswith(_CLASS_SECTIONS)

    def _read_item(self, row: Element, left: Element) -> None:
        """Read a row that declares something. Its left cell has the type, and its right cell starts with the name."""
        right = row[-1]
        if len(left):
            self._note_entries(left)
        left_text = text_of(left)
        if left_text.endswith("{"):
            self._open_structs.append(len(self.members))
        elif self._open_structs and left_text.startswith("}"):
            self._close_struct(row)
        if right is left or not (len(right) or right.text):
            self._read_field(row)
            return
        name = _name_in(right)
        if name is None or name.tag == "b":
            name_in_left = self._vhdl_name(row)
            if name_in_left is not None:
                self._add_member(row, name_in_left, "", "")
                return
        is_enum = "enum" in left_text
        if is_enum:
            self._read_enumerators(right)
        if name is not None:
            _, _, rest = text_of(right).partition(text_of(name) or " ")
            is_method = (right.text or "").strip() in _OBJECTIVE_C
            self._add_member(row, name, left_text, rest.strip(), is_method)
        if is_enum and "{" in text_of(right):
            self._read_bare_enumerators(row, name, left_text)

    def _close_struct(self, row: Element) -> None:
        """Put the fields of an unnamed struct or union under the field that has this type, if there is one."""
        start = self._open_structs.pop()
        name = next(filter(_is_name, row.iter("a", "b")), None)
        if name is None:
            return
        field = split_name(text_of(name))[-1]
        if field.isidentifier():
            inside = self.members[start:]
            self.members[start:] = [replace(member, within=(field, *member.within)) for member in inside]

    def _read_field(self, row: Element) -> None:
        """Read a field of an anonymous struct or union, which is written in the left cell."""
        for name in reversed(row[0]):
            if _is_name(name) and html.text_before(name).endswith(_GAP):
                self._add_member(row, name, "", "")
                left, _, rest = text_of(row[0]).rpartition(text_of(name) or " ")
                self.texts[self._address(row, name) or ""] = (left, rest)
                return

    def _vhdl_name(self, row: Element) -> Element | None:
        """Return the name in a row of VHDL, which has it in the left cell and the type in the right."""
        left = row[0]
        own_anchor = _own_anchor(row)
        for link in left.iterchildren("a"):
            leads_to_row = own_anchor and anchor_of(link.get("href", "")) == own_anchor
            if leads_to_row and text_of(link) == text_of(left):
                return link
        return None

    def _read_enumerators(self, cell: Element) -> None:
        for element in filter(links.is_link, cell):
            is_initialiser = not html.text_before(element).strip().endswith(("{", ","))
            if is_initialiser and not _follows_line_break(element):
                continue
            link = links.link_of(element, self._page)
            path = split_name(link.text, dots=True)
            if not link.address:
                continue
            if kind := anchors.enumerator_kind(path[-1], anchor_of(link.address)):
                self._keep(Mention(path, kind, link.address, unscoped=True))

    def _read_bare_enumerators(self, row: Element, enum_name: Element | None, keywords: str) -> None:
        """Read the values that have no comment. They have no anchor either, and so get the address of their enum."""
        address = self._address(row, row if enum_name is None else enum_name)
        if not address or not anchors.is_member(anchor_of(address)):
            return
        kind = Kind.SCOPED_ENUMERATOR if keywords.endswith(("class", "struct")) else Kind.ENUMERATOR
        scope: NamePath = ()
        if enum_name is not None:
            scope = split_name(text_of(enum_name), dots=True)[:-1]
        for value in row[-1].iterchildren("b"):
            name = split_name(text_of(value), dots=True)[-1]
            if value is not enum_name and name.isidentifier():
                bare = Mention((*scope, name), kind, address, unscoped=True, text=Text.BARE)
                self.members.append(bare)

    def _add_member(self, row: Element, name: Element, left: str, rest: str, is_method: bool = False) -> None:
        """Add the thing that a row names. ``left`` and ``rest`` are the texts before the name and after it."""
        address = self._address(row, name)
        if not address:
            return
        path = split_name(text_of(name), dots=True)
        if not anchors.is_member(anchor_of(address)):
            self._add_compound(Mention(path, Kind.RECORD, address, unscoped=True), left)
        elif is_method:
            self._keep(Mention(path, Kind.FUNCTION, address, unscoped=True, language="objc"))
        else:
            self._keep(self._member(path, address, left, rest))
            self.texts[address] = (left, rest)

    def _member(self, path: NamePath, address: str, left: str, rest: str) -> Mention:
        kind = declarations.member_kind(left, rest, self._section)
        if kind in FUNCTIONS or kind is Kind.MEMBER:
            is_type_needed = path[-1].startswith(("__", "operator->"))  # an attribute has its field's name there
            return Mention(
                path,
                kind,
                address,
                parameters=rest or None,
                unscoped=True,
                language=declarations.language_of_function(left, path[-1]),
                header=self._template or None,
                starts_with_value=self._starts_with_value,
                type=left if is_type_needed else "",
            )
        if kind is Kind.TYPEDEF:
            target = declarations.typedef_target(left, rest)
            return Mention(path, kind, address, unscoped=True, target=target, template=self._template)
        return Mention(path, kind, address, unscoped=True, target=declarations.namespace_target(left, rest))

    def _address(self, row: Element, name: Element) -> str | None:
        if name.tag == "a":
            return links.address_of(name, self._page)
        # A name in bold has at most a brief description, and its anchor is in the summary itself.
        anchor = _own_anchor(row)
        if not anchor:
            return self._address_of_enum(row)
        address = f"{self._page}#{anchor}"
        if not _has_brief(row):
            self.marks[address] = frozenset([Mark.UNDOCUMENTED])
        return address

    def _address_of_enum(self, row: Element) -> str | None:
        """Return the address of an enum in bold. With SOURCE_BROWSER it has a block, to which nothing links."""
        row_class, _, _ = row.get("class", "").partition(" ")
        anchor = row_class.removeprefix("memitem:")
        has_block = "enum" in text_of(row[0]).split() and anchor in self._tree.anchors
        return f"{self._page}#{anchor}" if has_block else None

    def _add_compound(self, compound: Mention, left: str) -> None:
        keyword = left.rpartition(" ")[2]
        if keyword in KEYWORDS and self._section != "friends":
            self.compounds.append(replace(compound, kind=KEYWORDS[keyword]))

    def _keep(self, member: Mention) -> None:
        self.members.append(member)
        if self._section == "related":
            marks = self.marks.get(member.address, NO_MARKS)
            self.marks[member.address] = marks | {Mark.RELATED}


def _is_name(element: Element) -> bool:
    return element.tag == "b" or links.is_link(element)


def _name_in(cell: Element) -> Element | None:
    """Return the element that holds a row's name, or None for an anonymous thing."""
    if not len(cell):
        return None
    first = cell[0]
    is_at_start = not cell.text or cell.text.strip() in ("", *_OBJECTIVE_C)
    return first if is_at_start and _is_name(first) else None


def _follows_line_break(element: Element) -> bool:
    previous = element.getprevious()
    if previous is None or previous.tag != "br":
        return False
    return not html.text_before(previous).strip().endswith("=")


def _own_anchor(row: Element) -> str:
    """Return the anchor that a row has itself, in its left cell or in the template's header above it."""
    cells = [row[0]]
    previous = row.getprevious()
    if previous is not None and len(previous) and html.has_class(previous[0], "memTemplParams"):
        cells.append(previous[0])
    for cell in cells:
        for anchor in map(html.anchor_name, cell.iterchildren("a")):
            if anchors.is_member(anchor):
                return anchor
    return ""


def _has_brief(row: Element) -> bool:
    following = row.getnext()
    return following is not None and len(following) > 0 and html.has_class(following[0], "mdescLeft")
