"""Links in example code, for the names that a block settles by itself.

Sphinx highlights each block as ever. ``tokens`` reads Pygments' tokens back from that HTML, ``cpp`` and ``javascript``
find the names among them, ``finding`` looks those up, and ``linking`` puts the links into the HTML.
"""
