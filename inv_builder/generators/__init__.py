"""One folder for each kind of site. A generator detects its sites and files, fetches and reads them, and hands on
final symbols. ``protocol`` says what it must answer.
"""

from inv_builder.generators.doxygen import Doxygen
from inv_builder.generators.protocol import Generator
from inv_builder.generators.typedoc import TypeDoc

# A site or a file goes to the first generator that claims it.
GENERATORS: list[type[Generator]] = [
    TypeDoc,
    Doxygen,
]


def titles() -> str:
    """The kinds of site, for a message."""
    return " or ".join(sorted({generator.title for generator in GENERATORS}))
