"""Reading the pages that references need. The extension, ``search`` and ``adopt`` all do that here.

The reading goes in rounds, from each site's outline. In a round every reference is looked up, and the unread pages that
have a say about them are read together. It starts from the outline in every run, so the result depends only on the
references and on the sites. The cache only spares requests and conversions.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from inv_builder.cache import CachedConversion
from inv_builder.core.errors import InvBuilderError
from inv_builder.core.model import ALL_PAGES, WHOLE_SITE, NameLists, Outline
from inv_builder.lookup.pages import Grounds, Need, Page, PageSearch
from inv_builder.spelling.names import split_name, without_parameters

# The most pages of a site that are read in vain, for all references together. This leaves room within 200 requests for
# the source listings that a page may call for.
MOST_PAGES_IN_VAIN = 150
_SAMPLED_PAGES = 4  # that are checked beside an index of all names, which may have been left from an earlier build


class LinkedSite:
    """A conversion whose pages can be asked for."""

    def __init__(self, conversion: CachedConversion, base: str, notice: Callable[[str], None]) -> None:
        """``base`` is the start of the site's addresses in the lookup, and ``notice`` is told what is read."""
        self.conversion = conversion
        self.base = base
        self.notice = notice
        self.failure = ""  # once the site cannot be converted with more pages, why not

    @property
    def outline(self) -> Outline:
        """How far the site has been read."""
        return self.conversion.stage.outline or WHOLE_SITE

    @property
    def has_unread_pages(self) -> bool:
        """Whether some pages have not been asked for."""
        return self.outline.read is not None

    def state(self) -> str:
        """Return a text that differs whenever the same references may get other links."""
        stage = self.conversion.stage
        steps = list(map(list, stage.steps))
        return repr((stage.revision, steps, sorted(stage.lost), bool(self.failure)))

    def defects(self) -> list[str]:
        """Return a message for each thing that is wrong with the site, as far as it has been read."""
        stage = self.conversion.stage
        return [*stage.defects, *stage.lost.values()]

    def own_paths(self, pages: Iterable[Page]) -> list[str]:
        """Return the paths of those of the pages that are this site's."""
        return [page.path for page in pages if page.site == self.base]

    def unread(self, pages: Iterable[Page]) -> list[str]:
        """Return the paths of those of the pages that can still be asked for."""
        if self.failure:
            return []
        return [path for path in self.own_paths(pages) if not self.outline.was_asked_for(path)]

    def is_worth_reading_whole(self, need: Need) -> bool:
        """Tell whether the site is small and has unread pages, which may give a reference its link or another one."""
        is_open = need.is_missed or need.is_provisional or not need.is_settled
        return is_open and self.outline.is_small and not self.failure and self._may_have(need)

    def _may_have(self, need: Need) -> bool:
        return not need.suspects or self.base in need.suspects

    def why_unseen(self, pages: Iterable[Page]) -> str:
        """Return why one of these pages could not be read, or nothing if all were."""
        for path in sorted(self.own_paths(pages)):
            if path in self.outline.lost:
                return self.conversion.stage.lost[self.outline.lost[path]]
            if self.failure and not self.outline.was_asked_for(path):
                return self.failure
        return ""

    def lost_without_rows(self) -> list[str]:
        """Return the files that could not be had, and whose names no rows tell. Any name may be in one."""
        outline = self.outline
        with_rows = {name for page, name in outline.lost.items() if page not in outline.blind_spots}
        return [name for name in self.conversion.stage.lost if name not in with_rows]

    def samples_for(self, needs: Iterable[Need]) -> list[str] | None:
        """Return the URLs that would change if the site gained a name that is missed, or None if no name is."""
        missed = [need for need in needs if need.is_missed and self._may_have(need)]
        if not missed:
            return None
        samples: set[str] = set()
        all_lists = self.conversion.stage.name_lists or [NameLists()]
        for lists, need in product(all_lists, missed):
            for_initial = lists.by_initial.get(_initial_of(need.text)) if need.suspects else None
            samples.update([for_initial] if for_initial else lists.general)
        pages = {page for need in missed if need.suspects for page in self.own_paths(need.pages)}
        are_listed = all(lists.have_members for lists in all_lists)
        samples.update(map(self.conversion.url_of, sorted(pages)[: _SAMPLED_PAGES if are_listed else None]))
        return sorted(samples)


def _initial_of(text: str) -> str:
    """Return ``w`` for ``geo::Winch::Wind(int)``."""
    *_, name = "", *split_name(without_parameters(text), dots=True)
    return name[:1].lower()


_Steps = dict[LinkedSite, set[str]]  # the pages that each site is to read in one round
_Allowances = dict[LinkedSite, int]  # how many more pages of each may be read in vain


class Verdict(NamedTuple):
    """What a site's faults mean for some references."""

    warnings: list[str]  # about the faults that may have cost a link
    notice: str  # about all others, if there are any


def settle(sites: Sequence[LinkedSite], look_up: Callable[[], list[Need]], rechecks: bool = False) -> list[Need]:
    """Read pages from the sites' current stages on, until no reference needs another. Return the last needs.

    ``look_up`` gives the needs at the current stages, always in the same order. If a name is not found, the server is
    asked whether the site or the name's saved pages have changed. With ``rechecks``, so it is for every reference.
    """
    while True:
        needs = _Rounds(sites, look_up).run()
        if not _notice_changes(sites, needs, rechecks) and not recover(sites, needs):
            return needs
        for site in sites:
            site.conversion.rewind()


def recover(sites: Sequence[LinkedSite], needs: list[Need]) -> bool:
    """Ask again for the lost files that the references need. Return whether one came, which starts its site afresh."""
    has_recovered = False
    for site in sites:
        has_recovered |= site.conversion.ask_again(_lost_files_needed(site, needs))
    return has_recovered


def _lost_files_needed(site: LinkedSite, needs: list[Need]) -> set[str]:
    paths: set[str] = set()
    for need in needs:
        paths.update(site.own_paths(need.pages))
    lost = {name for path, name in site.outline.lost.items() if path in paths}
    if any(_may_be_in_any_file(need, site) for need in needs):
        lost.update(site.lost_without_rows())
    elif paths:  # even a link may lead elsewhere with such a file
        lost.update(filter(site.conversion.has_failed, site.lost_without_rows()))
    return lost


def _may_be_in_any_file(need: Need, site: LinkedSite) -> bool:
    """Tell whether a reference may be unsettled only for want of one of the site's files."""
    return not need.is_settled and site.base in need.suspects


def _notice_changes(sites: Sequence[LinkedSite], needs: list[Need], rechecks: bool) -> bool:
    """Ask about saved files. Return whether one has changed, which starts its site afresh."""
    pages: set[Page] = set()
    for need in needs:
        if rechecks or not need.is_settled:
            pages.update(need.pages)
    revisions = _revisions(sites)
    for site in sites:
        if (samples := site.samples_for(needs)) is not None:
            site.conversion.check_samples(samples)
        site.conversion.check_pages(site.own_paths(pages))
    return _revisions(sites) != revisions


def _revisions(sites: Sequence[LinkedSite]) -> list[str]:
    return [site.conversion.stage.revision for site in sites]


def has_more_to_read(sites: Sequence[LinkedSite], needs: Iterable[Need]) -> bool:
    """Tell whether any of the references could lead to a further request."""
    for need in needs:
        pages = list(need.pages)
        for search in need.searches():
            pages += search.pages
        for site in sites:
            if site.unread(pages) or site.why_unseen(pages) or site.is_worth_reading_whole(need):
                return True
    return False


def verdict_on(site: LinkedSite, needs: Iterable[Need]) -> Verdict:
    """Sort a site's faults into those that may have cost one of these references its link, and the rest."""
    stage = site.conversion.stage
    unlinked: dict[str, str] = {}  # the texts of the references, each with the cause
    is_suspect = False
    for need in needs:
        if cause := site.why_unseen(need.required):
            unlinked[need.text] = cause
        else:
            is_suspect |= _may_be_in_any_file(need, site)

    warnings = []
    costly = set(unlinked.values())
    if unlinked:
        first = min(unlinked)
        others = f" and {len(unlinked) - 1:,} more get" if len(unlinked) > 1 else " gets"
        warnings.append(f"{first}{others} no link, because a page could not be read. {unlinked[first]}")
    if is_suspect:
        lost = [stage.lost[name] for name in sorted(site.lost_without_rows())]
        warnings += [*stage.defects, *lost[:1]]
        costly.update(stage.defects, lost)
    harmless = sorted(set(site.defects()) - costly)
    if not harmless:
        return Verdict(warnings, "")
    return Verdict(warnings, f"no reference depends on the site's defects ({len(harmless):,}), such as {harmless[0]}")


class _Rounds:
    """The rounds of one reading."""

    def __init__(self, sites: Sequence[LinkedSite], look_up: Callable[[], list[Need]]) -> None:
        self._sites = sites
        self._look_up = look_up
        self._read_for: dict[int, set[Page]] = {}  # by the position of a need, the pages that were read for it

    def run(self) -> list[Need]:
        while True:
            needs = self._look_up()
            revisions = _revisions(self._sites)
            steps = self._next_steps(needs)
            if not any(steps.values()):
                return needs
            for site, pages in steps.items():
                if pages:
                    _read(site, pages)
            if _revisions(self._sites) != revisions:  # a site has been deployed anew
                self._read_for.clear()
                for site in self._sites:
                    site.conversion.rewind()

    def _next_steps(self, needs: list[Need]) -> _Steps:
        """Choose each site's pages for one round: all that have a say, and as many others as may be read in vain."""
        steps: _Steps = {site: set() for site in self._sites}
        searches: dict[int, PageSearch] = {}  # by the position of a need that has had all its own pages
        for position, need in enumerate(needs):
            self._read_for.setdefault(position, set()).update(need.pages)
            unread = self._unread(need.pages)
            for site, paths in unread.items():
                steps[site].update(paths)
            if unread or need.is_settled:
                continue
            if search := self._next_search(need):
                searches[position] = search

        allowances = self._allowances(needs, steps)
        smallest_first = sorted(searches, key=lambda position: len(searches[position].pages))
        for position in smallest_first:
            search = searches[position]
            if search.grounds is Grounds.NAMESAKES and self._add_whole(search, steps, allowances):
                self._read_for[position].update(search.pages)
        if not any(steps.values()):  # those pages may make the others needless
            for site in self._sites:
                if any(map(site.is_worth_reading_whole, needs)):
                    steps[site].add(ALL_PAGES)
        if not any(steps.values()):  # and so may a small site's
            for position in searches:
                self._add_blind_search(needs[position], steps, allowances)
        return steps

    def _unread(self, pages: Collection[Page]) -> dict[LinkedSite, list[str]]:
        unread = {}
        for site in self._sites:
            if paths := site.unread(pages):
                unread[site] = paths
        return unread

    def _open_searches(self, need: Need) -> Iterator[PageSearch]:
        return (search for search in need.searches() if self._unread(search.pages))

    def _next_search(self, need: Need) -> PageSearch | None:
        return next(self._open_searches(need), None)

    def _allowances(self, needs: list[Need], steps: _Steps) -> _Allowances:
        """Return how many more pages of each site may be read in vain. Those of settled references do not count."""
        useful: set[Page] = set()
        for position, need in enumerate(needs):
            if need.is_settled:
                useful |= self._read_for[position]
        allowances = {}
        for site, pages in steps.items():
            asked = pages.union(site.outline.read or ())
            in_vain = asked.difference(site.own_paths(useful))
            allowances[site] = MOST_PAGES_IN_VAIN - len(in_vain)
        return allowances

    def _add_whole(self, search: PageSearch, steps: _Steps, allowances: _Allowances) -> bool:
        """Add a search's pages to the steps if they all fit, and return whether they did."""
        new = {}
        for site, paths in self._unread(search.pages).items():
            new[site] = set(paths) - steps[site]
            if len(new[site]) > allowances[site] and not site.outline.lacks_names:
                return False
        for site, new_paths in new.items():
            steps[site] |= new_paths
            allowances[site] -= len(new_paths)
        return True

    def _add_blind_search(self, need: Need, steps: _Steps, allowances: _Allowances) -> None:
        """Add pages on which no index has the name: as many as fit, or all if the indexes are shown to lack names."""
        for search in self._open_searches(need):
            if search.grounds is Grounds.NAMESAKES:
                continue
            is_under_way = False
            for site, paths in self._unread(search.pages).items():
                new = [path for path in paths if path not in steps[site]]
                if search.grounds is Grounds.GUESS:
                    new = new[: max(allowances[site], 0)]
                elif new:
                    amount = "all the other pages" if ALL_PAGES in new else f"{len(new):,} more pages"
                    site.notice(f"the site's indexes lack some names, so {amount} are searched for {need.text}")
                steps[site].update(new)
                allowances[site] -= len(new)
                is_under_way |= not steps[site].isdisjoint(paths)
            if is_under_way:
                return


def _read(site: LinkedSite, pages: set[str]) -> None:
    if ALL_PAGES in pages:
        pages = {ALL_PAGES}
    else:
        site.notice(f"reading the pages that references need ({len(pages):,})")
    try:
        site.conversion.read_pages(pages)
    except InvBuilderError as error:
        site.failure = str(error)
