"""Looking up the names in a block of code. A name that could mean two things gets no link."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from docutils import nodes
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import find_lexer_class_by_name
from pygments.util import ClassNotFound
from sphinx import addnodes
from sphinx.application import Sphinx

from inv_builder.core.model import Path, Row
from inv_builder.inventory import private
from inv_builder.lookup.choice import distinct
from inv_builder.lookup.finder import Finder, Reach
from inv_builder.lookup.names.roles import ANY, FAMILIES
from sphinx_ext._inv_builder.code import cpp, javascript
from sphinx_ext._inv_builder.code.tokens import Token, Use, tokens_in

_FAMILIES = {"C": "cpp", "C++": "cpp", "CUDA": "cpp", "JavaScript": "js", "TypeScript": "js"}  # by Pygments' names
_READERS: dict[str, Callable[[Sequence[Token]], Iterator[Use]]] = {"cpp": cpp.uses_in, "js": javascript.uses_in}
_VALUES = ("js:data", "js:attribute")


class Block(NamedTuple):
    node: nodes.literal_block
    language: str
    family: str


def is_wanted(app: Sphinx) -> bool:
    return bool(app.config.inv_builder_link_code) and app.builder.format == "html" and app.builder.name != "epub"


def blocks_in(document: nodes.document, language: str) -> Iterator[Block]:
    """Yield the blocks that Sphinx highlights in one of our languages. ``language`` is that of the project."""
    for node in list(document.findall(lambda node: isinstance(node, nodes.literal_block | addnodes.highlightlang))):
        if isinstance(node, addnodes.highlightlang):
            language = node["lang"]
        elif isinstance(node, nodes.literal_block) and node.rawsource == node.astext():  # else it is a parsed-literal
            own = node.get("language", language)
            if family := _family_of(own):
                yield Block(node, own, family)


@cache
def _family_of(language: str) -> str | None:
    try:
        return _FAMILIES.get(find_lexer_class_by_name(language).name)
    except ClassNotFound:
        return None


def highlighted(block: Block) -> str:
    """Return a block as HTML, before Sphinx has made that."""
    return str(highlight(block.node.rawsource, find_lexer_class_by_name(block.language)(), HtmlFormatter()))


def uses_in(markup: str, family: str) -> list[Use]:
    return list(_READERS[family](tokens_in(markup)))


def find(use: Use, family: str, finder: Finder) -> tuple[int, Row] | None:
    """Return the row of the longest start of a name that the sites have, with the number of its words."""
    role = ANY._replace(families=(family,))

    def rows_of(path: Path, arguments: str = "") -> Sequence[Row]:
        if family == "cpp" and path[-1] not in finder.index.scopes("cpp").by_last:
            return ()  # most names are the author's variables, which this spares a whole lookup
        name = "::" + "::".join(path) if family == "cpp" else ".".join(path)
        rows = finder.find(name + arguments, role, reach=Reach.SCOPES).rows
        return [row for row in rows if FAMILIES.get(row.domain) == family]

    words = tuple(token.text for token in use.tokens)
    meanings = use.meanings
    if family == "js":
        meanings = [path for path in meanings if finder.index.facts.named(path[0], private.PACKAGE)]
    found = None
    for count in range(1, len(words) + 1):
        paths = [meaning + words[1:count] for meaning in meanings]
        if len(words) == 1 and not use.is_rooted and family == "cpp":
            paths = [path for path in paths if len(path) > 1 or _is_plain_c(rows_of(path), use, finder)]
        arguments = use.arguments if count == len(words) else ""
        rows = distinct(row for path in paths for row in (arguments and rows_of(path, arguments)) or rows_of(path))
        if len(rows) == 1 and rows[0] not in finder.index.facts.namespaces and len(paths[0]) > (family == "js"):
            found = (count, rows[0])
            if rows[0].type in _VALUES:  # whose members only its type gives
                break
    if found and any(_is_other(row, found[1], words) for base in use.bases for row in rows_of((*base, words[0]))):
        return None
    return found


def _is_plain_c(rows: Sequence[Row], use: Use, finder: Finder) -> bool:
    """Tell whether a name that nothing has brought in is a macro, or a C function that is called."""
    wanted = ("c:macro", "c:function") if use.is_called else ("c:macro",)
    return bool(rows) and any(
        row.type in wanted for row in finder.index.scopes("cpp").rows.get((use.tokens[0].text,), ())
    )


def _is_other(member: Row, row: Row, words: Path) -> bool:
    """Tell whether a base's member hides the row. Its constructor has the name of the class, and does not."""
    return member.address != row.address and not member.name.endswith(f"{words[0]}::{words[0]}")
