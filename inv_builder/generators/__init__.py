"""One folder for each kind of site. A generator detects its sites and files, fetches and reads them, and hands on
final symbols. ``protocol`` says what it must answer.
"""

from inv_builder.generators.doxygen import Doxygen
from inv_builder.generators.mcss import MCss
from inv_builder.generators.protocol import Generator
from inv_builder.generators.typedoc import TypeDoc
from inv_builder.generators.typedoc_markdown import TypeDocMarkdown

# A site or a file goes to the first generator that claims it.
GENERATORS: list[type[Generator]] = [
    TypeDoc,
    MCss,
    Doxygen,
    TypeDocMarkdown,
]


def titles() -> str:
    """The kinds of site, for a message."""
    *others, last = sorted({generator.title for generator in GENERATORS}, key=str.lower)
    return f"{', '.join(others)} or {last}"
