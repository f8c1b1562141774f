"""The row that a dead link must have meant. Where two things could be meant, there is none."""

import re
from collections.abc import Iterator
from functools import cached_property
from urllib.parse import unquote

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import NamePath, Row, grouped
from inv_builder.generators import GENERATORS
from inv_builder.generators.address_rules import PageSubject
from inv_builder.lookup.choice import distinct
from inv_builder.lookup.finder import Finder, Reach
from inv_builder.lookup.names.query import path_of
from inv_builder.lookup.names.roles import ANY, FAMILIES
from inv_builder.lookup.targets import Targets
from inv_builder.spelling.names import INSTANCE, ends_with, primary_template, split_call, without_parameters

# A stored inventory does not say which generator made its site, so all are asked.
_RULES = [generator.address_rules for generator in GENERATORS]
_ENDING = re.compile(r"(?:/index\.html|\.x?html|/)$")


class Repairs:
    """Finds today's address for an old one, among the rows of one site."""

    def __init__(self, targets: Targets, finder: Finder) -> None:
        self._targets = targets
        self._finder = finder
        self._members: dict[str, dict[str, list[Row]]] = {}  # by page, and by their last names

    def page_now(self, address: str) -> str | None:
        """Return the page that documents what the address's page did."""
        old_page = unquote(page_of(address))
        if any(rules.is_numbered_page(old_page) for rules in _RULES):
            return None
        page = self._targets.page_at(address)
        if page is not None:
            return page
        fitting = self._pages_about(_subject_of(old_page))
        return fitting[0] if len(fitting) == 1 else None

    def _pages_about(self, old: PageSubject) -> list[str]:
        """Return the pages with this subject, or else those about a type of the same name and another kind."""
        same = []
        of_other_kind = []
        for page in self._pages_by_name.get(old.name.lower(), []):
            new = _subject_of(page)
            # Older versions of TypeDoc wrote all names in lower case.
            if new.name != old.name and not old.name.islower():
                continue
            if new.kind_of_type == old.kind_of_type:
                same.append(page)
            elif new.kind_of_type and old.kind_of_type:
                of_other_kind.append(page)
        return same or of_other_kind

    @cached_property
    def _pages_by_name(self) -> dict[str, list[str]]:
        return grouped(self._targets.pages, lambda page: _subject_of(page).name.lower())

    def address_for(self, address: str, text: str | None) -> str | None:
        """Return today's address for an old one. Where its anchor is gone, the link's text must name the member."""
        page = self.page_now(address)
        anchor = anchor_of(address)
        if page is None or not anchor:
            return page
        if not any(rules.is_numbered_anchor(anchor) for rules in _RULES):
            for same in (f"{page}#{anchor}", f"{page}#{anchor.lower()}"):
                if self._targets.row_at(same):
                    return same
        if not text:
            return None
        rows = self._named(page, text.strip(), is_members_anchor(anchor))
        return rows[0].address if len(rows) == 1 else None

    def _named(self, page: str, text: str, is_member: bool) -> list[Row]:
        """Return what a link's text could name on a page, each overload apart."""
        name, parameters = split_call(text)
        written = _plain(path_of(name.replace("#", "."), "cpp"))
        if not written:
            return []
        on_page = self._members_of(page).get(written[-1], [])
        elsewhere = self._members_elsewhere(page, written[-1])
        rows = [row for row in (*on_page, *elsewhere) if ends_with(_path_of(row), written)]
        if parameters or is_member:  # then the page's class is not meant, though its constructor may be
            rows = [row for row in rows if row.address != page]
        if parameters and parameters != "()" and len(distinct(rows)) > 1:
            rows = self._taking(parameters, rows)
        if all(row.address == page for row in rows):
            return []
        return distinct(rows)

    def _taking(self, parameters: str, functions: list[Row]) -> list[Row]:
        """Return the overloads of these functions that have these parameters."""
        overloads = []
        for function in functions:
            call = without_parameters(function.name) + parameters
            answer = self._finder.find(call, ANY, (), Reach.SCOPES)
            if answer.row and answer.is_settled:
                overloads.append(answer.row)
        return overloads

    def _members_elsewhere(self, page: str, name: str) -> Iterator[Row]:
        """Yield the members of a page's subject that a group documents, or that have a page of their own now."""
        subject = self._targets.row_at(page)
        if subject is None or subject.domain not in FAMILIES:
            return
        family = FAMILIES[subject.domain]
        for scopes, query in self._finder.index.readings(subject.name, [family]):
            path = (*query.path, name)
            yield from scopes.rows.get(path, ())
            yield from scopes.overloads.get(path, ())

    def _members_of(self, page: str) -> dict[str, list[Row]]:
        if page not in self._members:
            declared = [row for row in self._targets.rows_on(page) if row.domain in FAMILIES]
            self._members[page] = grouped(declared, lambda row: _path_of(row)[-1])
        return self._members[page]


def is_members_anchor(anchor: str) -> bool:
    """Tell whether a generator has made an anchor from the declaration of a member."""
    return any(rules.is_members_anchor(anchor) for rules in _RULES)


def _subject_of(page: str) -> PageSubject:
    """Return a page's name without what differs between versions and settings of its generator."""
    name = _ENDING.sub("", unquote(page), count=1)
    for rules in _RULES:
        if subject := rules.subject_of(name):
            return subject
    return PageSubject(name)


def _plain(path: NamePath) -> NamePath:
    return tuple(part for part in primary_template(path) if part != INSTANCE)


def _path_of(row: Row) -> NamePath:
    name = without_parameters(row.name)
    path = path_of(name, FAMILIES[row.domain])
    return _plain(path) or ("",)
