"""Finding the row that a reference means. This package needs nothing but an inventory's rows.

1. ``index`` sorts the rows into tables, with one ``scopes.Scopes`` for each family of languages.
2. ``query`` takes the reference's text apart, and ``roles`` says which types of row its role accepts.
3. ``finder`` goes through the places where the language would look for the name, and collects the full names that it
   could mean there. ``top_scopes``, ``templates`` and ``own_types`` each know one of the language's rules.
4. ``choice`` picks among those full names by kind, and ``overloads`` by parameters.

``search`` and ``suggestions`` offer names for a text that is short or misspelt. ``targets`` and ``writing`` go the
other way, from an address to a role.
"""
