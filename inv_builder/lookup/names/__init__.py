"""What a name means in each language.

``query`` takes a reference's text apart, and ``roles`` says which rows its role accepts. ``scopes`` walks through
namespaces, bases and typedefs. Each other module has one further rule, such as how template arguments choose.
"""
