"""What Doxygen's page names and anchors give away. They are hints about a symbol, never a way to make its address."""

import hashlib
import re
from functools import lru_cache
from typing import NamedTuple

from inv_builder.addresses import follow
from inv_builder.model import Kind, Path, Symbol
from inv_builder.names import is_operator, split_name
from inv_builder.readers.base import Context, Document
from inv_builder.readers.markup import plain

OTHER_SITE = "belongs to another site"

_ESCAPES = dict(zip("_123456789", "_:/<>*&|.!", strict=True))
_ESCAPES |= {f"0{key}": char for key, char in zip("0123456789abcdefghijkl", ", {}?^%()+=$\\@][#\"~';`", strict=True)}
_ESCAPE = re.compile(r"((?:_x[0-9A-F]{2})+)|_(0.|.)")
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
    "module__": Kind.MODULE,
    "dir_": Kind.DIRECTORY,
}
_PREFIX = re.compile("|".join(_PREFIXES))
_OWN_PAGE = re.compile(r"(?:d\w/d\w\w/)?[^/#]+(?:#|$)")
_SHORT_NAME = re.compile(r"a\d{5,}")
_MEMBER_PAGE = re.compile(r"_g?a[0-9a-f]{32}$")
_MEMBER_ANCHOR = re.compile(r"g{0,2}a?[0-9a-f]{32}(?:a?[0-9a-f]{32})?")
_FILE_NAME = re.compile(r"[^:<\[(]*\.(?:[chi](?:pp|xx|\+\+|[ch])?m?|cu|cuh|inl|[it]pp|tcc|txx|mm?|pyi?|java|cs|md|dox)")
_LINK = re.compile(r"""<a\s(?=[^>]*?class="?el(Ref)?\b)(?=[^>]*?href="?([^"\s>]*))[^>]*>(.*?)</a>""", re.DOTALL)
_END_OF_PAGE = re.compile(r"</html>|</body>|<!-- contents -->", re.IGNORECASE)
_LONGEST_STEM = 128  # longer ones end in a hash


class Link(NamedTuple):
    address: str | None  # None if it leads to another site
    text: str
    start: int
    end: int


def own_address(link: str, page: str) -> str | None:
    """Where a link leads, if that is one of this site's pages. Another site may sit in a folder of this one."""
    target, mark, anchor = link.partition("#")
    address = _own_page(target or mark, page if not target else page[: page.rfind("/") + 1])
    return address and address.removesuffix("#") + mark + anchor


@lru_cache(maxsize=2**14)
def _own_page(link: str, page: str) -> str | None:
    address = follow(link, page)
    return address if address and _OWN_PAGE.match(address) else None


def first_link(markup: str, page: str) -> Link | None:
    match = _LINK.search(markup)
    return _link(match, page) if match else None


def _link(match: re.Match[str], page: str) -> Link:
    return Link(None if match[1] else own_address(match[2], page), plain(match[3]), *match.span())


def links_in(markup: str, page: str) -> list[Link]:
    """Doxygen's links to documented things."""
    return [_link(match, page) for match in _LINK.finditer(markup)]


def check_whole(page: Document, context: Context) -> None:
    if not _END_OF_PAGE.search(page.text, len(page.text) - 512) and not _END_OF_PAGE.search(page.text):
        context.report.cut(page.name)


def stem_of(address: str) -> str:
    """The name of the compound's page, also where each member has a page of its own."""
    return _stem(address.partition("#")[0])


@lru_cache(maxsize=2**14)
def _stem(page: str) -> str:
    name = page.rpartition("/")[2]
    return _MEMBER_PAGE.sub("", name.rpartition(".")[0] or name)


@lru_cache(maxsize=2**14)
def unescape_name(escaped: str) -> str:
    def replace(match: re.Match[str]) -> str:
        if match[1]:
            return bytes.fromhex(match[1].replace("_x", "")).decode(errors="replace")
        return _ESCAPES.get(match[2], match[2].upper())

    return _ESCAPE.sub(replace, escaped)


def is_short_name(stem: str) -> bool:
    return bool(_SHORT_NAME.fullmatch(stem))


def is_spelled_out(stem: str) -> bool:
    return len(stem) < _LONGEST_STEM and not is_short_name(stem)


def kind_by_prefix(stem: str) -> Kind | None:
    """Only for a page known to be a compound's: a page called ``structure`` has a prefix too."""
    prefix = _PREFIX.match(stem)
    return _PREFIXES[prefix[0]] if prefix else None


def decode_compound(address: str) -> Symbol | None:
    """The compound that a page's name spells, if it spells one."""
    page = address.partition("#")[0]
    stem = stem_of(page)
    if not is_spelled_out(stem) or stem.endswith(("_source", "-members", "-example")):
        return None
    prefix = _PREFIX.match(stem)
    if is_file_name(name := unescape_name(stem)):
        return Symbol(tuple(name.split("/")), Kind.FILE, page)
    if not prefix or re.fullmatch(r"classes|namespaces|concepts|namespacemembers.*", stem):
        return None
    return Symbol(split_name(unescape_name(stem[prefix.end() :])), _PREFIXES[prefix[0]], page)


def is_file_name(name: str) -> bool:
    return bool(_FILE_NAME.fullmatch(name))


def label(kind: Kind, address: str, title: str) -> Symbol:
    """A page, group, module or section, whose id only its address tells."""
    stem, anchor = stem_of(address), address.partition("#")[2]
    if anchor:
        return Symbol((anchor,), Kind.SECTION, address, title=title)
    if stem.startswith(("group__", "module__")):
        kind, name = kind_by_prefix(stem) or kind, unescape_name(stem.partition("__")[2])
    elif is_short_name(stem):  # the next build gives this number to another page
        name = re.sub(r"\W+", "_", title.lower()).strip("_") or stem
    elif re.search(r"(?:^|_)_[a-z]", stem):  # capitals are escaped, and underscores are not
        name = re.sub(r"_([a-z])", lambda match: match[1].upper(), stem)
    else:
        name = stem
    return Symbol((name,), kind, address, title=title)


def scope_named(link: Link, context: Context) -> Path:
    """The scope that a link leads to. Its own text may be shortened, or carry a template's parameters."""
    stem = stem_of(link.address or "")
    if (known := context.scopes.get(stem)) and not is_cut(known):
        return known
    path = split_name(link.text, dots=True)
    decoded = decode_compound(link.address) if link.address else None
    is_same = decoded and decoded.path[-1].partition("<")[0] == path[-1].partition("<")[0]
    return decoded.path if decoded and is_same and decoded.kind is not Kind.FILE else path


def is_member_anchor(anchor: str) -> bool:
    return bool(_MEMBER_ANCHOR.fullmatch(anchor))


def enum_hash(anchor: str) -> str | None:
    """The hash of an enumerator's enum, which its anchor contains; None for any other anchor."""
    if len(anchor) < 64 or not is_member_anchor(anchor):
        return None
    return anchor[-65:-33] if len(anchor.lstrip("g")) == 66 else anchor[-64:-32]


def enumerator_kind(name: str, anchor: str) -> Kind | None:
    """The anchor of an ``enum class`` value ends in the hash of its bare name; a plain enumerator's never does."""
    if enum_hash(anchor) is None:
        return None
    digest = hashlib.md5(name.encode(errors="replace"), usedforsecurity=False).hexdigest()
    return Kind.SCOPED_ENUMERATOR if anchor.endswith(digest) else Kind.ENUMERATOR


def is_cut(path: Path) -> bool:
    """The class list may cut a specialisation's name at a ``::`` in its arguments."""
    return any("<" in name and name.count("<") > name.count(">") and not is_operator(name) for name in path)
