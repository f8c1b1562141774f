"""What a name means in each language.

``query`` takes a reference's text apart, and ``roles`` says which rows its role accepts. ``scopes`` walks through
namespaces, bases and typedefs. ``cpp`` and ``javascript`` add their languages' rules to that walk. ``cpp`` learns what
the site states from ``cpp_types`` and ``cpp_bases``, and matches arguments with ``terms`` and ``templates``. Each other
module has one further rule.
"""
