"""TypeDoc's sites, and its JSON.

A reader turns one index into declarations, and opens nothing. ``site`` fetches what they need, ``routers`` gives the
JSON its addresses, and ``exports`` makes final symbols under the names that people import.
"""

from inv_builder.generators.typedoc.generator import TypeDoc

__all__ = ["TypeDoc"]
