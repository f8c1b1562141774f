"""What a conversion has to tell its user."""

from collections import Counter
from dataclasses import dataclass, field

from inv_builder.core.addresses import is_url
from inv_builder.core.errors import InvBuilderError


@dataclass
class Report:
    indexes: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)

    def used(self, index: str) -> None:
        if index not in self.indexes:
            self.indexes.append(index)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

    def skip(self, cause: str, count: int = 1) -> None:
        if count:
            self.skipped[cause] += count

    def cut(self, name: str) -> None:
        if is_url(name):
            # Without a Content-Length, cut text is the only sign of a broken transfer.
            raise InvBuilderError(f"{name}: the reply is cut short. Try again, or convert a downloaded copy.")
        self.warn(f"{name}: the text is cut short, so only its complete entries were kept. Get a complete copy.")

    def absorb(self, other: "Report") -> None:
        for note in other.notes:
            self.note(note)
        self.warnings += other.warnings
        self.skipped += other.skipped

    def remarks(self) -> list[str]:
        """Everything short of a warning, one line for each cause."""
        skips = [f"skipped {count:,}: {cause}" for cause, count in sorted(self.skipped.items())]
        return skips + self.notes
