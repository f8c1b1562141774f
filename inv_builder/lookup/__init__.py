"""Finding the row that a reference means. This package needs nothing but an inventory's rows.

1. ``index`` sorts the rows into tables, with one ``Scopes`` for each family of languages.
2. ``finder`` goes through the places where the language would look for a name, and collects the full names that it
   could mean there. The rules of the languages are in ``names``.
3. ``choice`` picks among those full names by their kind and their parameters.

``search`` and ``suggestions`` offer names for a text that is short or misspelt. ``targets`` and ``writing`` go the
other way, from an address to a role.
"""
