"""Sphinx projects of 200 pages and 5,000 references."""

import random
import sys

from inv_builder import inventory
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.roles import ROLES, role_for

PAGES, PER_PAGE = 200, 25
URL = "https://cv.example/"


def references(inventory_file):
    """Each as its role, its full name and its shortest unique tail. Stock intersphinx can link all the full names."""
    rows = inventory.load(inventory_file.read_bytes(), "").inventory.rows
    finder = Finder(rows)
    plain = [row for row in rows if row.name.startswith("cv::") and row.name.replace("::", "").isidentifier()]
    plain = [row for row in plain if row.type.startswith("cpp:") and "operator" not in row.name]
    for row in random.Random(0).sample(plain, PAGES * PER_PAGE):
        parts, role = row.name.split("::"), role_for(row)
        tails = ("::".join(parts[start:]) for start in reversed(range(len(parts))))
        yield role, row.name, next((t for t in tails if finder.find(t, ROLES[role]).row == row), row.name)


def write(folder, settings, roles):
    """Returns the command that builds the project. A side bar of 200 pages would drown the work on references."""
    folder.mkdir()
    (folder / "conf.py").write_text(f"nitpicky = True\nhtml_sidebars = {{'**': []}}\n{settings}\n")
    (folder / "index.rst").write_text("Index\n=====\n\n.. toctree::\n   :glob:\n\n   page*\n")
    for page in range(PAGES):
        lines = (f"See :{role}:`{name}` for more." for role, name in roles[page * PER_PAGE :][:PER_PAGE])
        (folder / f"page{page}.rst").write_text(f"Page {page}\n========\n\n" + "\n\n".join(lines))
    return [sys.executable, "-m", "sphinx", "-q", folder, folder / "_build"]
