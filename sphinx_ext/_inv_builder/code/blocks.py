"""A document's blocks of code, each with the names that it uses.

A place in a block is a count of the characters before it that are not white space. That stays the same when lines are
cut from a file, dedented and highlighted.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from docutils import nodes
from pygments.lexers import find_lexer_class_by_name
from pygments.util import ClassNotFound
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config

from inv_builder.core.model import flattened
from sphinx_ext._inv_builder.code import cpp, javascript, syntax
from sphinx_ext._inv_builder.code.names import BroughtIn, NamesRead, Span, Use

LEFT_ALONE = "no-api-links"  # a block's class

# By Pygments' names.
_GRAMMARS = {"C": "c", "C++": "cpp", "CUDA": "cpp", "TypeScript": "typescript"}
_GRAMMARS |= dict.fromkeys(["JavaScript", "JSX", "TSX"], "tsx")
_MOST_REPEATS = 8  # of an excerpt in its file


class Block(NamedTuple):
    """A block of code in a document, with the names that it uses."""

    node: nodes.literal_block
    family: str
    uses: list[Use]


def is_linked(app: Sphinx) -> bool:
    """Tell whether this build links code."""
    writes_web_pages = app.builder.format == "html" and app.builder.name != "epub"
    return bool(app.config.inv_builder_link_code) and writes_web_pages


def is_read(app: Sphinx) -> bool:
    """Tell whether this build links code or checks it."""
    return is_linked(app) or bool(app.config.inv_builder_check_code)


def squeezed(text: str) -> str:
    """Return a text without its white space."""
    return "".join(text.split())


def blocks_in(document: nodes.document, config: Config) -> Iterator[Block]:
    """Yield the blocks that Sphinx highlights in one of our languages."""
    contexts = {"cpp": BroughtIn(), "js": BroughtIn()}
    for node, grammar in _highlighted(document, config.highlight_language):
        family = "cpp" if grammar in ("c", "cpp") else "js"
        reading = _read_excerpt(node, grammar, config)
        if reading is None:
            reading = _read(node.rawsource, grammar, contexts[family])
            contexts[family] = reading.context
        else:
            contexts[family] = _joined(contexts[family], reading.context)
        if not _is_left_alone(node):
            yield Block(node, family, reading.uses)


def _highlighted(document: nodes.document, language: str) -> Iterator[tuple[nodes.literal_block, str]]:
    """Yield each block with its grammar. ``language`` is that of the project."""
    wanted = (nodes.literal_block, addnodes.highlightlang)
    for node in list(document.findall(lambda node: isinstance(node, wanted))):
        if isinstance(node, addnodes.highlightlang):
            language = node["lang"]
        elif isinstance(node, nodes.literal_block):
            is_parsed_literal = node.rawsource != node.astext()
            if not is_parsed_literal and (grammar := _grammar_of(node.get("language", language))):
                yield node, grammar


@cache
def _grammar_of(language: str) -> str | None:
    try:
        return _GRAMMARS.get(find_lexer_class_by_name(language).name)
    except ClassNotFound:
        return {"tsx": "tsx", "jsx": "tsx"}.get(language)  # which old versions of Pygments lack


def _is_left_alone(node: nodes.Element) -> bool:
    """Tell whether a block has the class that says so. With a caption, the class may be on the block's container."""
    return any(LEFT_ALONE in holder.get("classes", ()) for holder in (node, node.parent))


def _joined(earlier: BroughtIn, later: BroughtIn) -> BroughtIn:
    opened = dict.fromkeys(earlier.opened + later.opened)
    return BroughtIn(tuple(opened), {**earlier.names, **later.names})


def _read(code: str, grammar: str, context: BroughtIn) -> NamesRead:
    """Return the names that code uses, in order and with their places."""
    data = code.encode(errors="replace")
    reader = cpp.read if grammar in ("c", "cpp") else javascript.read
    uses, context = reader(syntax.parse(data, grammar), context)
    places = _places_in(data, flattened(use.spans for use in uses))
    placed = []
    for name, spans in uses:
        if all(start < end for start, end in spans):  # the parser may supply a word that is missing
            new_spans = [Span(places[start], places[end]) for start, end in spans]
            placed.append(Use(name, tuple(new_spans)))
    placed.sort(key=lambda use: use.spans)
    return NamesRead(placed, context)


def _places_in(code: bytes, spans: list[Span]) -> dict[int, int]:
    """Return the place of each offset at which a span starts or ends."""
    places = {0: 0}
    previous = 0
    for offset in sorted(set(flattened(spans))):
        between = code[previous:offset].decode(errors="replace")
        places[offset] = places[previous] + len(squeezed(between))
        previous = offset
    return places


# Excerpts


def _read_excerpt(node: nodes.literal_block, grammar: str, config: Config) -> NamesRead | None:
    """Read the whole file of a ``literalinclude``, and return what the block shows. None means any other block."""
    if not node.get("source"):
        return None
    try:
        code = Path(node["source"]).read_text(encoding=config.source_encoding, errors="replace")
    except OSError:
        return None
    whole, reading = _read_file(code, grammar)
    shown = squeezed(node.rawsource)
    if shown and shown in whole:
        return reading._replace(uses=_uses_wherever(shown, whole, reading.uses))

    uses = []
    position = shown_so_far = 0
    for line in filter(None, map(squeezed, node.rawsource.splitlines())):
        position = whole.find(line, position)
        if position < 0:
            return None
        uses += _moved(reading.uses, Span(position, position + len(line)), shown_so_far)
        position += len(line)
        shown_so_far += len(line)
    return reading._replace(uses=uses)


@lru_cache(maxsize=16)
def _read_file(code: str, grammar: str) -> tuple[str, NamesRead]:
    return squeezed(code), _read(code, grammar, BroughtIn())


def _uses_wherever(shown: str, whole: str, uses: list[Use]) -> list[Use]:
    """Return the uses in a stretch of a file. If the file has that text several times, they must agree."""
    repeats: list[list[Use]] = []
    start = whole.find(shown)
    while start >= 0:
        if len(repeats) == _MOST_REPEATS:
            return []
        stretch = Span(start, start + len(shown))
        repeats.append(_moved(uses, stretch, 0))
        start = whole.find(shown, start + 1)
    first, *others = repeats
    agreed = set(first).intersection(*others)
    return [use for use in first if use in agreed]


def _moved(uses: list[Use], stretch: Span, new_start: int) -> list[Use]:
    """Return the uses that lie within a stretch, as if that began at another place."""
    shift = new_start - stretch.start
    first = bisect_left(uses, stretch.start, key=lambda use: use.spans[0].start)
    last = bisect_left(uses, stretch.end, key=lambda use: use.spans[0].start)
    moved = []
    for name, spans in uses[first:last]:
        if spans[-1].end <= stretch.end:
            new_spans = [Span(start + shift, end + shift) for start, end in spans]
            moved.append(Use(name, tuple(new_spans)))
    return moved
