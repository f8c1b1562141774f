"""Links in example code. A name links only where it is certain what the name means.

1. ``blocks`` finds a document's blocks, and gives each its context.
2. ``syntax`` parses one with tree-sitter. ``cpp`` and ``javascript`` walk the tree, and yield the ``names`` that the
   code does not declare itself. ``cpp_scopes`` keeps what it does declare.
3. ``finding`` looks a name up in the sites, and ``calls`` chooses among its overloads.
4. ``markup`` puts the links into the HTML that Sphinx has made, and ``linking`` runs all that during a build.
"""
