"""Finding what the names in example code mean, as a compiler would. Nothing here needs Sphinx.

There are two steps, and each language has a package with both:

1. A *reader* turns the blocks of one page into a ``Program``: their expressions as plain data. It knows the syntax and
   what the code itself declares, and nothing of any site.
2. An ``Evaluation`` gives each expression its ``Meaning``: a type, and perhaps the row that it links to. What is not
   known stays unknown, and so does all that depends on it.
"""
