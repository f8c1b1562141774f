"""Doxygen's XML as m.css and poxy render it.

``page`` and ``entries`` read one page, and ``mentions`` joins the pages. The names then follow Doxygen's own rules.
"""

from inv_builder.generators.mcss.generator import MCss

__all__ = ["MCss"]
