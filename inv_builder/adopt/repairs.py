"""The row that a dead link must have meant. Where two things could be meant, there is none."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from urllib.parse import unquote

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import Path, Row
from inv_builder.lookup.choice import distinct
from inv_builder.lookup.finder import Finder, Reach
from inv_builder.lookup.names.query import path_of
from inv_builder.lookup.names.roles import ANY, FAMILIES
from inv_builder.lookup.targets import Targets
from inv_builder.spelling.names import INSTANCE, ends_with, primary_template, split_call, without_parameters

# Doxygen numbers these anew in each build, so such a name does not say what it stood for.
_NUMBERED_PAGE = re.compile(r"(?:^|/)a\d++(?:_source)?(?:\.x?html)?$")
_NUMBERED_ANCHOR = re.compile(r"(?:autotoc_md|_[a-z]++|l)\d++")
_MEMBERS_ANCHOR = re.compile(r"g*+a(?:[0-9a-f]{32}a)?[0-9a-f]{32}")
_SUBFOLDERS = re.compile(r"^d[0-9a-f]/d[0-9a-f]{2}/")  # from CREATE_SUBDIRS
_ENDING = re.compile(r"(?:-\d++)?(?:/index\.html|\.x?html|/)?$")  # TypeDoc numbers a page whose name another had first
_CAPITAL = re.compile(r"__|_[a-z]")  # as CASE_SENSE_NAMES=NO spells one
_KIND_OF_TYPE = re.compile(r"^(?:classes/|interfaces/|types/|class|struct|union)")


class Repairs:
    def __init__(self, targets: Targets, finder: Finder) -> None:
        self._targets = targets
        self._finder = finder
        self._members: dict[str, dict[str, list[Row]]] = {}  # by page, and by their last names

    def page_now(self, address: str) -> str | None:
        """Return the page that documents what the address's page did."""
        old = unquote(page_of(address))
        if _NUMBERED_PAGE.search(old):
            return None
        if (page := self._targets.page_at(address)) is not None:
            return page
        name = _name_of(old)
        pages = self._pages_by_name.get(_KIND_OF_TYPE.sub("", name).lower(), [])
        # Older versions of TypeDoc wrote all names in lower case.
        spelling = str.lower if name.islower() else str
        same = [page for page in pages if spelling(_name_of(page)) == name]
        of_other_kind = [
            page for page in pages if _KIND_OF_TYPE.sub("/", spelling(_name_of(page))) == _KIND_OF_TYPE.sub("/", name)
        ]
        found = same or of_other_kind
        return found[0] if len(found) == 1 else None

    @cached_property
    def _pages_by_name(self) -> dict[str, list[str]]:
        pages: dict[str, list[str]] = {}
        for page in self._targets.pages:
            pages.setdefault(_KIND_OF_TYPE.sub("", _name_of(page)).lower(), []).append(page)
        return pages

    def address_for(self, address: str, text: str | None) -> str | None:
        page, anchor = self.page_now(address), anchor_of(address)
        if page is None or not anchor:
            return page
        if not _NUMBERED_ANCHOR.fullmatch(anchor):
            for same in (f"{page}#{anchor}", f"{page}#{anchor.lower()}"):
                if self._targets.row_at(same):
                    return same
        rows = self._named(page, text.strip(), is_members_anchor(anchor)) if text else []
        return rows[0].address if len(rows) == 1 else None

    def _named(self, page: str, text: str, is_member: bool) -> list[Row]:
        """Return what a link's text could name on a page, each overload apart."""
        name, parameters = split_call(text)
        written = _plain(path_of(name.replace("#", "."), "cpp"))
        if not written:
            return []
        members = [*self._members_of(page).get(written[-1], []), *self._members_elsewhere(page, written[-1])]
        rows = [row for row in members if _fits(written, row)]
        if parameters or is_member:  # then the page's class is not meant, though its constructor may be
            rows = [row for row in rows if row.address != page]
        if parameters not in (None, "()") and len(distinct(rows)) > 1:
            calls = (
                self._finder.find(without_parameters(row.name) + parameters, ANY, (), Reach.SCOPES) for row in rows
            )
            rows = [answer.row for answer in calls if answer.row and answer.is_settled]
        return distinct(rows) if any(row.address != page for row in rows) else []

    def _members_elsewhere(self, page: str, name: str) -> Iterator[Row]:
        """Yield the members of a page's subject that a group documents, or that have a page of their own now."""
        subject = self._targets.row_at(page)
        if subject and subject.domain in FAMILIES:
            for scopes, query in self._finder.index.readings(subject.name, [FAMILIES[subject.domain]]):
                yield from scopes.rows.get((*query.path, name), ())
                yield from scopes.overloads.get((*query.path, name), ())

    def _members_of(self, page: str) -> dict[str, list[Row]]:
        if page not in self._members:
            members = self._members[page] = {}
            for row in self._targets.rows_on(page):
                if row.domain in FAMILIES:
                    members.setdefault(_path_of(row)[-1], []).append(row)
        return self._members[page]


def is_members_anchor(anchor: str) -> bool:
    """Tell whether Doxygen has made an anchor from the declaration of a member."""
    return bool(_MEMBERS_ANCHOR.fullmatch(anchor))


def _name_of(page: str) -> str:
    """Return a page's name without what differs between versions and settings of its generator."""
    name = _ENDING.sub("", _SUBFOLDERS.sub("", unquote(page)), count=1)
    if posixpath.dirname(name):
        return name
    return _CAPITAL.sub(lambda escape: escape[0] if escape[0] == "__" else escape[0][1].upper(), name)


def _plain(path: Path) -> Path:
    return tuple(part for part in primary_template(path) if part != INSTANCE)


def _path_of(row: Row) -> Path:
    return _plain(path_of(without_parameters(row.name), FAMILIES[row.domain])) or ("",)


def _fits(written: Path, row: Row) -> bool:
    return ends_with(_path_of(row), written)
