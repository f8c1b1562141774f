"""All that adopting a site would change in the author's documents."""

from pathlib import Path
from typing import NamedTuple

from inv_builder.adopt import configuration, documents
from inv_builder.adopt.documents import Document
from inv_builder.adopt.marks import Marks
from inv_builder.adopt.project import Project
from inv_builder.adopt.rewriting import Rewritten, rewrite
from inv_builder.core.addresses import address_below, host_of
from inv_builder.core.model import Row
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.index import Index
from inv_builder.lookup.targets import Targets


class Plan(NamedTuple):
    files: list[Rewritten]
    projects: list[Project]


def plan(paths: list[Path], rows: list[Row], roots: list[str], entry: str) -> Plan:
    """Work out the changes to these documents. ``entry`` is the site's name in a conf.py that does not have it yet."""
    by_folder: dict[Path | None, list[Document]] = {}
    for path in paths:
        by_folder.setdefault(configuration.folder_of(path), []).append(documents.load(path))
    targets = Targets(rows, Finder(Index(rows)))
    result = Plan([], [])
    for folder, given in by_folder.items():
        project = Project(folder, given, roots, entry)
        result.projects.append(project)
        result.files.extend(rewrite(document, project, roots, targets) for document in given)
    return result


def addresses_in(paths: list[Path], roots: list[str]) -> set[str]:
    """Return the addresses in the site that these documents mention, without parsing them."""
    urls: list[str] = []
    for path in paths:
        marks = Marks(documents.load(path).text, map(host_of, roots))
        urls += map(marks.url_as_written, range(len(marks.starts)))
    return set(filter(None, (address_below(url, roots) for url in urls)))
