"""The data behind the search box: ``search/all_0.js`` and its like, and the HTML files that came before them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.addresses import anchor_of
from inv_builder.model import Kind, Path, Symbol
from inv_builder.names import is_operator, primary_template, split_call, split_name
from inv_builder.readers.base import Context, Document, Reader
from inv_builder.readers.doxygen import pages
from inv_builder.readers.markup import unescape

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
    "modules": Kind.MODULE,
    "pages": Kind.PAGE,
}

# A quote inside a string is always &apos;, but backslashes are raw, so these files are not valid literals.
_HIT = r"\[\s*'([^']*)',\s*[01],\s*'([^']*)'\s*\]"
_ROW = re.compile(rf"\[\s*'([^']*)',\s*\[\s*'([^']*)',\s*((?:{_HIT.replace('(', '(?:')}\s*,?\s*)+)(\]?)")
_HITS = re.compile(_HIT)
_HTML_SYMBOL = re.compile(r'<a\b[^>]*class="SRSymbol"[^>]*href="([^"]*)"[^>]*>([^<]*)</a>')
_HTML_HIT = re.compile(r'<a\b[^>]*class="SRScope"[^>]*href="([^"]*)"[^>]*>([^<]*)</a>')
_HTML_SCOPE = re.compile(r'<span class="SRScope">([^<]*)</span>|</div>')
_TABLE_ENTRY = re.compile(r'(\d+)"?\s*:\s*"(.*?)"(?=\s*,\s*"?\d+"?\s*:|\s*,?\s*$)', re.DOTALL)


class _Row(NamedTuple):
    key: str
    name: str
    hits: list[tuple[str, str]]  # link and scope
    has_several: bool


def file_names(tables: str) -> dict[str, dict[str, str]]:
    """For each category and first letter, the stem of its file, from ``searchdata.js`` or an old ``search.js``."""
    letters, names = (_table(tables, name) for name in ("indexSectionsWithContent", "indexSectionNames"))
    files = {}
    for number, category in names.items():
        listed = letters.get(number, "")
        if len(listed) > 127 and not listed.strip("01"):  # a flag for each character code
            numbered = [(code, chr(code)) for code, flag in enumerate(listed) if flag == "1"]
        else:
            numbered = list(enumerate(re.sub(r'\\([\\"])', r"\1", listed)))
        files[category] = {letter: f"search/{category}_{index:x}" for index, letter in numbered}
    return files


def _table(text: str, name: str) -> dict[str, str]:
    table = re.search(rf'{name}\s*=\s*\{{(.*?")\s*,?\s*\}}\s*[;\n]', text, re.DOTALL)
    return dict(_TABLE_ENTRY.findall(table[1])) if table else {}


def _rows(document: Document, context: Context) -> Iterator[_Row]:
    text = document.text
    if 'class="SRResult"' in text:
        pages.check_whole(document, context)
        for result in text.split('class="SRResult"')[1:]:
            if (symbol := _HTML_SYMBOL.search(result)) and (hits := _HTML_HIT.findall(result)):
                yield _Row("", symbol[2], hits, True)
            elif symbol and "SRChildren" not in result and (scope := _HTML_SCOPE.search(result)):
                yield _Row("", symbol[2], [(symbol[1], scope[1] or "")], False)
        return
    end = 0
    for row in _ROW.finditer(text):
        hits, end = _HITS.findall(row[3]), row.end()
        has_several = len(hits) > 1 or row[3].rstrip().endswith(",")
        if has_several or row[4]:  # else the row is cut where its scope could mean either of two things
            yield _Row(row[1], row[2], hits, has_several)
    if not re.search(r"\]\s*;", text[end:]) or not re.search(r"searchData\s*=", text):
        context.report.cut(document.name)


def addresses_in(document: Document, context: Context) -> set[str]:
    return {pages.own_address(link, "search/") or "" for row in _rows(document, context) for link, _ in row.hits}


def read(document: Document, context: Context) -> Iterator[Symbol]:
    """Every hit. A file's name tells their kind; without it a member is MEMBER, and an unknown page is PAGE."""
    category = CATEGORIES.get(document.path.rpartition("/")[2].partition("_")[0])
    for row in _rows(document, context):
        name = _row_name(row)
        found = []
        for link, scope in row.hits:
            address = pages.own_address(unescape(link), "search/")
            if address is None:
                context.report.skip(pages.OTHER_SITE)
                found.append(Symbol((), Kind.MEMBER, ""))
            elif pages.is_member_anchor(anchor_of(address)):
                found.append(_member(name, address, scope, row.has_several, category))
            else:
                found.append(_compound(name, address, unescape(scope), row.has_several, category))
        for index, symbol in enumerate(found):
            # Real parameters are written only beside another hit of the same scope. Elsewhere "()" fills the place.
            if (
                symbol.parameters == "()"
                and [s.path for s in found[max(index - 1, 0) : index + 2]].count(symbol.path) < 2
            ):
                symbol = symbol._replace(parameters=None)
            if symbol.address:
                yield symbol


def _row_name(row: _Row) -> str:
    name = unescape(row.name)
    if row.key.startswith("operator_20") and not name.lower().startswith("operator"):
        # A conversion's name is cut at its last "::". The key still has the start, though in lower case.
        key = re.sub(r"_([0-9a-f]{2})", lambda match: chr(int(match[1], 16)), row.key)
        return key[: key.rfind("::" + name[:1].lower(), 0, key.find(name.lower()) + 1) + 2] + name
    return name


def _member(name: str, address: str, scope: str, has_several: bool, category: Kind | None) -> Symbol:
    parameters = None
    if has_several:
        call, in_file, _ = scope.partition(":&#160;")
        full_name, parameters = split_call(unescape(call))
        *owner, last = split_name(full_name, dots=True)
        path = (*owner, last if last.lower() == name.lower() or is_operator(last) else split_name(name)[-1])
        if in_file and parameters == "()":
            parameters = None  # globals of different files are neighbours too
    else:
        scope = unescape(scope)
        is_global = not scope or _names_file(scope, address)
        path = (*(() if is_global else split_name(scope, dots=True)), split_name(name)[-1])
    kind = pages.enumerator_kind(path[-1], anchor_of(address)) or category or Kind.MEMBER
    if kind is Kind.MEMBER and path[-1].startswith("~"):
        kind = Kind.FUNCTION
    is_python = has_several and "::" not in scope and len(path) > 1 and (parameters or "").startswith("(self")
    return Symbol(path, kind, address, parameters, language="py" if is_python else "")


def _names_file(scope: str, address: str) -> bool:
    if "::" in scope or "<" in scope:
        return False
    return pages.is_file_name(scope) or pages.unescape_name(pages.stem_of(address)).rpartition("/")[2] == scope.strip(
        "."
    )


def _compound(name: str, address: str, scope: str, has_several: bool, category: Kind | None) -> Symbol:
    anchor = anchor_of(address)
    stem = anchor or pages.stem_of(address)  # a simple struct may be an anchor in another page
    kind = pages.kind_by_prefix(stem)
    spelled = pages.unescape_name(stem).replace(" ", "")
    if category is Kind.FILE or (not anchor and pages.is_file_name(name) and spelled.endswith(name)):
        return Symbol(tuple(spelled.split("/")) if spelled.endswith(name) else (name,), Kind.FILE, address)
    if category is Kind.RECORD or (anchor and pages.is_short_name(anchor)):
        kind = kind or Kind.RECORD
    elif category or (pages.is_spelled_out(stem) and not spelled.endswith(name.replace(" ", ""))):
        kind = category
    if kind in (None, Kind.PAGE, Kind.GROUP, Kind.MODULE, Kind.DIRECTORY):
        # From 1.13 a title is listed under each of its words.
        return pages.label(kind or Kind.PAGE, address, unescape(scope if has_several and name in scope else name))
    full_name = scope if has_several else f"{scope}::{name}" if scope else name
    path = _without_parameters(split_name(full_name, dots=True), stem)
    return Symbol(
        path if path[-1] == split_name(name, dots=True)[-1] else (*path, name)[-1:], kind or Kind.RECORD, address
    )


def _without_parameters(path: Path, stem: str) -> Path:
    """A scope may show a primary template's parameters. Only a specialisation has them in its page's name."""
    return primary_template(path) if pages.is_spelled_out(stem) and "<" not in pages.unescape_name(stem) else path


READER = Reader("Doxygen search index", lambda text: _ROW.search(text) or _HTML_SYMBOL.search(text), read)
