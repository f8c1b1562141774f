"""Losing each page of each fixture in turn. ``python -m tests.tools.lost_pages`` runs all of them."""

import re
import sys
import tempfile
from functools import partial
from pathlib import Path

from inv_builder import InvBuilderError
from inv_builder.convert import convert
from inv_builder.core.model import WHOLE_SITE
from inv_builder.core.options import Options
from inv_builder.inventory.private import is_private
from inv_builder.lookup.finder import Finder, Reach
from inv_builder.lookup.index import Index
from inv_builder.lookup.names.query import path_of
from inv_builder.lookup.names.roles import ANY, FAMILIES, ROLES, role_for
from inv_builder.lookup.pages import NeededPages
from inv_builder.sources.access import Access
from inv_builder.spelling.names import without_parameters
from tests.tools import sites


def converted(root):
    with Access() as access:
        return convert([str(root)], Options(complete=False, grows=True), access)


def references_to(conversion):
    """Every ending of every name, and each class with the members of all classes that it may have them from."""
    references, classes, members = set(), set(), set()
    for row in conversion.inventory.rows:
        if is_private(row) or row.domain not in FAMILIES or "(" in row.name:
            continue
        family = FAMILIES[row.domain]
        path, separator = path_of(row.name, family), "::" if family == "cpp" else "."
        for start in range(len(path)):
            references.add((separator.join(path[start:]), role_for(row), Reach.TOP))
            references.add((separator.join(path[start:]), "any", Reach.ENDINGS))
        members.add(path[-1])
        if row.type.endswith(("class", "type")):
            classes.add(row.name + separator)
    inherited = {(class_ + member, "any", Reach.TOP) for class_ in classes for member in members}
    return references | set(links_of(conversion, inherited))


def links_of(conversion, references):
    """The address of each reference that the extension would link."""
    outline = conversion.outline or WHOLE_SITE
    finder = Finder(Index(conversion.inventory.rows))
    needed = NeededPages(finder, {"": outline})
    links = {}
    for text, name, reach in references:
        role = ROLES.get(name, ANY)
        look_up = partial(finder.find, text, role, reach=reach)
        row = look_up().row
        if row and not any(
            page.path in outline.lost for page in needed.for_name(look_up, text, role, reach, 0).required
        ):
            links[text, name, reach] = row.address
    return links


def things_in(conversion):
    """The full name and the type of what each address documents."""
    rows = sorted(conversion.inventory.rows, key=lambda row: len(without_parameters(row.name)))
    return {plain(row.address): (without_parameters(row.name), row.type) for row in rows if not is_private(row)}


def plain(address):
    return re.sub(r"/(?:index\.html)?(?=#|$)", "", address)


def are_one(link, right, things):
    """Another overload is right for a bare name, and so is Doxygen's copy of a member or of an enum's value."""
    if right is None:
        return False
    link, right = plain(link), plain(right)
    is_copy = re.search(r"#(g*a[0-9a-f]{32}|struct)", right) and link.partition("#")[2] == right.partition("#")[2]
    enums = [things.get(address, ("", ""))[0].rpartition("::")[0] for address in (link, right)]
    is_repeated_value = things[right][1].endswith("enumerator") and enums[0] == enums[1]
    return is_copy or is_repeated_value or things.get(link) == things[right]


def wrong_links(name, work, tag_file=False, step=1):
    """Yields each page with the links that its loss changes, and with the share of links that are left."""
    root = sites.unpack(name, work) / "html"
    if not tag_file:
        for file in [*work.glob("*.tag"), *root.glob("*.tagfile.xml")]:
            file.unlink()
    whole = converted(root)
    references = references_to(whole)
    right = links_of(whole, references)
    for page in sorted(root.rglob("*.*html"))[::step]:
        content = page.read_bytes()
        page.unlink()
        try:
            conversion = converted(root)
        except InvBuilderError:
            continue
        finally:
            page.write_bytes(content)
        links = right if conversion.inventory == whole.inventory else links_of(conversion, references)
        things = things_in(conversion) | things_in(whole)
        wrong = {
            key: (right.get(key), link) for key, link in links.items() if not are_one(link, right.get(key), things)
        }
        yield str(page.relative_to(root)), wrong, len(links) / max(len(right), 1)


if __name__ == "__main__":
    for name in filter(re.compile("".join(sys.argv[1:])).search, sites.NAMES):
        for tag_file in (False, True) if name in sites.DOXYGEN + sites.POXY else (False,):
            with tempfile.TemporaryDirectory() as work:
                cases = list(wrong_links(name, Path(work), tag_file))
            left = sum(share for *_, share in cases) / max(len(cases), 1)
            failed = [(page, wrong) for page, wrong, _ in cases if wrong]
            print(f"{name} {tag_file=}: {len(failed)} of {len(cases)} give a wrong link; {left:.0%} of links are left")
            for page, wrong in failed:
                print(f"  {page}: {len(wrong)}, such as {min(wrong.items(), key=str)}", flush=True)
