"""Reading the hits of the search box, from ``search/all_0.js`` and its like."""

import posixpath
import re
from collections.abc import Iterator

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import Kind, NamePath
from inv_builder.formats.text import unescape
from inv_builder.generators.doxygen.indexes import search_data
from inv_builder.generators.doxygen.indexes.search_data import SearchRow
from inv_builder.generators.doxygen.model import anchors, links, page_names
from inv_builder.generators.doxygen.model.mentions import QUALIFIED, IndexContext, IndexReader, Mention
from inv_builder.sources.base import Document
from inv_builder.spelling.names import is_operator, split_call, split_name

# In the order in which they are worth asking.
CATEGORIES = {
    "functions": Kind.FUNCTION,
    "variables": Kind.VARIABLE,
    "typedefs": Kind.TYPEDEF,
    "defines": Kind.MACRO,
    "related": Kind.FRIEND,
    "enums": Kind.ENUM,
    "properties": Kind.VARIABLE,
    "events": Kind.VARIABLE,
    "namespaces": Kind.NAMESPACE,
    "classes": Kind.RECORD,
    "structs": Kind.STRUCT,
    "interfaces": Kind.CLASS,
    "exceptions": Kind.CLASS,
    "concepts": Kind.CONCEPT,
    "files": Kind.FILE,
    "groups": Kind.GROUP,
    "modules": Kind.CPP_MODULE,
    "pages": Kind.PAGE,
}

_KEY_ESCAPE = re.compile(r"_(?P<code>[0-9a-f]{2})")
_TITLED = (Kind.PAGE, Kind.GROUP, Kind.CPP_MODULE, Kind.DIRECTORY)
_FOREIGN = Mention((), Kind.MEMBER, "")  # holds the place of a hit in another site


def addresses_in(document: Document, context: IndexContext) -> set[str]:
    """Return the addresses of all hits in a file, which is quicker than reading their names."""
    addresses = set()
    for row in search_data.rows(document, context):
        for hit in row.hits:
            addresses.add(links.own_address(hit.link, "search/") or "")
    return addresses


def read(document: Document, context: IndexContext) -> Iterator[Mention]:
    """Yield every hit. The file's name tells their kind. Without that, a member is MEMBER and an unknown page PAGE."""
    category = CATEGORIES.get(posixpath.basename(document.path).partition("_")[0])
    for row in search_data.rows(document, context):
        mentions = list(_mentions(row, category, context))
        for position, mention in enumerate(mentions):
            if mention is _FOREIGN:
                context.report.skip(links.OTHER_SITE)
            elif _has_filler(mentions, position):
                yield replace(mention, parameters=None)
            else:
                yield mention


def _has_filler(mentions: list[Mention], position: int) -> bool:
    """Tell whether a hit's ``()`` is a placeholder. Real parameters stand only beside a hit of the same scope."""
    mention = mentions[position]
    if mention.parameters != "()":
        return False
    before = mentions[max(position - 1, 0) : position]
    after = mentions[position + 1 : position + 2]
    return all(neighbour.path != mention.path for neighbour in before + after)


def _mentions(row: SearchRow, category: Kind | None, context: IndexContext) -> Iterator[Mention]:
    name = _whole_name(row)
    for hit in row.hits:
        address = links.own_address(unescape(hit.link), "search/")
        if address is None:
            yield _FOREIGN
        elif not anchors.is_member(anchor_of(address)):
            yield _compound(name, address, unescape(hit.scope), row.has_several, category)
        elif row.has_several:
            yield _member_in_full(name, address, hit.scope, category)
        else:
            yield _member_of(name, address, _owner(unescape(hit.scope), address, context), category)


def _whole_name(row: SearchRow) -> str:
    """Return a row's name. A conversion operator's is cut at its last ``::``, and only the key has the start."""
    name = unescape(row.name)
    if not row.key.startswith("operator_20") or name.lower().startswith("operator"):
        return name
    key = _KEY_ESCAPE.sub(_unescaped, row.key)
    start_of_name = key.find(name.lower())
    cut = key.rfind("::" + name[:1].lower(), 0, start_of_name + 1)
    return key[: cut + len("::")] + name


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape["code"], 16))


def _member_in_full(name: str, address: str, scope: str, category: Kind | None) -> Mention:
    """Read a hit such as ``geo::Shape::scale(double f)`` or ``global_fn(int x):&#160;geo.h``."""
    call, _, file = scope.partition(":&#160;")
    full_name, parameters = split_call(unescape(call))
    *owner, last = split_name(full_name, dots=True)
    if last.lower() != name.lower() and not is_operator(last):
        last = split_name(name)[-1]
    if file and parameters == "()":
        parameters = None  # globals of different files are neighbours too
    mention = Mention((*owner, last), _member_kind(last, address, category), address, parameters)
    if owner and "::" not in scope and (parameters or "").startswith("(self"):
        return replace(mention, language="py")
    return mention


def _member_of(name: str, address: str, owner: NamePath, category: Kind | None) -> Mention:
    name = split_name(name)[-1]
    return Mention((*owner, name), _member_kind(name, address, category), address)


def _member_kind(name: str, address: str, category: Kind | None) -> Kind:
    if kind := anchors.enumerator_kind(name, anchor_of(address)) or category:
        return kind
    if name.startswith("~"):
        return Kind.FUNCTION
    return Kind.MEMBER


def _owner(scope: str, address: str, context: IndexContext) -> NamePath:
    """Return a lone hit's scope. For a global, the index names its file in that place.

    So a name with dots counts only if the site has such a scope, as it may in Java.
    """
    path = split_name(scope, dots=True)
    if "::" in scope or "<" in scope:
        return path
    spelled = page_names.unescape_name(page_names.stem_of(address))
    if not scope or posixpath.basename(spelled) == scope.strip("."):
        return ()
    page = page_names.decode_compound(address)
    is_known = (page and page.kind in QUALIFIED) or path in context.known_scopes
    return path if "." not in scope or is_known else ()


def _compound(name: str, address: str, scope: str, has_several: bool, category: Kind | None) -> Mention:
    if file := _file(name, address, category):
        return file
    kind = _compound_kind(name, address, category)
    if kind in _TITLED:
        is_one_word = has_several and name in scope  # from 1.13 a title is listed under each of its words
        return page_names.label(kind, address, unescape(scope if is_one_word else name))
    full_name = scope
    if not has_several:
        full_name = "::".join(filter(None, [scope, name]))
    path = page_names.without_template_parameters(split_name(full_name, dots=True), _stem(address))
    if path[-1] != split_name(name, dots=True)[-1]:
        path = (name,)
    return Mention(path, kind, address)


def _stem(address: str) -> str:
    return anchor_of(address) or page_names.stem_of(address)  # a simple struct may be an anchor in another page


def _spelled(address: str) -> str:
    return page_names.unescape_name(_stem(address)).replace(" ", "")


def _file(name: str, address: str, category: Kind | None) -> Mention | None:
    spelled = _spelled(address)
    looks_like_file = not anchor_of(address) and page_names.is_file_name(name)
    if spelled.endswith(name) and (looks_like_file or category is Kind.FILE):
        return Mention(tuple(spelled.split("/")), Kind.FILE, address)
    if category is Kind.FILE:
        return Mention((name,), Kind.FILE, address)
    return None


def _compound_kind(name: str, address: str, category: Kind | None) -> Kind:
    stem = _stem(address)
    by_prefix = page_names.kind_by_prefix(stem)
    if category is Kind.RECORD or page_names.is_short_name(anchor_of(address)):
        return by_prefix or Kind.RECORD
    if category:
        return category
    is_named_so = _spelled(address).endswith(name.replace(" ", ""))
    if page_names.is_spelled_out(stem) and not is_named_so:
        return Kind.PAGE  # it has a title, and any prefix is there by chance
    return by_prefix or Kind.PAGE


READER = IndexReader("Doxygen search index", search_data.recognises, read)
