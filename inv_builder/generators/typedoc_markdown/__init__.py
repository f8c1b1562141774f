"""TypeDoc's Markdown, from typedoc-plugin-markdown 4, as any site generator renders it.

``site`` knows how a host spells links and files, ``discovery`` finds the API in a larger site, ``page`` and ``members``
read one page by the plugin's headings, and ``tree`` names the pages from the top down. The names then follow the same
rules as on TypeDoc's own theme.
"""

from inv_builder.generators.typedoc_markdown.generator import TypeDocMarkdown

__all__ = ["TypeDocMarkdown"]
