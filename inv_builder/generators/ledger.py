"""Accounting for a site's pages: reporting those that are cut short, foreign, missing or not understood.

The checks are made here, so that all kinds of site fail in the same way.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Generic
from urllib.parse import unquote

from inv_builder.core.addresses import FRONT_PAGE, with_anchor
from inv_builder.core.errors import InvBuilderError, ReadingFault, site_changed
from inv_builder.core.model import Description
from inv_builder.core.report import Report
from inv_builder.generators.page_reader import ForeignPage, KindOfPages, Landmark, PageResult, ParsedPage
from inv_builder.sources.base import Source

_LONGEST_TEXT = 400  # characters of a description, which is more than a summary has


class PageLedger(Generic[ParsedPage]):
    """What has become of each page of a site. Paths are relative to the site's root."""

    def __init__(self, kind: KindOfPages, root: Source, report: Report, front_page: str = FRONT_PAGE) -> None:
        self.kind = kind
        self.root = root
        self.report = report
        self.front_page = front_page
        self.pages: dict[str, ParsedPage] = {}
        self.descriptions: dict[str, Description] = {}  # by address
        self.missing: set[str] = set()
        self.foreign: dict[str, ForeignPage] = {}
        self.required: set[str] = set()  # the pages that the site must have, by its own menus and indexes
        self.expected: set[str] = set()  # those whose loss is only a warning, however many they are
        self.builds: dict[str, str] = {}  # for each page, what its header says of the project's version
        self._reported_missing: set[str] = set()
        self._unreadable: set[str] = set()
        self._seen_landmarks: set[Landmark] = set()
        self._lost_landmarks: dict[Landmark, str] = {}  # each with the first page that has its sign alone
        self._entry_count = 0
        self._unread_entries: list[tuple[str, str]] = []  # each after its page, until it is reported

    def may_be_foreign(self, path: str) -> bool:
        """Tell whether a healthy site may have a page of its authors' own here."""
        return path == self.front_page or path not in self.required

    def add(self, result: PageResult[ParsedPage]) -> None:
        """Keep a page that has been read, and note what is wrong with it."""
        path = result.path
        if result.fault:
            self.note_unreadable(path, result.fault)
        if result.is_cut:
            self.report.cut(self._name_of(path))
        for landmark, has_class in result.landmarks.items():
            if has_class:
                self._seen_landmarks.add(landmark)
            else:
                self._lost_landmarks.setdefault(landmark, path)
        self.note_descriptions(path, result.descriptions)
        for address, type_ in result.types:
            self._describe(address, Description(type=type_))
        if result.foreign:
            self.note_foreign(path, result.foreign)
        if result.page is not None:
            self.report.used(self.kind.title)
            self.pages[path] = result.page
            self.builds[path] = result.build
            self.count_entries(path, result.entry_count, result.unread_entries)

    def note_unreadable(self, path: str, fault: ReadingFault) -> None:
        """Note a page whose reading has raised an error. It counts as missing, under a message of its own."""
        self.report.unreadable_page(self._name_of(path), fault)
        self.missing.add(path)
        self._unreadable.add(path)

    def note_descriptions(self, path: str, described: Iterable[tuple[str, Description]]) -> None:
        """Keep the first description of each anchor on a page."""
        for anchor, (text, signature, type_) in described:
            if text or signature or type_:
                description = Description(text[:_LONGEST_TEXT], signature[:_LONGEST_TEXT], type_)
                self._describe(with_anchor(path, anchor), description)

    def _describe(self, address: str, description: Description) -> None:
        earlier = self.descriptions.get(address)
        self.descriptions[address] = earlier.completed_by(description) if earlier else description

    def count_entries(self, path: str, count: int, unread: set[str]) -> None:
        """Note how many entries a page has, and the anchors of those that were not understood."""
        self._entry_count += count
        self._unread_entries += [(path, anchor) for anchor in unread]

    def note_foreign(self, path: str, page: ForeignPage) -> None:
        """Note a page that is not the generator's. After an error page, a server is asked for nothing further."""
        self.foreign[path] = page
        self._report_if_fault(path)

    def _report_if_fault(self, path: str) -> None:
        wanted = self.kind.page_name
        found = self.foreign[path].description
        if self.foreign[path].is_error_page or not self.may_be_foreign(path):
            self.report_wrong_page(path, wanted, found)
        elif path == self.front_page:
            self.report.note(f"{self._name_of(path)}: holds {found}, and not {wanted}, so it gives no labels")

    def report_wrong_page(self, path: str, wanted: str, found: str) -> None:
        """Report that something else stands in a page's place. ``wanted`` and ``found`` describe the two."""
        is_error_page = path in self.foreign and self.foreign[path].is_error_page
        self.report.wrong(self._name_of(path), wanted, found, is_error_page)

    def is_lost(self, path: str) -> bool:
        """Tell whether the conversion goes on without a page. What the indexes put on it then stays, as unread."""
        return bool(self.report.lost) and self._name_of(path) in self.report.lost

    def is_gone(self, path: str) -> bool:
        """Tell whether a page is missing, so that all addresses on it are dead."""
        return path in self.missing and not self.is_lost(path)

    def drop_lost_pages(self) -> None:
        """Forget what was read from pages that have turned out to be cut short, or to be something else."""
        for path in list(filter(self.is_lost, self.pages)):
            del self.pages[path]

    def _name_of(self, path: str) -> str:
        return self.root.name(unquote(path))

    def lacks_most(self) -> bool:
        """Tell whether most pages are missing. Then this is a copy of the indexes, for a site that is elsewhere.

        Those that the site's own lists name decide, since its tag file may also have the pages of other sites.
        """
        absent = {path for path in self.missing if not self.is_lost(path)}
        listed = (self.required | self.expected) - {self.front_page}
        present = listed & self.pages.keys()
        if present:
            return len(listed & absent) > len(present)
        return len(absent) > len(self.pages)

    def report_faults(self) -> None:
        """Report foreign pages, missing ones and unread entries. Raise an error if that is most of the site."""
        for path in sorted(self.foreign):
            self._report_if_fault(path)
        self._report_missing_pages()
        self._report_unread_entries()
        self._report_lost_landmarks()

    def _report_lost_landmarks(self) -> None:
        for landmark in self.kind.landmarks:
            if landmark in self._lost_landmarks and landmark not in self._seen_landmarks:
                name = self.root.name(self._lost_landmarks[landmark])
                css_class = landmark.classes.split()[0]
                self.report.warn(
                    f"{name}: this theme lacks the CSS class {css_class}, "
                    f"so some names may be wrong or missing. {self.kind.other_source}"
                )

    def _report_unread_entries(self) -> None:
        unread, self._unread_entries = self._unread_entries, []
        if not unread:
            return
        path, anchor = min(unread)
        cause = (
            f"{self.root.name(path)}#{anchor}: this entry is in markup that inv-builder does not know "
            f"({len(unread):,} of the site's {self._entry_count:,} entries are)"
        )
        is_one_odd_page = len({page for page, _ in unread}) == 1 and len(self.pages) > 1
        if len(unread) > self._entry_count / 2 and not is_one_odd_page:
            raise InvBuilderError(f"{cause}. {self.kind.other_source}")
        self.report.warn(f"{cause}, so it may have no link or a wrong name. {self.kind.other_source}")

    def _report_missing_pages(self) -> None:
        named = (self.missing - self._unreadable) & (self.required | self.expected)
        new = {path for path in named - self._reported_missing if not self.is_lost(path)}
        if not new:
            return
        self._reported_missing |= new
        absent = self._reported_missing
        first = self.root.name(min(absent))
        may_be_copy_of_indexes = self.root.is_local and self.front_page in self.missing
        required_and_absent = len(self.required & absent)
        required_and_there = len(self.required - absent)
        if required_and_absent > max(required_and_there, 1) and not may_be_copy_of_indexes:
            raise InvBuilderError(
                f"{first}: missing, like most of what the site's menus and indexes name ({len(absent):,} files). "
                "Tools such as wget miss the pages that only scripts link to. Give the site's URL, a complete copy, "
                "its tag file or its search index."
            )
        if self.report.allows_losses and not (may_be_copy_of_indexes and self.lacks_most()):
            for name in map(self._name_of, new):
                self.report.lose(name, f"{name}: missing, though the site's indexes name it. Tell the site's owners.")
        else:
            self.report.warn(
                f"{first}: missing, though the site's indexes name it ({len(absent):,} such pages in all). "
                "The names on missing pages get no links. Restore the pages."
            )

    def report_mixed_builds(self, listed: set[str]) -> None:
        """Report a listed page that is from another build than most. One that is not listed does no harm."""
        builds = {}
        for path in sorted(listed - {self.front_page}):
            if build := self.builds.get(path):
                builds[path] = build
        counts = Counter(builds.values())
        if len(counts) < 2:
            return
        ((usual, _),) = counts.most_common(1)
        odd = [path for path, build in builds.items() if build != usual]
        cause = "is from another build of the site than most pages"
        if self.root.is_local:
            self.report.warn(f"{self.root.name(odd[0])}: {cause}. Build the site again.")
        elif self.report.allows_losses:
            one_of_each = {build: unquote(path) for path, build in builds.items()}
            self.root.confirm(one_of_each.values())  # which notices a deployment
            for name in map(self._name_of, odd):
                self.report.lose(name, f"{name}: {cause}. Build again when the site's deployment has ended.")
        else:
            raise site_changed(self.root.name(odd[0]))
