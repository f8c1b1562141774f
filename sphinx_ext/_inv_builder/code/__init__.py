"""Links in example code. ``inv_builder.code`` finds what the names mean, and this package does Sphinx's part.

1. ``blocks`` finds a document's blocks and has them read. ``excerpts`` reads the file behind a ``literalinclude``.
2. ``linking`` has them evaluated during a build, and ``checking`` warns of the names that a site lacks.
3. ``markup`` puts the links into the HTML that Sphinx has made, by the ``places`` of their words.
"""
