"""Reading the formats that any site uses, without knowing any generator.

``text`` turns bytes into text, ``wrappers`` takes off what a file was saved in, and ``detection`` tells what it is.
``html``, ``xml`` and ``script_literals`` then parse it. ``error_pages`` recognises what a host sends in its place.
"""
