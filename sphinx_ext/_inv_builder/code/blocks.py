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

from sphinx_ext._inv_builder.code import cpp, javascript, syntax
from sphinx_ext._inv_builder.code.names import Context, Reading, Span, Use

LEFT_ALONE = "no-api-links"  # a block's class

# By Pygments' names.
_GRAMMARS = {"C": "c", "C++": "cpp", "CUDA": "cpp", "TypeScript": "typescript"}
_GRAMMARS |= dict.fromkeys(["JavaScript", "JSX", "TSX"], "tsx")
_MOST_REPEATS = 8  # of an excerpt in its file


class Block(NamedTuple):
    node: nodes.literal_block
    family: str
    uses: list[Use]


def is_linked(app: Sphinx) -> bool:
    return bool(app.config.inv_builder_link_code) and app.builder.format == "html" and app.builder.name != "epub"


def is_read(app: Sphinx) -> bool:
    """Tell whether this build links code or checks it."""
    return is_linked(app) or bool(app.config.inv_builder_check_code)


def squeezed(text: str) -> str:
    """Return a text without its white space."""
    return "".join(text.split())


def blocks_in(document: nodes.document, config: Config) -> Iterator[Block]:
    """Yield the blocks that Sphinx highlights in one of our languages."""
    contexts = {"cpp": Context(), "js": Context()}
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
    for node in list(document.findall(lambda node: isinstance(node, nodes.literal_block | addnodes.highlightlang))):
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


def _joined(earlier: Context, later: Context) -> Context:
    return Context(tuple(dict.fromkeys(earlier.opened + later.opened)), {**earlier.names, **later.names})


def _read(code: str, grammar: str, context: Context) -> Reading:
    data = code.encode(errors="replace")
    reader = cpp.read if grammar in ("c", "cpp") else javascript.read
    uses, context = reader(syntax.parse(data, grammar), context)

    places = {0: 0}
    previous = 0
    for offset in sorted({offset for use in uses for span in use.spans for offset in span}):
        places[offset] = places[previous] + len(squeezed(data[previous:offset].decode(errors="replace")))
        previous = offset
    placed = []
    for name, spans in uses:
        if all(start < end for start, end in spans):  # the parser may supply a word that is missing
            placed.append(Use(name, tuple(Span(places[start], places[end]) for start, end in spans)))
    return Reading(sorted(placed, key=lambda use: use.spans), context)


# Excerpts


def _read_excerpt(node: nodes.literal_block, grammar: str, config: Config) -> Reading | None:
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
def _read_file(code: str, grammar: str) -> tuple[str, Reading]:
    return squeezed(code), _read(code, grammar, Context())


def _uses_wherever(shown: str, whole: str, uses: list[Use]) -> list[Use]:
    """Return the uses in a stretch of a file. If the file has that text several times, they must agree."""
    starts = [whole.find(shown)]
    while len(starts) <= _MOST_REPEATS and (start := whole.find(shown, starts[-1] + 1)) >= 0:
        starts.append(start)
    first, *others = (_moved(uses, Span(start, start + len(shown)), 0) for start in starts)
    agreed = set(first).intersection(*others)
    return [use for use in first if use in agreed] if len(starts) <= _MOST_REPEATS else []


def _moved(uses: list[Use], stretch: Span, new_start: int) -> list[Use]:
    """Return the uses that lie within a stretch, as if that began at another place."""
    shift = new_start - stretch.start
    first = bisect_left(uses, stretch.start, key=lambda use: use.spans[0].start)
    last = bisect_left(uses, stretch.end, key=lambda use: use.spans[0].start)
    moved = []
    for name, spans in uses[first:last]:
        if spans[-1].end <= stretch.end:
            moved.append(Use(name, tuple(Span(start + shift, end + shift) for start, end in spans)))
    return moved
