"""TypeDoc's Markdown, from typedoc-plugin-markdown, as any site generator renders it.

``site`` knows how a host spells links and files, and ``discovery`` finds the API in a larger site. ``page`` reads one
page with the help of ``sections`` and ``members``, and ``tree`` names the pages from the top down.
"""
