"""TypeDoc's Markdown, from typedoc-plugin-markdown 3 or 4, as any site generator renders it.

``generator`` is the way in, and ``reading`` takes these steps.

1. ``site`` knows how a host spells links and files, ``discovery`` finds the APIs in a larger site, and ``versions``
   chooses among them.
2. ``page`` reads one page. ``sections`` and ``nesting`` make a tree of its headings, ``signature`` reads the line below
   one, and ``members`` and ``exports`` say which declare something. ``words`` has TypeDoc's own headings.
3. ``tree`` names an API's pages from the top down, and ``declarations`` turns them into TypeDoc's declarations.
"""
