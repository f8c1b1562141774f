"""What the name of a page gives away. It is a hint about a thing, and never a way to make its address."""

import re
from functools import lru_cache

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import RECORDS, Kind, NamePath
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.spelling.names import primary_template, split_name

SUBFOLDER = r"d\w/d\w\w"  # with CREATE_SUBDIRS

_ESCAPES = {
    **dict(zip("_123456789", "_:/<>*&|.!", strict=True)),
    **{f"0{key}": char for key, char in zip("0123456789abcdefghijkl", ", {}?^%()+=$\\@][#\"~';`", strict=True)},
}
_ESCAPE = re.compile(r"(?P<bytes>(?:_x[0-9A-F]{2})+)|_(?P<code>0.|.)")  # _xC3_xB6, _01, _3
_ESCAPED_CAPITAL = re.compile(r"_(?P<letter>[a-z])")  # with CASE_SENSE_NAMES=NO
_SURELY_A_CAPITAL = re.compile(r"(?:^|_)_[a-z]")
_PREFIXES = {
    "class": Kind.CLASS,
    "interface": Kind.CLASS,
    "protocol": Kind.CLASS,
    "exception": Kind.CLASS,
    "struct": Kind.STRUCT,
    "union": Kind.UNION,
    "enum": Kind.ENUM,
    "namespace": Kind.NAMESPACE,
    "concept": Kind.CONCEPT,
    "group__": Kind.GROUP,
    "module__": Kind.CPP_MODULE,
    "dir_": Kind.DIRECTORY,
}
_PREFIX = re.compile("|".join(_PREFIXES))
_LIST_PAGE = re.compile(r"classes|namespaces|concepts|namespacemembers.*")  # these have a prefix by chance
_GENERIC = re.compile(r"-g(?:$|_1_1)")  # classRack-1-g, for C#'s Rack<T>
_DIRECTORY = re.compile(r"dir_[0-9a-f]{32}")
_SHORT_NAME = re.compile(r"a\d{5,9}")
_MEMBER_PAGE = re.compile(r"_g?a[0-9a-f]{32}$")  # with SEPARATE_MEMBER_PAGES
_FILE_NAME = re.compile(r"[^:<\[(]*\.[A-Za-z][\w+]*")  # no scope's page has a dot in its name outside brackets
_LONGEST_STEM = 128  # longer ones end in a hash


def stem_of(address: str) -> str:
    """Return the name of the compound's page, also where each member has a page of its own."""
    return _stem(page_of(address))


@lru_cache(maxsize=2**14)
def _stem(page: str) -> str:
    name = page.rpartition("/")[2]
    without_extension = name.rpartition(".")[0] or name
    return _MEMBER_PAGE.sub("", without_extension)


@lru_cache(maxsize=2**14)
def unescape_name(escaped: str) -> str:
    """Return the name that Doxygen has escaped for a page: ``a::b`` for ``a_1_1b``."""
    return _ESCAPE.sub(_unescaped, escaped)


def _unescaped(escape: re.Match[str]) -> str:
    if escape["bytes"]:
        return bytes.fromhex(escape["bytes"].replace("_x", "")).decode(errors="replace")
    return _ESCAPES.get(escape["code"], escape["code"].upper())


def is_short_name(stem: str) -> bool:
    """Tell whether a page has only a number for a name, as with SHORT_NAMES."""
    return bool(_SHORT_NAME.fullmatch(stem))


def is_spelled_out(stem: str) -> bool:
    """Tell whether a page's name holds the whole name of its subject."""
    return len(stem) < _LONGEST_STEM and not is_short_name(stem)


def is_file_name(name: str) -> bool:
    """Tell whether a name has a file's extension."""
    return bool(_FILE_NAME.fullmatch(name))


def kind_by_prefix(stem: str) -> Kind | None:
    """Return the kind that a page's name starts with. Ask only of a compound: an author's page may be ``structure``."""
    if prefix := _PREFIX.match(stem):
        return _PREFIXES[prefix[0]]
    return None


def without_prefix(stem: str) -> str:
    """Return the name of a compound's page without the kind that it starts with."""
    prefix = _PREFIX.match(stem)
    return stem[prefix.end() :] if prefix else stem


def without_template_parameters(path: NamePath, stem: str) -> NamePath:
    """Take off the template parameters that an index shows, unless the page's name proves a specialisation."""
    if is_spelled_out(stem) and "<" not in unescape_name(stem):
        return primary_template(path)
    return path


def in_full(path: NamePath, address: str) -> NamePath:
    """Add the outer scopes that the site's settings hide to a name, where its page's name has them."""
    decoded = decode_compound(address)
    if decoded is None or decoded.kind is Kind.FILE or anchor_of(address):
        return path
    if _GENERIC.search(stem_of(address)):
        return decoded.path
    outer = len(decoded.path) - len(path)
    if outer > 0 and primary_template(decoded.path[outer:]) == primary_template(path):
        return decoded.path[:outer] + path
    return path


def is_source(stem: str) -> bool:
    """Tell whether a page shows a file's code. That of a class named ``read_source`` or ``ReadSource`` ends alike."""
    if not stem.endswith(("_source", "-source")):
        return False
    return "_8" in stem or kind_by_prefix(stem) is None


def is_repeat(stem: str) -> bool:
    """Tell whether the page shows a file's code or repeats a class's members, whatever the site."""
    return is_source(stem) or stem.endswith("-members") or stem == "graph_legend"


def may_be_of_class(stem: str) -> bool:
    """Tell whether a page's name could be that of a class, a struct or a union."""
    return is_short_name(stem) or kind_by_prefix(stem) in RECORDS


def is_directory(stem: str) -> bool:
    """Tell whether a page's name is that of a folder."""
    return bool(_DIRECTORY.fullmatch(stem))


def is_member_page(page: str) -> bool:
    """Tell whether a page documents a single member, as with SEPARATE_MEMBER_PAGES."""
    return bool(_MEMBER_PAGE.search(page.rpartition(".")[0]))


def decode_compound(address: str) -> Mention | None:
    """Return the compound that a page's name spells, if it spells one."""
    page = page_of(address)
    stem = stem_of(page)
    if not is_spelled_out(stem) or stem.endswith(("-members", "-example")) or is_source(stem):
        return None
    name = unescape_name(stem)
    if is_file_name(name) and not stem.startswith(("group__", "module__")):
        return Mention(tuple(name.split("/")), Kind.FILE, page)
    prefix = _PREFIX.match(stem)
    if not prefix or _LIST_PAGE.fullmatch(stem):
        return None
    path = split_name(unescape_name(stem[prefix.end() :]))
    return Mention(path, _PREFIXES[prefix[0]], page)


def label(kind: Kind, address: str, title: str) -> Mention:
    """Return the mention of a page, group, module or section, with the id that its address spells."""
    if anchor := anchor_of(address):
        return Mention((anchor,), Kind.SECTION, address, title=title)
    stem = stem_of(address)
    if stem.startswith(("group__", "module__")):
        prefix, _, escaped = stem.partition("__")
        return Mention((unescape_name(escaped),), _PREFIXES[f"{prefix}__"], address, title=title)
    return Mention((_page_id(stem, title),), kind, address, title=title)


def _page_id(stem: str, title: str) -> str:
    if is_short_name(stem):  # the next build gives this number to another page
        return re.sub(r"\W+", "_", title.lower()).strip("_") or stem
    if stem.startswith("md_") or stem.endswith("-example"):  # made from a file's name, and escaped in the id too
        return stem
    if _SURELY_A_CAPITAL.search(stem):  # in a page's name capitals are escaped, and underscores are not
        return _ESCAPED_CAPITAL.sub(lambda escape: escape["letter"].upper(), stem)
    return stem
