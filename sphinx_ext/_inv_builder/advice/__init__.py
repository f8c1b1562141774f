"""The notice at the end of a build, which says what to paste into conf.py to settle many names at once.

``failures`` keeps the names that got no link. ``remedies`` groups them by the setting that would settle them.
"""
