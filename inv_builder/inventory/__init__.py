"""From symbols to rows, and the ``objects.inv`` file. docs/inventory.md specifies the spellings, which never change."""

from inv_builder.inventory.file import MAGIC, Loaded, accept, dump, load

__all__ = ["MAGIC", "Loaded", "accept", "dump", "load"]
