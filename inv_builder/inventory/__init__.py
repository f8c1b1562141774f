"""From symbols to rows, and the ``objects.inv`` file. docs/inventory.md specifies the spellings, which never change."""

from inv_builder.inventory.file import Loaded, accept, dump, is_compressed, load

__all__ = ["Loaded", "accept", "dump", "is_compressed", "load"]
