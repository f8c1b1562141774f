"""Doxygen's sites, and tag files from any tool. ``generator`` is the way in, and the work has four steps.

1. ``site`` decides which files to ask for, with the help of ``fetch``.
2. ``indexes`` and ``pages`` turn each file into *mentions*: what that file says about a documented thing.
3. ``merge`` joins the mentions. Where a page and an index disagree, the page wins.
4. ``naming`` gives each thing its true names and its language.

``model`` holds what the steps share. ``mcss`` reads the pages of m.css, and then uses the last step.
"""

from inv_builder.generators.doxygen.generator import Doxygen

__all__ = ["Doxygen"]
