"""What ``adopt`` does and prints."""

import difflib
import os
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from inv_builder.adopt.documents import paths_in
from inv_builder.adopt.plan import Plan, addresses_in, plan
from inv_builder.adopt.rewriting import Rewritten
from inv_builder.check import Gap, gaps
from inv_builder.cli import conf_lines
from inv_builder.cli.inventories import OpenInventory, open_source
from inv_builder.cli.text import counted
from inv_builder.core.addresses import address_below, base_of, is_url, without_credentials
from inv_builder.core.errors import InvBuilderError
from inv_builder.core.model import Outline
from inv_builder.core.options import Options
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.index import Index
from inv_builder.lookup.pages import NeededPages
from inv_builder.lookup.targets import Targets
from inv_builder.sources.access import Access

_LINE = re.compile(r"[^\n]*+\n|[^\n]++")


class Adoption(NamedTuple):
    source: str
    root: str
    plan: Plan
    gaps: dict[str, Gap]  # by address
    warnings: list[str]

    @property
    def changed(self) -> list[Rewritten]:
        return [file for file in self.plan.files if file.roles]


def prepare(
    source: str, given: Sequence[str], url: str | None, options: Options, refresh: bool, access: Access
) -> Adoption:
    paths = paths_in(given)
    if url is None and not is_url(source):
        raise _no_url(source)
    opened = open_source(source, options, refresh, access, partial(_pages_for, paths, url))
    roots = _roots(url, opened)
    if not roots:
        raise _no_url(source)
    entry = conf_lines.entry_name(opened.inventory.project)
    result = plan(paths, opened.inventory.rows, roots, entry)
    unknown = {left.address for file in result.files for left in file.left if left.obstacle is None}
    return Adoption(without_credentials(source), roots[0], result, gaps(unknown, opened.site), opened.warnings)


def _roots(url: str | None, opened: OpenInventory) -> list[str]:
    return [base_of(url)] if url else list(opened.roots)


def _pages_for(paths: list[Path], url: str | None, opened: OpenInventory, outline: Outline) -> set[str]:
    """Return the unread pages that tell which roles lead where the documents' links do."""
    finder = Finder(Index(opened.inventory.rows))
    targets, needed = Targets(opened.inventory.rows, finder), NeededPages(finder, {"": outline})
    addresses = addresses_in(paths, _roots(url, opened))
    return {page for address in addresses for page in needed.for_address(address, targets)}


def _no_url(source: str) -> InvBuilderError:
    return InvBuilderError(
        f"{without_credentials(source)}: does not show where its site is published. "
        "Add --url with the start that your links share, as in --url https://eigen.example/dox/."
    )


def diff(adoption: Adoption) -> bytes:
    lines = []
    for file in adoption.changed:
        name = file.document.path.as_posix()
        for line in difflib.unified_diff(_LINE.findall(file.document.text), _LINE.findall(file.text), name, name):
            lines.append(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n")
    return "".join(lines).encode(errors="surrogateescape")


def links_left(adoption: Adoption) -> Iterator[str]:
    for file in adoption.plan.files:
        for left in file.left:
            yield f"{file.document.path}:{left.line}: left, because {left.obstacle or adoption.gaps[left.address]}:"
            yield f"    {without_credentials(left.url)}"


def summary(adoption: Adoption, is_written: bool, complete: bool) -> Iterator[str]:
    roles = sum(file.roles for file in adoption.changed)
    left = sum(len(file.left) for file in adoption.plan.files)
    if not roles and not left:
        yield f"Found no link into {adoption.root} in {counted(len(adoption.plan.files), 'file')}."
    else:
        done = f"{counted(roles, 'link')} in {counted(len(adoption.changed), 'file')}, and left {left:,}."
        if is_written or not roles:
            yield f"Replaced {done}"
        else:
            yield f"Would replace {done} Add --write to do it."
    project = adoption.plan.projects[0]
    yield ""
    yield "The roles need this, which conf.py has:" if project.settings.entry else "The roles need this in conf.py:"
    yield from conf_lines.lines(project.entry, adoption.root, _source_for(adoption, project.folder), complete)


def _source_for(adoption: Adoption, conf_folder: Path | None) -> str | None:
    source = adoption.source
    if is_url(source):
        return None if address_below(base_of(source), [adoption.root]) == "" else source
    if os.path.isabs(source) or source.startswith("file:"):
        return source
    return Path(os.path.relpath(source, conf_folder or ".")).as_posix()
