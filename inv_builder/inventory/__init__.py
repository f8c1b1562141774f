"""From symbols to rows, and the ``objects.inv`` file. docs/inventory.md specifies the spellings.

``rows`` collects the rows from the modules that make each sort, and ``file`` and ``forms`` write and read them.
``private`` defines the rows that only our own lookup reads.
"""

from inv_builder.inventory.file import Loaded, accept, dump, is_compressed, load

__all__ = ["Loaded", "accept", "dump", "is_compressed", "load"]
