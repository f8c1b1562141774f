"""From symbols to the rows of an inventory. docs/inventory.md specifies the spellings, which must never change."""
