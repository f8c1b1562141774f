"""The fixtures as folders, and oracles that share no code with the product."""

import html
import io
import re
import tarfile
import zlib
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from lxml import etree
from sphinx.util.inventory import InventoryFile

FIXTURES = Path(__file__).parents[1] / "fixtures"
BREATHE = "breathe-1.9.4-xml"  # no site, but the input of a project that links to one
NAMES = sorted({path.name.removesuffix(".tar.xz") for path in FIXTURES.glob("*.tar.xz")} - {BREATHE})
TYPEDOC = [name for name in NAMES if name.startswith("ts-")]
TYPEDOC_KILN = [name for name in NAMES if name.startswith("tskiln-")]
MARKDOWN = [name for name in NAMES if name.startswith("md")]
POXY = [name for name in NAMES if name.startswith("poxy")]
DOXYGEN = [name for name in NAMES if not name.startswith(("ts", "themed", "md", "poxy"))]


def unpack(name, folder):
    """Gives html/, beside geo.tag or api.json."""
    with tarfile.open(FIXTURES / f"{name}.tar.xz") as archive:
        for member in archive:
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    return folder


def load(data):
    """The addresses by name and type, as Sphinx's own loader reads them. Fails if it loses a row."""
    loaded = InventoryFile.load(io.BytesIO(data), "", lambda base, address: address)
    rows = {
        (name, type_): item[2] if isinstance(item, tuple) else item.uri
        for type_, items in loaded.items()
        for name, item in items.items()
    }
    assert len(rows) == len(lines(data))
    return rows


def lines(data):
    return zlib.decompress(data.split(b"\n", 4)[4]).decode().split("\n")[:-1]


def dead(rows, root):
    @cache
    def anchors(page):
        path = root / page / "index.html" if (root / page).is_dir() else root / page
        found = re.findall(r' (?:id|name)="([^"]+)"', path.read_text(encoding="utf-8")) if path.is_file() else None
        return set() if found is None else {"", *map(html.unescape, found)}

    places = {key: unquote(address).partition("#") for key, address in rows.items()}
    return {key for key, (page, _, anchor) in places.items() if anchor not in anchors(page)}


class Tags:
    """Looks an address up in a tag file."""

    def __init__(self, path):
        self._root = etree.parse(path)

    def __call__(self, compound, member=None, arglist=None):
        (element, *_) = self._root.xpath("compound[name=$name]", name=compound)
        if member is None:
            return element.findtext("filename")
        if values := element.xpath("member/enumvalue[.=$name]", name=member):
            return f"{values[0].get('file')}#{values[0].get('anchor')}"
        test = "contains(arglist, $arglist)" if arglist != "" else "arglist=''"
        found = element.xpath(f"member[name=$name][{test}]", name=member, arglist=arglist or "")
        return f"{found[0].findtext('anchorfile')}#{found[0].findtext('anchor')}"


def public(rows):
    return {key: address for key, address in rows.items() if not key[1].startswith("invb:")}


def rewrite(paths, pattern, replacement):
    changes = 0
    for path in paths:
        text, count = re.subn(pattern, replacement, path.read_text(encoding="utf-8"))
        path.write_text(text, encoding="utf-8")
        changes += count
    assert changes
