"""Doxygen's sites, and tag files from any tool.

A reader turns one index or page into mentions, and opens nothing. ``site`` fetches what the readers need, ``evidence``
lays the pages over the indexes, and ``reconcile`` makes final symbols of the result.
"""

from inv_builder.generators.doxygen.generator import Doxygen

__all__ = ["Doxygen"]
