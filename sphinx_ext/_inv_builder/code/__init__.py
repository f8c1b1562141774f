"""Links in example code. ``inv_builder.code`` finds what the names mean, and this package does Sphinx's part.

1. ``blocks`` finds a document's code, and ``excerpts`` the file behind a ``literalinclude``.
2. ``reading`` makes programs of them, and ``outcome`` evaluates those. ``cache`` spares a later build both steps.
3. ``linking`` does all that during a build, and ``checking`` warns of the names that a site lacks.
4. ``markup`` puts the links into the HTML that Sphinx has made, by the ``places`` of their words.
"""
