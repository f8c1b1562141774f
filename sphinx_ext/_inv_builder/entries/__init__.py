"""The entries of conf.py, and the inventory that each one has.

``settings`` and ``doxylink`` read the entries. ``library`` loads one's inventory, and ``libraries`` holds them all.
"""
