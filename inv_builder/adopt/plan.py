"""All that adopting a site would change in the author's documents."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from inv_builder.adopt.destinations import Destinations
from inv_builder.adopt.links import Links, Pasted
from inv_builder.adopt.project import saving
from inv_builder.adopt.project.documents import Document
from inv_builder.adopt.project.names import Names
from inv_builder.adopt.project.selection import Project
from inv_builder.adopt.project.translations import Translations
from inv_builder.adopt.repairs import is_members_anchor
from inv_builder.adopt.rewriting import Context, Rewriter, Rewritten
from inv_builder.adopt.site import Site
from inv_builder.check import Gap, gaps
from inv_builder.core.addresses import anchor_of
from inv_builder.core.errors import InvBuilderError
from inv_builder.core.model import Outline, Row
from inv_builder.lookup.pages import Need, NeededPages
from inv_builder.sources.base import Source


class Entry(NamedTuple):
    """The site's entry in one project's conf.py."""

    folder: Path | None
    name: str
    is_there: bool
    is_doxylink: bool = False


class Plan(NamedTuple):
    files: list[Rewritten]
    files_left: list[tuple[Path, str]]  # those that have links into the site, each with its reason
    gaps: dict[str, Gap]  # by address
    entries: list[Entry]
    assumptions: list[str]


class Survey:
    """The links of some projects into one site. They are found once, though a large site's rows come step by step."""

    def __init__(self, projects: list[Project], site: Site) -> None:
        if site.is_relative and (lost := [project for project in projects if project.folder is None and project.taken]):
            raise InvBuilderError(
                f"{lost[0].taken[0].path}: no conf.py is above it, so its relative links cannot be followed. "
                "Give the folder of a Sphinx project."
            )
        self.site = site
        self._links = {project: [Links(each, project, site).find() for each in project.taken] for project in projects}

    def _pasted(self) -> Iterator[Pasted]:
        return (pasted for project in self._links.values() for links in project for pasted in links.pasted)

    def needs(self, rows: list[Row], outline: Outline) -> list[Need]:
        """Return the pages that tell which roles lead where the links do."""
        destinations = Destinations(rows, self.site)
        needed = NeededPages(destinations.finder, {"": outline})
        addresses = {address for pasted in self._pasted() for address in destinations.addresses_behind(pasted)}
        return [needed.for_address(address, destinations.targets) for address in sorted(addresses)]

    def plan(self, rows: list[Row], pages: Source | None, new_entry: str, repairs: bool = False) -> Plan:
        """Work out the changes. ``new_entry`` is the site's name in a conf.py that does not have it yet."""
        destinations = Destinations(rows, self.site)
        unknown = {each.address for each in self._pasted() if each.address and not destinations.row_at(each.address)}
        plan = Plan([], [], gaps(unknown, pages), [], [])
        dead = {address for address, gap in plan.gaps.items() if _is_dead(address, gap, destinations)}
        for project, documents in self._links.items():
            settings = project.settings
            entry = self._entry_in(project, new_entry)
            context = Context(settings, Names(project, entry.name), Translations(project), destinations, dead, repairs)
            plan.entries.append(entry)
            plan.assumptions.extend(settings.assumptions())
            plan.files_left.extend(
                (each.path, reason) for each, reason in project.left if self._has_link(each, project)
            )
            for file in (Rewriter(links, context).rewrite() for links in documents):
                reason = saving.hindrance(file.document) if file.roles else None
                if reason and reason != saving.CHANGED:
                    plan.files_left.append((file.document.path, reason))
                else:
                    plan.files.append(file)
        return plan

    def _entry_in(self, project: Project, new_name: str) -> Entry:
        if name := project.settings.entry_for(self.site.is_root):
            return Entry(project.folder, name, is_there=True)
        if name := project.settings.doxylink_entry_for(self.site.is_root):
            return Entry(project.folder, name, is_there=True, is_doxylink=True)
        return Entry(project.folder, project.settings.free_name(new_name), is_there=False)

    def _has_link(self, document: Document, project: Project) -> bool:
        return bool(Links(document, project, self.site).marks.starts)


def _is_dead(address: str, gap: Gap, destinations: Destinations) -> bool:
    if gap is Gap.ANCHOR_UNKNOWN:  # the pages are not at hand, but an inventory has every member
        return is_members_anchor(anchor_of(address)) or not destinations.targets.has_page(address)
    return gap is not Gap.NO_NAME
