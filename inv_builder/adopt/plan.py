"""All that adopting a site would change in the author's documents."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from inv_builder.adopt.destinations import Destinations
from inv_builder.adopt.links import DocumentLinks, Pasted
from inv_builder.adopt.project import saving
from inv_builder.adopt.project.documents import DocumentFile
from inv_builder.adopt.project.names import ProjectNames
from inv_builder.adopt.project.selection import SphinxProject
from inv_builder.adopt.project.settings import Settings
from inv_builder.adopt.project.translations import Translations
from inv_builder.adopt.repairs import is_members_anchor
from inv_builder.adopt.rewriting import ProjectFacts, Rewriter, Rewritten
from inv_builder.adopt.site import SiteRoots
from inv_builder.check import Gap, gaps
from inv_builder.core.addresses import anchor_of
from inv_builder.core.errors import InvBuilderError
from inv_builder.core.model import Outline, Row, flattened
from inv_builder.lookup.pages import Need, NeededPages
from inv_builder.sources.base import Source


class ConfEntry(NamedTuple):
    """The site's entry in one project's conf.py."""

    settings: Settings
    name: str
    is_there: bool
    is_doxylink: bool = False


class Plan(NamedTuple):
    """The changes to all files, and what the summary must say about them."""

    files: list[Rewritten]
    files_left: list[tuple[Path, str]]  # those that have links into the site, each with its reason
    gaps: dict[str, Gap]  # by address
    entries: list[ConfEntry]
    assumptions: list[str]


class Survey:
    """The links of some projects into one site. They are found once, though the site's rows may come step by step."""

    def __init__(self, projects: list[SphinxProject], site: SiteRoots) -> None:
        self.site = site
        self._links: dict[SphinxProject, list[DocumentLinks]] = {}
        for project in projects:
            if site.is_relative and project.folder is None and project.taken:
                raise InvBuilderError(
                    f"{project.taken[0].path}: no conf.py is above it, so its relative links cannot be followed. "
                    "Give the folder of a Sphinx project."
                )
            self._links[project] = [DocumentLinks(document, project, site).find() for document in project.taken]

    def _pasted(self) -> Iterator[Pasted]:
        for links in flattened(self._links.values()):
            yield from links.pasted

    def needs(self, rows: list[Row], outline: Outline) -> list[Need]:
        """Return the pages that tell which roles lead where the links do."""
        destinations = Destinations(rows, self.site)
        needed = NeededPages(destinations.finder, {"": outline})
        addresses: set[str] = set()
        for pasted in self._pasted():
            addresses.update(destinations.addresses_behind(pasted))
        return [needed.for_address(address, destinations.targets) for address in sorted(addresses)]

    def plan(self, rows: list[Row], pages: Source | None, new_entry: str, repairs: bool = False) -> Plan:
        """Work out the changes. ``new_entry`` is the site's name in a conf.py that does not have it yet."""
        destinations = Destinations(rows, self.site)
        addresses = {pasted.address for pasted in self._pasted() if pasted.address}
        unknown = {address for address in addresses if not destinations.row_at(address)}
        plan = Plan(files=[], files_left=[], gaps=gaps(unknown, pages), entries=[], assumptions=[])
        dead = {address for address, gap in plan.gaps.items() if _is_dead(address, gap, destinations)}
        for project in self._links:
            entry = self._entry_in(project, new_entry)
            plan.entries.append(entry)
            plan.assumptions.extend(project.settings.assumptions())
            names = ProjectNames(project, entry.name)
            facts = ProjectFacts(project.settings, names, Translations(project), destinations, dead, repairs)
            self._add_files(plan, project, facts)
        return plan

    def _add_files(self, plan: Plan, project: SphinxProject, facts: ProjectFacts) -> None:
        """Add each of a project's files to the plan, either rewritten or with the reason why it stays."""
        for document, reason_to_leave in project.left:
            if self._has_link(document, project):
                plan.files_left.append((document.path, reason_to_leave))
        for links in self._links[project]:
            file = Rewriter(links, facts).rewrite()
            hindrance = saving.hindrance(file.document) if file.roles else None
            if hindrance and hindrance != saving.CHANGED:
                plan.files_left.append((file.document.path, hindrance))
            else:
                plan.files.append(file)

    def _entry_in(self, project: SphinxProject, new_name: str) -> ConfEntry:
        if name := project.settings.entry_for(self.site.is_root):
            return ConfEntry(project.settings, name, is_there=True)
        if name := project.settings.doxylink_entry_for(self.site.is_root):
            return ConfEntry(project.settings, name, is_there=True, is_doxylink=True)
        return ConfEntry(project.settings, project.settings.free_name(new_name), is_there=False)

    def _has_link(self, document: DocumentFile, project: SphinxProject) -> bool:
        return bool(DocumentLinks(document, project, self.site).marks.starts)


def _is_dead(address: str, gap: Gap, destinations: Destinations) -> bool:
    if gap is Gap.ANCHOR_UNKNOWN:  # the pages are not at hand, but an inventory has every member
        return is_members_anchor(anchor_of(address)) or not destinations.targets.has_page(address)
    return gap is not Gap.NO_NAME
