"""The files that a site names itself: its front page's scripts, and the pages in its menus."""

import re

from inv_builder.sources import html
from inv_builder.sources.base import Source
from inv_builder.sources.guesses import Guesses

_SCRIPTS = ("menudata.js", "navtreedata.js")
_IN_FRONT_PAGE = html.Attributes("//script/@src | //div[starts-with(@class, 'tabs')]//a/@href")
_IN_SCRIPT = re.compile(r'"(?P<page>[\w-]++\.\w++)["#]')  # "annotated.html"


def named_files(root: Source, front_page: str) -> set[str]:
    named = {link.removeprefix("./") for link in _IN_FRONT_PAGE(html.parse(root.text(front_page) or ""))}
    has_scripts = any(name.endswith(".js") for name in named)
    # A script that the front page does not load may be left from an earlier build.
    scripts = [script for script in _SCRIPTS if script in named or not has_scripts]
    for script in Guesses(root, named).documents(scripts):
        named.update(_IN_SCRIPT.findall(script.text))
    return named
