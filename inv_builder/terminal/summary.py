"""What ``build`` says when it is done."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from inv_builder.convert import Conversion
from inv_builder.lookup.roles import role_text
from inv_builder.model import Row
from inv_builder.terminal.text import counted

# Shown even at zero, because a zero is the only sign that a site's settings left a kind out.
_EXPECTED = {
    "cpp": ["class", "function", "member"],
    "c": ["function"],
    "py": ["class", "function", "method"],
    "js": ["class", "function", "method", "attribute"],
}
_GOOD_EXAMPLES = ("cpp:class", "js:class", "py:class", "c:function", "cpp:function", "js:function", "py:function")


def lines(conversion: Conversion, output: str) -> Iterator[str]:
    (project, version, rows), report, url = conversion
    title = f"{project} {version}".strip()
    yield f"Wrote {output}: {counted(len(rows), 'row')}" + (f" for {title}" if title else "")
    yield f"  read: {', '.join(report.indexes)}"
    yield from _counts(rows)
    yield from (f"  {remark}" for remark in report.remarks())
    name = re.sub(r"\W+", "-", project.lower(), flags=re.ASCII).strip("-") or "api"
    yield ""
    yield "To link to it, put this in conf.py" + (":" if url else ", with the site's own URL:")
    yield '    extensions = ["sphinx_ext"]'
    yield "    inv_builder_mapping = {"
    base, source = (json.dumps(text, ensure_ascii=False) for text in (url or "https://example.org/api/", output))
    yield f'        "{name}": ({base}, {source}),'
    yield "    }"
    yield "The file's path is relative to conf.py. Then write, for example:"
    yield f"    {role_text(_example(rows))}"


def _counts(rows: list[Row]) -> Iterator[str]:
    counts = Counter(row.type for row in rows)
    domains = {type_.partition(":")[0] for type_ in counts}
    for domain in domains - ({"c"} if "cpp" in domains else set()):
        counts.update({f"{domain}:{type_}": 0 for type_ in _EXPECTED.get(domain, ())})
    for domain in sorted(domains, key=lambda domain: (domain == "invb", domain)):
        kinds = (f"{count:,} {type_}" for type_, count in sorted(counts.items()) if type_.startswith(f"{domain}:"))
        yield f"  {', '.join(kinds)}"


def _example(rows: list[Row]) -> Row:
    """The class with the most members is likely one that users know."""
    type_ = next((type_ for type_ in _GOOD_EXAMPLES if any(row.type == type_ for row in rows)), rows[0].type)
    separator = "::" if type_.startswith("cpp") else "."
    sizes = Counter(row.name.rpartition(separator)[0] for row in rows[:: len(rows) // 5000 + 1])
    return max((row for row in rows if row.type == type_), key=lambda row: ("<" not in row.name, sizes[row.name]))
