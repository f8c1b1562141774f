"""Doxygen's sites, and tag files from any tool.

A reader turns one index or page into mentions, and opens nothing. ``site`` fetches what the readers need, ``catalogue``
joins the mentions of each address, and ``reconcile`` makes final symbols of them.
"""

from inv_builder.generators.doxygen.generator import Doxygen

__all__ = ["Doxygen"]
