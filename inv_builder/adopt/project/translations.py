"""The paragraphs that have a translation. Sphinx finds it by the paragraph's source, so a role would lose it."""

import struct
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from babel.messages.mofile import read_mo
from babel.messages.pofile import PoFileError, read_po

from inv_builder.adopt.project.selection import SphinxProject
from inv_builder.core.errors import InvBuilderError
from inv_builder.core.model import flattened


class Translations:
    """The translated paragraphs of one project. It is false if none of them can hold a link."""

    def __init__(self, project: SphinxProject) -> None:
        self._project = project

    def __bool__(self) -> bool:
        return bool(self._by_word)

    def has(self, paragraph: str, word: str) -> bool:
        """Tell whether a paragraph is translated. ``word`` is the one in it that holds the link."""
        paragraph = " ".join(paragraph.split())
        # Sphinx may cut a version or a classifier off, or join them on.
        sources = self._by_word.get(word, ())
        return paragraph in sources or any(source in paragraph or paragraph in source for source in sources)

    @cached_property
    def _by_word(self) -> dict[str, set[str]]:
        by_word: dict[str, set[str]] = {}
        for source in flattened(map(_translated, self._catalogues())):
            words = source.split()
            for word in words:
                if "/" in word or "`" in word:
                    by_word.setdefault(word, set()).add(" ".join(words))
        return by_word

    def _catalogues(self) -> set[Path]:
        """Return the files of translations. A compiled one counts only where its source is missing."""
        top = self._project.folder
        if top is None:
            return set()
        files: set[Path] = set()
        for folder in self._project.settings.locale_folders:
            files.update(filter(Path.is_file, (top / folder).glob("**/*.[pm]o")))
        return {file for file in files if file.suffix == ".po" or file.with_suffix(".po") not in files}


def _translated(catalogue: Path) -> Iterator[str]:
    try:
        with catalogue.open("rb") as stream:
            messages = read_po(stream, abort_invalid=True) if catalogue.suffix == ".po" else read_mo(stream)
    except (OSError, ValueError, LookupError, PoFileError, struct.error) as error:
        raise InvBuilderError(
            f"{catalogue}: cannot be read ({error}), so a role could lose its translations. "
            "Mend the file, or move it away."
        ) from None
    yield from (message.id for message in messages if message.string and isinstance(message.id, str))
