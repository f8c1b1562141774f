"""What a conversion has to tell its user."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from enum import StrEnum

from inv_builder.core.addresses import is_url
from inv_builder.core.errors import InvBuilderError, ReadingFault, wrong_reply
from inv_builder.core.messages import safe_line

DEAD = "dead: the page or anchor is not on the site"


class Shortfall(StrEnum):
    """Why an inventory may lack what its site documents. The values are stored in inventories."""

    OUTLINE = "large-site"
    NO_SITE = "no-site"


_FEW_MEMBERS = 10
_NEARLY_ALL = 0.9
_MAY_BE_MISSING = "so members, labels and true names that only the pages show may be missing"
_NOTES = {
    Shortfall.OUTLINE: f"this outline was read from the indexes alone, {_MAY_BE_MISSING}, and links may be dead",
    Shortfall.NO_SITE: f"the site was not read, {_MAY_BE_MISSING}; for a complete reading, give its folder or URL",
}


@dataclass
class Report:
    """Collects the notes, warnings and losses of one conversion."""

    indexes: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    shortfall: Shortfall | None = None
    own_faults: list[str] = field(default_factory=list)  # the warnings about the user's own files and settings
    allows_losses: bool = False  # then a site's file that cannot be had is noted in ``lost``, and is no error
    lost: dict[str, str] = field(default_factory=dict)  # by the name of each such file, a message with the cause
    has_unreadable_index: bool = False  # then no outline can stand for a site

    def scratch(self) -> "Report":
        """Return an empty report that treats faults as this one does."""
        return Report(allows_losses=self.allows_losses)

    def used(self, index: str) -> None:
        """Note that a kind of index or page has been read."""
        if index not in self.indexes:
            self.indexes.append(index)

    def note(self, text: str) -> None:
        """Add something that the user may want to know, unless it has been said."""
        text = safe_line(text)
        if text not in self.notes:
            self.notes.append(text)

    def warn(self, text: str) -> None:
        """Add a warning, unless it has been given."""
        text = safe_line(text)
        if text not in self.warnings:
            self.warnings.append(text)

    def warn_of_own_fault(self, text: str) -> None:
        """Add a warning about the user's own files or settings, and not about a site."""
        self.warn(text)
        self.own_faults.append(safe_line(text))

    def warn_of_lost_anchors(self, place: str, lacking: int, members: int) -> None:
        """Warn if nearly all of a site's members lack an anchor. A few do on any site."""
        if lacking >= _FEW_MEMBERS and lacking > _NEARLY_ALL * members:
            self.warn(
                f"{place}: {lacking:,} of the site's {members:,} members have no anchor, so links cannot lead to them. "
                "Something may have removed the pages' ids. Give a copy of the generator's own output."
            )

    def lose(self, name: str, message: str) -> None:
        """Note that the conversion goes on without a file. The first message about it stays."""
        self.lost.setdefault(name, safe_line(message))

    def skip(self, cause: str, count: int = 1) -> None:
        """Count entries that get no row, by the cause."""
        if count:
            self.skipped[cause] += count

    def cut(self, name: str) -> None:
        """Report text that is cut short. Its complete entries stand, unless the server can be asked again later."""
        if is_url(name) and self.allows_losses:
            self.lose(name, f"{name}: the reply is cut short. Try again, or convert a downloaded copy.")
        else:
            self.warn(f"{name}: the text is cut short, so only its complete entries were kept. Get a complete copy.")

    def wrong(self, name: str, wanted: str, found: str, is_error_page: bool) -> None:
        """Report that something else came in a file's place. A server's error page is an error, since that may pass."""
        message = f"{name}: holds {found}, and not {wanted}, so the names in that file get no links. Get it again."
        if is_url(name) and is_error_page:
            self.fail(name, wrong_reply(name, wanted, found))
        elif self.allows_losses:
            self.lose(name, message)
        else:
            self.warn(message)

    def unreadable_page(self, name: str, fault: ReadingFault) -> None:
        """Report that a page counts as lost, because reading it has raised an error."""
        if fault.traceback:
            fault.log_traceback()
        message = f"{fault.message} The names on that page get no links."
        if self.allows_losses:
            self.lose(name, message)
        else:
            self.warn(message)

    @contextmanager
    def reading_index(self, name: str) -> Iterator[None]:
        """Let whatever goes wrong inside the block cost only this index, which then gives way to the pages."""
        try:
            yield
        except Exception as error:
            fault = ReadingFault.of(error, name)
            self.has_unreadable_index = True
            if fault.traceback:
                fault.log_traceback()
                self.warn(f"{fault.message} The pages were read in its place.")
            else:
                cause, _, _ = fault.message.partition(". ")  # the rest is for someone who has only that file
                self.note(f"{cause}; the pages were read in its place")

    def fail(self, name: str, error: InvBuilderError) -> None:
        """Raise the error, unless the conversion may go on without that file."""
        if not self.allows_losses:
            raise error
        self.lose(name, str(error))

    def absorb(self, other: "Report") -> None:
        """Add all that another report says to this one."""
        for index in other.indexes:
            self.used(index)
        for note in other.notes:
            self.note(note)
        self.warnings += other.warnings
        self.skipped += other.skipped
        self.lost |= other.lost

    @contextmanager
    def draft(self) -> Iterator["Report"]:
        """Yield a report that keeps what is added to this one inside the block. This one then forgets it."""
        before, draft = deepcopy(self), Report()
        try:
            yield draft
        finally:
            draft.__dict__, self.__dict__ = self.__dict__, before.__dict__

    def omissions(self) -> list[str]:
        """Return one line for each cause of a skip, and for each assumption."""
        return self.skips() + self.notes

    def skips(self) -> list[str]:
        """Return one line for each cause of a skip."""
        return [f"skipped {count:,}: {cause}" for cause, count in sorted(self.skipped.items())]

    def all_notes(self) -> list[str]:
        """Return the notes, with one on why names may be missing."""
        if self.shortfall:
            return [*self.notes, _NOTES[self.shortfall]]
        return self.notes

    def remarks(self) -> list[str]:
        """Return all that the user should be told, apart from warnings."""
        return self.skips() + self.all_notes()
