"""Turning sites into symbols. There are two families of sites, with a folder each: ``doxygen`` and ``typedoc``.

A generator finds its sites and files, fetches and reads them, and hands on final symbols. ``protocol`` says what it
must answer. ``crawl`` fetches pages, ``page_reader`` reads each, and ``ledger`` accounts for them.

Each generator imports its readers of pages only once it has found a site, so that a tag file does not pay for them.
"""

from inv_builder.generators.doxygen import Doxygen
from inv_builder.generators.doxygen.mcss.generator import MCss
from inv_builder.generators.protocol import Generator
from inv_builder.generators.typedoc import TypeDoc
from inv_builder.generators.typedoc.markdown.generator import TypeDocMarkdown

# A site or a file goes to the first generator that claims it.
GENERATORS: list[type[Generator]] = [
    TypeDoc,
    MCss,
    Doxygen,
    TypeDocMarkdown,
]


def titles() -> str:
    """Name the kinds of site, for a message."""
    *others, last = sorted({generator.title for generator in GENERATORS}, key=str.lower)
    return f"{', '.join(others)} or {last}"
