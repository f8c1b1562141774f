"""Small inputs for cases that the samples do not hold."""

import zlib


def member(name, anchor, arglist="", kind="function", page="a.html"):
    fields = f"<name>{name}</name><anchorfile>{page}</anchorfile><anchor>{anchor}</anchor><arglist>{arglist}</arglist>"
    return f'<member kind="{kind}"><type>int</type>{fields}</member>'


def compound(name, *content, kind="class", page="a.html"):
    return f'<compound kind="{kind}"><name>{name}</name><filename>{page}</filename>{"".join(content)}</compound>'


def tag_file_of(*compounds):
    return f"<tagfile>{''.join(compounds)}</tagfile>"


def foreign_inventory(*lines):
    header = b"# Sphinx inventory version 2\n# Project: p\n# Version: 1\n# The rest is compressed using zlib.\n"
    return header + zlib.compress("".join(f"{line}\n" for line in lines).encode())
