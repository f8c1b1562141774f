"""The way back: from an address to the row whose role leads there."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from inv_builder.core.addresses import anchor_of, file_of, page_of
from inv_builder.core.model import BARE, NamePath, Row
from inv_builder.inventory.private import is_private
from inv_builder.lookup import labels
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.names.query import path_of
from inv_builder.lookup.names.roles import FAMILIES, ROLES, role_for
from inv_builder.spelling.names import split_call, without_parameters

_DOMAINS = ("cpp", "c", "js", "py")  # by preference
_PAGE_ENDING = re.compile(r"(?:/index)?\.html$|/$")  # which a host with clean URLs leaves out


class Targets:
    """Finds the row for an address, among the rows of one site."""

    def __init__(self, rows: Iterable[Row], finder: Finder, base: str = "") -> None:
        """``base`` is how the addresses of the rows start."""
        self._finder = finder
        self._base = base
        self._by_page: dict[str, list[Row]] = {}
        for row in rows:
            if not is_private(row) and row.name.isprintable():
                self._by_page.setdefault(page_of(row.address), []).append(row)
        self._pages = {_file(page.removeprefix(base)): page for page in self._by_page}
        self._clean_pages: dict[str, list[str]] = {}
        for file, page in self._pages.items():
            self._clean_pages.setdefault(_PAGE_ENDING.sub("", file), []).append(page)
        self._by_anchor: dict[str, dict[str, list[Row]]] = {}

    def has_page(self, address: str) -> bool:
        """Tell whether any row leads to an address's page."""
        return self.page_at(address) is not None

    @property
    def pages(self) -> Iterable[str]:
        """All pages that rows lead to."""
        return self._by_page

    def rows_on(self, page: str) -> list[Row]:
        """Return the public rows that lead to a page."""
        return self._by_page[page]

    def address_ending(self, url: str) -> str | None:
        """Return the longest end of a URL that is an address, for a site whose root is not known."""
        page, mark, anchor = url.split("://", 1)[-1].partition("#")
        parts = page.split("/")
        for start in range(1, len(parts)):
            ending = "/".join(parts[start:])
            if ending and self.has_page(ending):
                return ending + mark + anchor
        return None

    def row_at(self, address: str) -> Row | None:
        """Return the best of the rows there whose role, as written, leads there too."""
        page = self.page_at(address)
        if page is None:
            return None
        anchors, anchor = self._anchors(page), unquote(anchor_of(address))
        rows = anchors.get(anchor, [])
        if anchor == "details" and not rows:  # where Doxygen describes the page's own subject
            rows = [row for row in anchors.get("", []) if row.domain != "js"]
        return next(filter(self.round_trips, sorted(rows, key=self._rank)), None)

    def round_trips(self, row: Row, scope: NamePath = ()) -> bool:
        """Tell whether a role with the row's name, written in this scope, would lead to the row's address."""
        role = ROLES.get(role_for(row))
        if role:
            answer = self._finder.find(row.name, role, scope)
        else:
            name = row.name.lower() if row.type == "std:label" else row.name  # as :ref: passes it on
            answer = labels.find_label(self._finder.index, name, [row.type])
        return answer.row is not None and answer.row.address == row.address

    def page_at(self, address: str) -> str | None:
        """Return the page that an address is on, as the rows spell it."""
        page = self._pages.get(_file(address))
        if page is not None:
            return page
        without_ending = _PAGE_ENDING.sub("", unquote(page_of(address)))
        alike = self._clean_pages.get(without_ending, [])
        return alike[0] if len(alike) == 1 else None

    def _anchors(self, page: str) -> dict[str, list[Row]]:
        if page not in self._by_anchor:
            anchors = self._by_anchor[page] = {}
            for row in self._by_page[page]:
                anchors.setdefault(unquote(anchor_of(row.address)), []).append(row)
        return self._by_anchor[page]

    def _rank(self, row: Row) -> tuple[bool, bool, int, bool, int, int, str]:
        """Rank a row: a thing before its constructor, and its own name before an inherited or exported one."""
        if row.domain not in FAMILIES:
            return False, False, len(_DOMAINS), False, 0, len(row.name), row.name
        path = path_of(without_parameters(row.name), FAMILIES[row.domain])
        is_on_page_of_scope = not anchor_of(row.address) and self._finder.index.is_member(row)
        spells_overload = bool(split_call(row.name)[1])
        strangers = sum(_letters(part) not in _letters(row.address) for part in path)
        is_spelled_well = spells_overload == self._is_overloaded(row, path)
        is_bare = row.priority == BARE
        return (
            is_bare,
            is_on_page_of_scope,
            _DOMAINS.index(row.domain),
            not is_spelled_well,
            strangers,
            len(path),
            row.name,
        )

    def _is_overloaded(self, row: Row, path: NamePath) -> bool:
        """Tell whether a function has overloads, so that its bare name may one day lead to another."""
        if row.domain != "cpp":
            return False
        overloads = self._finder.index.scopes("cpp").overloads.get(path, ())
        return len({overload.name for overload in overloads}) > 1


def _file(address: str) -> str:
    return unquote(file_of(address))


def _letters(text: str) -> str:
    """Return only the letters of a text, because each generator escapes names in its own way."""
    return "".join(filter(str.isalpha, text.lower()))
