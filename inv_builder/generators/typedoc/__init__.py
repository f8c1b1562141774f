"""TypeDoc's sites, and its JSON.

A reader turns one index or page into declarations, and opens nothing. ``site`` fetches what they need, ``overlay`` lets
the pages overrule the indexes, ``details`` adds what the JSON has, and ``exports`` makes final symbols under the names
that people import.
"""

from inv_builder.generators.typedoc.generator import TypeDoc

__all__ = ["TypeDoc"]
