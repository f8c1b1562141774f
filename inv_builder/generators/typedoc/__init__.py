"""TypeDoc's sites, and its JSON. ``generator`` is the way in, and the work has four steps.

1. ``site`` decides which files to ask for, and ``page_crawl`` fetches the pages.
2. ``indexes`` and ``themes`` turn each file into declarations.
3. ``merge`` lets the pages overrule the indexes, and adds what only the JSON has.
4. ``naming`` gives the declarations the names that people import them by.

``model`` holds what the steps share. ``markdown`` reads typedoc-plugin-markdown's pages, and then uses the last step.
"""

from inv_builder.generators.typedoc.generator import TypeDoc

__all__ = ["TypeDoc"]
