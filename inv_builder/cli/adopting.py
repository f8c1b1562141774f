"""What ``adopt`` does and prints."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from inv_builder.adopt.plan import Survey
from inv_builder.adopt.project import saving
from inv_builder.adopt.project.selection import projects_at
from inv_builder.adopt.rewriting import Rewritten
from inv_builder.adopt.site import SiteRoots
from inv_builder.cli import conf_lines
from inv_builder.cli.diff import unified_diff
from inv_builder.cli.inventories import OpenInventory, open_source
from inv_builder.cli.text import counted
from inv_builder.core.addresses import base_of, is_url, without_credentials
from inv_builder.core.errors import InvBuilderError
from inv_builder.core.model import Outline
from inv_builder.core.options import Options
from inv_builder.lookup.pages import Need
from inv_builder.sources.access import Access


class Adoption:
    """One run of ``adopt``. It makes its plan at once, and then shows it or carries it out."""

    def __init__(
        self,
        source: str,
        given: Sequence[str],
        url: str | None,
        repairs: bool,
        options: Options,
        refresh: bool,
        access: Access,
    ) -> None:
        projects = projects_at(given)
        if url is None and not is_url(source):
            raise _no_url(source)

        @cache
        def survey(*roots: str) -> Survey:
            if not roots:
                raise _no_url(source)
            return Survey(projects, SiteRoots(roots))

        def survey_for(opened: OpenInventory) -> Survey:
            return survey(base_of(url)) if url else survey(*opened.roots)

        def needs_of(opened: OpenInventory, outline: Outline) -> list[Need]:
            return survey_for(opened).needs(opened.inventory.rows, outline)

        opened = open_source(source, options, refresh, access, needs_of)
        entry = conf_lines.entry_name(opened.inventory.project)
        last_survey = survey_for(opened)
        self._plan = last_survey.plan(opened.inventory.rows, opened.site, entry, repairs)
        self._site = last_survey.site
        self._source = without_credentials(source)
        self._repairs = repairs
        self._complete = bool(options.complete)
        self._written: list[Rewritten] | None = None
        self.failures: dict[Path, str] = {}  # the files that could not be written, each with the reason
        self.warnings = opened.warnings

    @property
    def _changed(self) -> list[Rewritten]:
        """The files that have been written, or before that those that would be."""
        if self._written is not None:
            return self._written
        return [file for file in self._plan.files if file.roles]

    def write(self) -> None:
        """Replace each file that can be. If this is interrupted, the summary still says what was done."""
        planned, self._written = self._changed, []
        for file in planned:
            try:
                if reason := saving.save(file.document, file.text):
                    self.failures[file.document.path] = reason
            finally:
                if saving.holds(file.document, file.text):
                    self._written.append(file)

    def diff(self) -> bytes:
        """Return all changes as a unified diff."""
        diffs = []
        for file in self._changed:
            name = file.document.path.as_posix()
            diffs.append(unified_diff(name, file.document.text, file.text))
        return "".join(diffs).encode(errors="surrogateescape")

    def lists(self) -> Iterator[str]:
        """Yield what the user must know even under ``--quiet``: all that stays, and each repair."""
        plan = self._plan
        yield from (f"note: {assumption}" for assumption in plan.assumptions)
        for path, reason in (*plan.files_left, *self.failures.items()):
            yield f"{path}: left as it is, because {reason}."
        for file in plan.files:
            for left in file.left:
                yield f"{file.document.path}:{left.line}: left, because {left.obstacle or plan.gaps[left.address]}:"
                yield f"    {without_credentials(left.url)}"
        for file in self._changed if self._repairs else ():
            for repair in file.repairs:
                yield f"{file.document.path}:{repair.line}: {'would mend' if self._written is None else 'mended'}:"
                yield f"    old: {without_credentials(repair.url)}"
                yield f"    new: {self._site.roots[0]}{repair.address}"

    def summary(self) -> Iterator[str]:
        """Yield the lines that say what was done, and what conf.py needs for it."""
        for file in self._written or ():
            yield f"Changed {file.document.path}"
        yield self._totals()
        for file in self._changed:
            if file.moves_anchors:
                yield f"{file.document.path}: its automatic anchors, such as #id1, change. Check links to them."
        for file in self._plan.files:
            for line, url, named in file.mismatches:
                yield f"{file.document.path}:{line}: the link's text names {named.name}, but it leads to another page:"
                yield f"    {without_credentials(url)}"
        mendable = sum(len(file.repairs) for file in self._plan.files)
        if mendable and not self._repairs:
            yield f"Add --repair to mend {mendable:,} of the links that were left."
        yield from self._settings()

    def _totals(self) -> str:
        files = self._plan.files
        if not any(file.roles or file.left for file in files) and not self._plan.files_left:
            return f"Found no link into {self._site.roots[0]} in {counted(len(files), 'file')}."
        roles = sum(file.roles for file in self._changed)
        left = sum(len(file.left) for file in files)
        done = f"{counted(roles, 'link')} in {counted(len(self._changed), 'file')}, and left {left:,}."
        if self._written is None and roles:
            return f"Would replace {done} Add --write to do it."
        return f"Replaced {done}"

    def _settings(self) -> Iterator[str]:
        entries = self._plan.entries
        for entry in entries:
            settings = entry.settings
            conf = Path("conf.py")
            if settings.folder and len(entries) > 1:
                conf = settings.folder / conf
            yield ""
            if entry.is_doxylink:
                yield f"The roles use the doxylink entry {entry.name!r} in {conf}."
                yield 'They need "inv_builder" among its extensions, in the place of "sphinxcontrib.doxylink".'
                continue
            if entry.is_there:
                yield f"The roles need this, which {conf} has:"
            else:
                yield f"The roles need this at the end of {conf}:"
            has_other_entries = settings.has_mapping and not entry.is_there
            has = conf_lines.ConfHas(settings.has_extensions, settings.has_our_extension, has_other_entries)
            source = self._source_for(settings.folder)
            yield from conf_lines.lines(entry.name, self._site.roots[0], source, has, self._complete)

    def _source_for(self, conf_folder: Path | None) -> str | None:
        """Return the source as a conf.py in this folder would name it, or None if it is the site itself."""
        source = self._source
        if is_url(source):
            return None if self._site.is_root(source) else source
        if os.path.isabs(source) or source.startswith("file:"):
            return source
        try:
            return Path(os.path.relpath(source, conf_folder or ".")).as_posix()
        except ValueError:  # on Windows, no relative path leads to another drive
            return Path(source).absolute().as_posix()


def _no_url(source: str) -> InvBuilderError:
    return InvBuilderError(
        f"{without_credentials(source)}: does not show where its site is published. "
        "Add --url with the start that your links share, as in --url https://eigen.example/dox/."
    )
