"""The cache of the extension and the commands.

A site by URL is converted in stages: first its outline, and then again after each step of further pages. A stage
depends only on its steps and on the server's replies, and never on what other builds have read. The cache keeps the
replies, so that the server is asked only for new pages, and the latest stages, so that the same steps cost no
conversion.
"""

import hashlib
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from msgspec.structs import replace

from inv_builder import cache_file, inventory
from inv_builder.cache_file import Result, Stage, Stored
from inv_builder.core.addresses import file_of, is_url, page_of, url_of, without_credentials, without_login
from inv_builder.core.errors import InvBuilderError, SiteChangedError, failing_clearly
from inv_builder.core.model import ALL_PAGES, Inventory
from inv_builder.core.options import Options
from inv_builder.sources.access import Access, files_unchanged
from inv_builder.sources.read_log import ReadLog, ReplyStamp

if TYPE_CHECKING:
    from inv_builder.convert import Conversion, Converter

_DAY = 86400  # seconds
_KEPT_STAGES = 8  # beside the first

_Steps = Sequence[Sequence[str]]


class Trouble(Enum):
    """What can go wrong while the stored conversion still serves."""

    DOWN = auto()  # the site cannot be checked now
    GONE = auto()  # the server answers, and no longer has the site
    NOT_UPDATED = auto()  # the cache's file cannot be replaced
    NOT_CACHED = auto()  # it cannot be written at all


_WORDS_FOR = {
    Trouble.DOWN: "using the cached inventory, because of this",
    Trouble.GONE: "the cached links may be dead, because of this",
    Trouble.NOT_UPDATED: "the cache cannot be brought up to date",
    Trouble.NOT_CACHED: "the inventory is not cached",
}


class Cache(NamedTuple):
    """A stored conversion holds until one of its files changes. A remote site is checked only now and then."""

    folder: Path
    tell: Callable[[Trouble, str], None]  # takes each kind of trouble once, with its message
    days_between_checks: float = 5  # as in intersphinx; below 0, a site is never checked
    checks_each_run: bool = False  # whether one of the site's indexes is asked for between those checks too


def digest_of(value: object) -> str:
    """Return a short text that stands for a value, by how Python writes that."""
    written = repr(value).encode(errors="replace")
    return hashlib.sha256(written).hexdigest()[:24]


def _key_of(steps: _Steps) -> str:
    return digest_of(list(map(list, steps)))


def _file_name(locations: Sequence[str], options: Options, variant: str) -> str:
    """Return the name of a conversion's file. A new password does not change it."""
    places = []
    for location in (*locations, options.site_url):
        places.append(page_of(without_login(location)) if is_url(location) else location)
    digest = digest_of((places, options._replace(site_url=""), variant))
    return f"{digest}.cache"


_FIRST = _key_of([])


class CachedConversion:
    """One conversion, from the cache while that holds. ``load`` comes first, and ``stage`` is then the current one."""

    stage: Stage
    _stored: Stored

    def __init__(
        self,
        cache: Cache,
        locations: Sequence[str],
        options: Options,
        access: Access,
        finish: Callable[["Converter"], "Conversion"],
        variant: str = "",
    ) -> None:
        """``finish`` makes the inventory from what was read, and ``variant`` tells apart different ways to do that."""
        self._cache = cache
        self._locations = locations
        self._names = ", ".join(map(without_credentials, locations))
        self._options = options
        self._access = access
        self._log = access.log
        self._finish = finish
        self._urls = list(filter(is_url, [*locations, options.site_url]))  # which may carry credentials
        self._path = cache.folder / _file_name(locations, options, variant)
        self._converter: Converter | None = None
        self._converter_steps: _Steps = []
        self._made: Inventory | None = None  # the current stage's, if this run has made it
        self._troubles: set[Trouble] = set()
        self._asked_again: set[str] = set()
        self._was_stored = False
        self._is_saved = True
        self._has_started_anew = False

    def unpacked(self, name: str, base: str = "") -> Inventory:
        """Return the inventory, with ``base`` before each address. ``name`` is for a message about it."""
        if self._made is None:
            return inventory.load(self.stage.data, name, base).inventory
        rows = [replace(row, address=base + row.address) for row in self._made.rows]
        return self._made._replace(rows=rows)

    def load(self, refresh: bool = False) -> None:
        """Take the stored conversion if it holds, or else make one. Raise InvBuilderError if neither can be had."""
        stored = None if refresh else cache_file.read(self._path)
        if stored is None or not files_unchanged(stored.log):
            self._convert_anew()
        else:
            self._was_stored = self._access.has_cache = True
            self._take_up(stored)
            if stored.log.urls:
                self._check_site()
        self.save()

    def _check_site(self) -> None:
        """Ask the server about all saved files if that is due, or else about one if each run does so."""
        days_since_check = (time.time() - self._stored.checked) / _DAY
        if 0 <= self._cache.days_between_checks <= days_since_check:
            self._renew_unless(self._is_all_unchanged)
        elif self._cache.checks_each_run:
            self.check_samples([])

    @property
    def is_remote(self) -> bool:
        """Whether it was read from a server, so that it may be stale between two checks."""
        return bool(self._log.urls)

    # Going from stage to stage

    def rewind(self) -> None:
        """Go back to the first stage."""
        if self.stage.steps:
            self._go_to(_FIRST)

    def remembers(self, references: str) -> bool:
        """Tell whether the cache has the stage at which the references with this digest ended before."""
        result = self._stored.results.get(references)
        return result is not None and result.stage in self._stored.stages

    def recall(self, references: str) -> None:
        """Go to the stage at which the references with this digest ended before, and check its samples."""
        key, samples = self._stored.results[references]
        if key != _key_of(self.stage.steps):
            self._go_to(key)
        if samples is not None:
            self.check_samples(samples)

    def remember(self, references: str, samples: list[str] | None) -> None:
        """Note that the references with this digest end at the current stage."""
        result = Result(_key_of(self.stage.steps), samples)
        if self._stored.results.get(references) != result:
            self._stored.results[references] = result
            self._is_saved = False

    def read_pages(self, pages: Collection[str]) -> None:
        """Take one more step. Raise InvBuilderError if the site cannot be converted with these pages.

        If the site has been deployed anew, the result is the first stage of its new build.
        """
        revision = self.stage.revision
        self.check_pages(set(pages) - self._stored.used)  # a few may be saved already, as samples
        if self.stage.revision != revision:
            return
        steps = [*self.stage.steps, sorted(pages)]
        if _key_of(steps) in self._stored.stages:
            self._go_to(_key_of(steps))
            return
        try:
            self._convert(steps)
        except SiteChangedError:
            if self._has_started_anew:
                raise
            self._has_started_anew = True
            self._convert_anew()

    def _go_to(self, key: str) -> None:
        packed = self._stored.stages.pop(key)
        self._stored.stages[key] = packed  # the last ones are kept
        self.stage, self._made = Stage.unpack(packed), None

    # Asking the server about what is saved

    def url_of(self, page: str) -> str:
        """Return the URL from which a page of the site is fetched."""
        return url_of(self.stage.url, unquote(file_of(page)))

    def check_pages(self, pages: Iterable[str]) -> None:
        """Ask the server about those of these pages that earlier runs saved. If one has changed, start afresh."""
        saved = []
        for url in map(self.url_of, sorted(pages)):
            is_from_earlier_run = url in self._log.urls and url not in self._log.fresh
            if is_from_earlier_run and url not in self.stage.lost:
                saved.append(url)
        if saved:
            self._renew_unless(lambda: self._access.urls_unchanged(self._urls, saved))

    def check_samples(self, urls: Collection[str]) -> None:
        """Ask the server about these files, or else about one index. If the site has changed, start afresh."""
        if self._cache.days_between_checks >= 0 and not self._log.fresh.issuperset(self._log.urls):
            self._renew_unless(lambda: self._access.site_looks_unchanged(self._urls, urls))

    def has_failed(self, url: str) -> bool:
        """Tell whether a lost file was lost in another way than by being missing."""
        stamp = self._log.urls.get(url)
        return stamp is not None and stamp.status not in (404, 410)

    def ask_again(self, lost: Iterable[str]) -> bool:
        """Ask for files that an earlier run could not get. If one comes, go to a new first stage and return True."""
        logged = set(lost).intersection(self._log.urls)
        urls = sorted(logged - self._log.fresh - self._asked_again)
        self._asked_again.update(urls)
        recovered = self._access.recovered_urls(self._urls, urls) if urls else []
        if not recovered:
            return False
        for url in recovered:
            self._log.forget_reply(url)
        self._renew(self._convert_from_saved_replies)
        return True

    def _is_all_unchanged(self) -> bool:
        if not self._access.urls_unchanged(self._urls, list(self._log.urls)):
            return False
        self._stored.checked = time.time()
        self._is_saved = False
        return True

    def _renew_unless(self, is_unchanged: Callable[[], bool]) -> None:
        if not self._troubles.isdisjoint([Trouble.DOWN, Trouble.GONE]):
            return
        stamps = dict(self._log.urls)
        try:
            if is_unchanged():
                self._is_saved &= stamps == self._log.urls  # which may have new validators
            else:
                self._renew(self._convert_anew)
        except InvBuilderError as error:
            self._tell(Trouble.DOWN, error)

    def _renew(self, convert: Callable[[], None]) -> None:
        """Convert the site again. If that fails, the stored conversion stands."""
        log = self._log.snapshot()
        try:
            convert()
        except InvBuilderError as error:
            first_reply = next(iter(self._log.urls.values()), ReplyStamp())
            is_denied = first_reply.status in (401, 403)  # which says nothing about what the server has
            self._tell(Trouble.DOWN if error.may_pass or is_denied else Trouble.GONE, error)
            self._log.take_up(log)

    # Converting

    def _take_up(self, stored: Stored) -> None:
        self._stored = stored
        self._log.take_up(stored.log)
        self._go_to(_FIRST)

    def _convert_anew(self) -> None:
        self._log.take_up(ReadLog(bodies={} if self._options.grows else None))
        self._start(time.time())

    def _convert_from_saved_replies(self) -> None:
        used = self._stored.used
        try:
            self._start(self._stored.checked)
        except SiteChangedError:
            self._convert_anew()
        else:
            self._stored.used = used

    def _start(self, checked: float) -> None:
        """Make the first stage, and drop all others."""
        from inv_builder.convert import read_one_build  # with a warm cache, no generator is ever imported

        self._converter = None
        with failing_clearly(self._names):
            converter = read_one_build(self._locations, self._options, self._access)
            conversion = self._finish(converter)
        self._stored = Stored(checked, self._log)
        self._keep(converter, conversion, [])

    def _convert(self, steps: _Steps) -> None:
        """Make the stage after these steps, and go on from the converter's last step if it is on the way there."""
        from inv_builder.convert import Converter

        converter = self._converter
        done = self._converter_steps
        self._converter = None  # after a failure it cannot go on
        with failing_clearly(self._names):
            if ALL_PAGES in steps[-1]:
                converter = Converter(self._locations, self._options._replace(complete=True), self._access)
                done = steps
            elif converter is None or _key_of(done) != _key_of(steps[: len(done)]):
                converter = Converter(self._locations, self._options, self._access)
                done = []
            for pages in steps[len(done) :]:
                converter.read_pages(pages)
            conversion = self._finish(converter)
        self._stored.used.update(steps[-1])
        self._keep(converter, conversion, steps)

    def _keep(self, converter: "Converter", conversion: "Conversion", steps: _Steps) -> None:
        """Make a conversion the current stage, and store it."""
        data = inventory.dump(conversion.inventory)
        report, outline = conversion.report, conversion.outline
        revision = self._log.revision
        if outline and outline.read is not None:
            self._converter, self._converter_steps = converter, steps
        elif not steps:
            revision = digest_of((hashlib.sha256(data).digest(), sorted(report.lost)))
        if not outline and not steps:
            self._log.bodies = None
        defects = [warning for warning in report.warnings if warning not in report.own_faults]
        lists = converter.name_lists() if self.is_remote else []
        self.stage = Stage(
            data, conversion.url, revision, report.own_faults, defects, report.lost, outline, steps, lists
        )
        self._made = conversion.inventory
        self._stored.stages[_key_of(steps)] = self.stage.packed()
        self._is_saved = False

    # Ending

    def save(self) -> None:
        """Write the cache's file, if anything has changed."""
        if self._is_saved:
            return
        self._is_saved = True
        stored = self._stored
        later = [key for key in stored.stages if key != _FIRST]
        for key in later[:-_KEPT_STAGES]:
            del stored.stages[key]
        results = []
        for references, result in stored.results.items():
            if result.stage in stored.stages:
                results.append((references, result))
        stored.results = dict(results[-_KEPT_STAGES:])
        stored.log = self._log
        try:
            cache_file.write(self._path, stored)
        except InvBuilderError as error:
            self._tell(Trouble.NOT_UPDATED if self._was_stored else Trouble.NOT_CACHED, error)

    def release(self) -> None:
        """Close the connections, and free the memory that only further reading needs. Such reading then starts over."""
        self._converter = self._made = None
        self._access.close()

    def _tell(self, trouble: Trouble, error: InvBuilderError) -> None:
        if trouble not in self._troubles:
            self._troubles.add(trouble)
            self._cache.tell(trouble, f"{_WORDS_FOR[trouble]}: {error}")
