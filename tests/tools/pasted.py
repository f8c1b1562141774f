"""Documents of pasted links, in each way that the two markups have."""

import re

from docutils.utils import column_width


def _rst_text(text):
    return re.sub(r"[\\`<*|_]", r"\\\g<0>", text)


def _markdown_text(text):
    return re.sub(r"[\\`<>*|_\[\]&~$]", r"\\\g<0>", text)


def _grid(cell):
    rule = f"+-{'-' * column_width(cell)}-+---+"
    return f"{rule}\n| {cell} | b |\n{rule}"


def _simple(cell):
    rule = f"{'=' * column_width(cell)}  ==="
    return f"{rule}\n{cell}  b\n{rule}"


def _fenced(name, body, fence="```"):
    return f"{fence}{{{name}}}\n{body}\n{fence}"


def _anonymous(text, url):
    return f"`{_rst_text(text)} <{url}>`__"


def _inline(text, url):
    return f"[{_markdown_text(text)}]({url})"


# Each takes a text, a URL and a number of its own.
RST = {
    "anonymous": lambda text, url, n: f"See {_anonymous(text, url)}, too.",
    "named": lambda text, url, n: f"See `{_rst_text(text)} no. {n} <{url}>`_.",
    "wrapped": lambda text, url, n: f"- See `the\n  {_rst_text(text)}\n  <{url[:-9]}\n  {url[-9:]}>`__.",
    "note": lambda text, url, n: f".. note:: ({_anonymous(text, url)})",
    "see also": lambda text, url, n: f".. seealso::\n\n   {_anonymous(text, url)}",
    "description": lambda text, url, n: f".. py:function:: own{n}()\n   :no-index:\n\n   {_anonymous(text, url)}",
    "grid table": lambda text, url, n: _grid(f"{_anonymous(text, url)}."),
    "simple table": lambda text, url, n: _simple(f"{_anonymous(text, url)}."),
    "list table": lambda text, url, n: f".. list-table::\n\n   * - {_anonymous(text, url)}\n     - b",
    "field": lambda text, url, n: f"Text.\n\n:Field: {_anonymous(text, url)}",
    "footnote": lambda text, url, n: f"Text [#n{n}]_.\n\n.. [#n{n}] {_anonymous(text, url)}",
}
MYST = {
    "inline": lambda text, url, n: f"See {_inline(text, url)}, too.",
    "angles": lambda text, url, n: f"See {_inline(text, f'<{url}>')}.",
    "code": lambda text, url, n: f"See [`{text}`]({url}).",
    "wrapped": lambda text, url, n: f"> See [the\n> {_markdown_text(text)}]({url}).",
    "bold": lambda text, url, n: f"- **See {_inline(text, url)} now**",
    "table": lambda text, url, n: f"| a | b |\n|---|---|\n| {_inline(text, url)} | b |",
    "note": lambda text, url, n: _fenced("note", _inline(text, url)),
    "colons": lambda text, url, n: _fenced("seealso", _inline(text, url), ":::"),
    "eval-rst": lambda text, url, n: _fenced("eval-rst", _anonymous(text, url)),
}
# These show their URL.
BARE_RST = {
    "bare": lambda text, url, n: f"See {url} now.",
    "embedded": lambda text, url, n: f"See `<{url}>`__.",
    "doubled": lambda text, url, n: f"See {_anonymous(url, url)}.",
}
BARE_MYST = {
    "autolink": lambda text, url, n: f"See <{url}>.",
    "doubled": lambda text, url, n: f"See {_inline(url, url)}.",
}
# These stay.
TARGETS_RST = {
    "target": lambda text, url, n: f"See name{n}_.\n\n.. _name{n}: {url}",
    "anonymous target": lambda text, url, n: f"See `{_rst_text(text)}`__.\n\n__ {url}",
}
TARGETS_MYST = {
    "reference": lambda text, url, n: f"See [{_markdown_text(text)}][n{n}].\n\n[n{n}]: {url}",
    "tooltip": lambda text, url, n: f'See [{_markdown_text(text)}]({url} "tip").',
}
NAMED_RST = {
    "indirect": lambda text, url, n: f"See `name{n} <{url}>`_ and `that`__.\n\n__ name{n}_",
    "caption": lambda text, url, n: f"See `name{n} <{url}>`_.\n\n.. code-block:: c\n   :caption: name{n}_\n\n   x;",
}
ODD_MYST = {
    "space": lambda text, url, n: f"See [{_markdown_text(text)} ]({url})now.",
    "struck": lambda text, url, n: f"See [~~old~~]({url}).",
    "one line": lambda text, url, n: f"```{{note}} {_inline(text, url)}\n```",
}


def document(way, links, is_myst, first=0):
    """An orphan page that has these pairs of a text and a URL."""
    head = "---\norphan: true\n---\n# Title" if is_myst else ":orphan:\n\nTitle\n====="
    parts = [way(text, url, number) for number, (text, url) in enumerate(links, first)]
    return "\n\n".join([head, *(f"{part}\n\nNext." for part in parts)]) + "\n"
