"""The syntax of the search box's files: the tables that name them, and their rows."""

import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from inv_builder.formats import html
from inv_builder.generators.doxygen.indexes.arrays import read_array
from inv_builder.generators.doxygen.model import page_tree
from inv_builder.generators.doxygen.model.mentions import IndexContext
from inv_builder.sources.base import Document

TABLES = "search/searchdata.js"

# A quote inside a string is always &apos;, but backslashes are raw, so these files are not valid literals.
_HIT = re.compile(r"\[\s*'(?P<link>[^']*)',\s*[01],\s*'(?P<scope>[^']*)'\s*\]")
_ROW = re.compile(  # ['area_0',['area',['../classShape.html#a12',1,'Shape']]]
    r"""
    \[ \s* '(?P<key>[^']*)', \s*
    \[ \s* '(?P<name>[^']*)', \s*
    (?P<hits> (?: \[ \s* '[^']*', \s* [01], \s* '[^']*' \s* \] \s* ,? \s* )+ )
    (?P<end> \]? )
    """,
    re.VERBOSE,
)
_START = re.compile(r"searchData\s*=")
_MINIFIED_ROW = re.compile(r'\[\s*+"[^"\n]*+",\s*+\[')
_END = re.compile(r"\]\s*;")
_HTML_SYMBOL = re.compile(r'class="?SRSymbol')
_REST_OF_TABLE = re.compile(r"""(?P<entries>.*?["'])\s*+,?\s*+\}\s*?[;,\n]""", re.DOTALL)
# 0: "abc". A quote among the letters is not escaped, so the next entry marks the end.
_TABLE_ENTRY = re.compile(
    r"""(?P<number>\b\d++)"?\s*+:\s*+["'](?P<text>[^\n]{0,1024}?)["'](?=\s*+,\s*+"?\d++"?\s*+:|\s*+,?\s*+$)"""
)
_ESCAPED_LETTER = re.compile(r'\\(?P<letter>[\\"])')


class SearchResult(NamedTuple):
    """One place that a name in the search box leads to."""

    link: str
    scope: str  # the parent if this is its row's only hit, and else the full name


class SearchRow(NamedTuple):
    """One name in the search box, with its hits."""

    key: str
    name: str
    hits: list[SearchResult]
    has_several: bool  # also where the others are cut off


def file_names(tables: str) -> dict[str, dict[str, str]]:
    """Return the file's stem for each category and first letter, from ``searchdata.js`` or an old ``search.js``."""
    letters = _table(tables, "indexSectionsWithContent")
    files: dict[str, dict[str, str]] = {}
    for number, category in _table(tables, "indexSectionNames").items():
        numbered = _numbered(letters.get(number, ""))
        files[category] = {letter: f"search/{category}_{position:x}" for position, letter in numbered}
    return files


def _table(text: str, name: str) -> dict[str, str]:
    start = re.search(rf"{name}\s*+=\s*+\{{", text)
    table = start and _REST_OF_TABLE.match(text + ";", start.end())
    if not table:
        return {}
    return dict(_TABLE_ENTRY.findall(table["entries"]))


def _numbered(letters: str) -> list[tuple[int, str]]:
    is_flag_for_each_code = len(letters) > 127 and not letters.strip("01")
    if is_flag_for_each_code:
        return [(code, chr(code)) for code, flag in enumerate(letters) if flag == "1"]
    return list(enumerate(_ESCAPED_LETTER.sub(r"\g<letter>", letters)))


def recognises(text: str) -> bool:
    """Tell whether a text has rows of the search box, in any of their forms."""
    return bool(_ROW.search(text) or _HTML_SYMBOL.search(text) or _is_minified(text))


def starts_like_one(text: str) -> bool:
    """Tell whether a text starts like one of the search box's files, even if it has no row."""
    return bool(_START.search(text) or "SRIndex" in text or _HTML_SYMBOL.search(text))


def _is_minified(text: str) -> bool:
    start = _START.search(text)
    if start is None or _ROW.search(text):
        return False
    return bool(_MINIFIED_ROW.search(text, start.end()))


def rows(document: Document, context: IndexContext) -> Iterator[SearchRow]:
    """Yield a file's complete rows, and report it if it is cut short."""
    if _HTML_SYMBOL.search(document.text):
        return _html_rows(document, context)
    if _is_minified(document.text):
        return _minified_rows(document, context)
    return _script_rows(document, context)


def _minified_rows(document: Document, context: IndexContext) -> Iterator[SearchRow]:
    """Yield the rows of a minified file, in which they are valid JavaScript literals."""
    variable = document.text.index("searchData")
    start = document.text.index("[", variable)
    for row in read_array(document, start, context.report):
        match row:
            case [str(key), [str(name), *places]]:
                hits = [SearchResult(*place) for place in places if _is_hit(place)]
                yield SearchRow(key, name, hits, has_several=len(places) > 1)


def _is_hit(place: object) -> bool:
    match place:
        case [str(), str()]:
            return True
    return False


def _script_rows(document: Document, context: IndexContext) -> Iterator[SearchRow]:
    end = 0
    for row in _ROW.finditer(document.text):
        end = row.end()
        hits = list(map(SearchResult._make, _HIT.findall(row["hits"])))
        has_several = len(hits) > 1 or row["hits"].rstrip().endswith(",")
        if has_several or row["end"]:  # else the row is cut where its scope could mean either of two things
            yield SearchRow(row["key"], row["name"], hits, has_several)
    if not _END.search(document.text, end) or not _START.search(document.text):
        context.report.cut(document.name)


def _html_rows(document: Document, context: IndexContext) -> Iterator[SearchRow]:
    """Yield the rows of the HTML form, which came before the scripts. Their text is escaped as in a script."""
    tree = page_tree.parse(document, context.report)
    for result in html.of_class(tree.root, "div", "SRResult"):
        symbol = html.first_of_class(result, "a", "SRSymbol")
        if symbol is None or (tree.is_cut and result.getnext() is None):
            continue
        name = _escaped(symbol)
        hits = []
        for link in html.of_class(result, "a", "SRScope"):
            hits.append(SearchResult(link.get("href", ""), _escaped(link)))
        if hits:
            yield SearchRow("", name, hits, has_several=True)
        else:
            scope = "".join(map(_escaped, html.of_class(result, "span", "SRScope")))
            only_hit = SearchResult(symbol.get("href", ""), scope)
            yield SearchRow("", name, [only_hit], has_several=False)


def _escaped(element: html.Element) -> str:
    return escape(element.text or "").replace("\N{NO-BREAK SPACE}", "&#160;")
