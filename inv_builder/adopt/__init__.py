"""Turning pasted links into roles, in reStructuredText and MyST documents.

1. ``project`` tells which files are the documents of a Sphinx project, and what its conf.py means for a role.
2. ``links`` finds a document's links, with a parser from ``markup``. ``site`` tells which lead into the site.
3. ``destinations`` gives the row for each address, and ``repairs`` the row that a dead link must have meant.
4. ``rewriting`` puts a role in the place of each link where a reader would see no difference.
"""
