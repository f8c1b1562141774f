"""Sphinx projects with 25 references on each page."""

import random
import sys

from lxml import html

from inv_builder import inventory
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.index import Index
from inv_builder.lookup.names.roles import ROLES, role_for

REFERENCES, PER_PAGE = 5000, 25
URL = "https://lib.example/"


def with_extension(source, **keys):
    entry = {"url": URL, "source": str(source), **keys}
    return f"extensions = ['inv_builder']\ninv_builder_mapping = {{'lib': {entry}}}"


def with_intersphinx(file):
    return f"extensions = ['sphinx.ext.intersphinx']\nintersphinx_mapping = {{'lib': {(URL, str(file))}}}"


def rows_in(inventory_file):
    return inventory.load(inventory_file.read_bytes(), "").inventory.rows


def plain(rows):
    """Those in a scope, which stock intersphinx can link too."""
    rows = [row for row in rows if row.type.startswith("cpp:") and "operator" not in row.name]
    rows = [row for row in rows if "::" in row.name and not row.name.startswith("std::")]
    return [row for row in rows if row.name.replace("::", "").isidentifier()]


def _sample(rows):
    rows = plain(rows)
    return random.Random(0).sample(rows, min(REFERENCES, len(rows)))


def exact(rows):
    return [(role_for(row), row.name) for row in _sample(rows)]


def in_tutorials(rows, site):
    """The names that OpenCV's tutorials link, which are those that people write about."""
    links = [link for page in site.glob("*/*/tutorial_*.html") for link in html.parse(page).iterfind(".//a[@href]")]
    texts = {link.text_content().removesuffix("()") for link in links}
    references = {row.name: (role_for(row), row.name) for row in plain(rows) if row.name in texts}
    return random.Random(0).sample(sorted(references.values()), len(references))


def shortest(rows):
    finder = Finder(Index(rows))
    references = []
    for row in _sample(rows):
        parts, role = row.name.split("::"), role_for(row)
        ends = ("::".join(parts[start:]) for start in reversed(range(len(parts))))
        references.append((role, next((end for end in ends if finder.find(end, ROLES[role]).row == row), row.name)))
    return references


def unknown(rows):
    """In turn: a slip in the name, a slip in its scope, and a name that is like none."""
    references = []
    for number, row in enumerate(_sample(rows)):
        scope, _, name = row.name.rpartition("::")
        spellings = [f"{scope}::{name}q", f"{scope}q::{name}", f"{scope}::nothing{number}"]
        references.append((role_for(row), spellings[number % 3]))
    return references


def write(folder, settings, references, *options):
    """Returns the command that builds the project. A side bar of 200 pages would drown the work on references."""
    folder.mkdir()
    (folder / "conf.py").write_text(f"nitpicky = True\nhtml_sidebars = {{'**': []}}\n{settings}\n")
    (folder / "index.rst").write_text("Index\n=====\n\n.. toctree::\n   :glob:\n\n   page*\n")
    for page, start in enumerate(range(0, len(references), PER_PAGE)):
        lines = (f"See :{role}:`{name}` for more." for role, name in references[start : start + PER_PAGE])
        (folder / f"page{page}.rst").write_text(f"Page {page}\n=========\n\n" + "\n\n".join(lines))
    return [sys.executable, "-m", "sphinx", "-q", *options, folder, folder / "_build"]


def with_examples(command, files):
    """Gives the project of a command a page for each file of C++, and returns the command."""
    *_, folder, _ = command
    for number, file in enumerate(files):
        text = f"Example {number}\n============\n\n.. literalinclude:: /{file}\n   :language: cpp\n"
        (folder / f"page_of_code{number}.rst").write_text(text)
    return command


def with_pasted_links(folder, rows):
    """Writes a document for each 25 rows, with a pasted link to each, and returns the folder."""
    (folder / "conf.py").write_text("")
    for start in range(0, len(rows), PER_PAGE):
        links = (f"See `it <{URL}{row.address}>`__.\n\n" for row in rows[start : start + PER_PAGE])
        (folder / f"page{start}.rst").write_text("".join(links))
    return folder
