"""What ``build`` says when it is done."""

from collections import Counter
from collections.abc import Iterator
from itertools import filterfalse
from operator import attrgetter
from pathlib import Path

from inv_builder.cli import conf_lines
from inv_builder.cli.text import counted
from inv_builder.convert import Conversion
from inv_builder.core.model import Row, grouped
from inv_builder.inventory.private import is_private
from inv_builder.lookup.writing import role_text
from inv_builder.spelling.names import SEPARATORS

# Shown even at zero, because a zero is the only sign that a site's settings left a kind out.
_EXPECTED = {
    "cpp": ["class", "function", "member"],
    "c": ["function"],
    "py": ["class", "function", "method"],
    "js": ["class", "function", "method", "attribute"],
}
_GOOD_EXAMPLES = ("cpp:class", "js:class", "py:class", "c:function", "cpp:function", "js:function", "py:function")
_SAMPLED_ROWS = 5000


def lines(conversion: Conversion, output: str) -> Iterator[str]:
    """Yield the lines that say what was written to ``output``, and how to link to it."""
    project, version, rows = conversion.inventory
    rows_by_type = grouped(rows, attrgetter("type"))
    heading = f"Wrote {output}: {counted(len(rows), 'row')}"
    if title := f"{project} {version}".strip():
        heading += f" for {title}"
    yield heading
    yield f"  read: {', '.join(conversion.report.indexes)}"
    for line in (*_counts(rows_by_type), *conversion.report.remarks()):
        yield f"  {line}"
    if output == "-":  # conf.py cannot name that
        return
    yield ""
    yield from _settings(project, conversion.url, _as_conf_py_names_it(output))
    yield "The file's path is relative to conf.py. Then write, for example:"
    yield f"    {role_text(_example(rows, rows_by_type))}"


def _as_conf_py_names_it(output: str) -> str:
    """Return ``geo.inv`` for ``docs/geo.inv``, if ``docs`` has a conf.py."""
    file = Path(output)
    for folder in file.parents:
        if (folder / "conf.py").is_file():
            return file.relative_to(folder).as_posix()
    return output


def _settings(project: str, url: str, output: str) -> Iterator[str]:
    if url:
        yield "To link to it, add this at the end of conf.py:"
    else:
        yield "To link to it, add this at the end of conf.py, with the site's own URL:"
        url = "https://example.org/api/"
    yield from conf_lines.lines(conf_lines.entry_name(project), url, output, conf_lines.ConfHas())


def _counts(rows_by_type: dict[str, list[Row]]) -> Iterator[str]:
    """Yield a line of counts for each domain, with the private rows last."""
    counts = Counter({type_: len(rows) for type_, rows in rows_by_type.items()})
    domains = {type_.partition(":")[0] for type_ in counts}
    for domain in sorted(domains, key=lambda domain: (domain == "invb", domain)):
        types = {type_ for type_ in counts if type_.startswith(f"{domain}:")}
        is_part_of_cpp = domain == "c" and "cpp" in domains
        if not is_part_of_cpp:
            types.update(f"{domain}:{name}" for name in _EXPECTED.get(domain, ()))
        yield ", ".join(f"{counts[type_]:,} {type_}" for type_ in sorted(types))


def _example(rows: list[Row], rows_by_type: dict[str, list[Row]]) -> Row:
    """Return a row for the example role. The class with the most members is likely one that users know."""

    any_row = next(filterfalse(is_private, rows), rows[0])
    type_ = next((type_ for type_ in _GOOD_EXAMPLES if type_ in rows_by_type), any_row.type)
    examples = rows_by_type[type_]
    separator = SEPARATORS.get(examples[0].domain, ".")
    sample = rows[:: len(rows) // _SAMPLED_ROWS + 1]
    sizes = Counter(row.name.rpartition(separator)[0] for row in sample)
    return max(examples, key=lambda row: ("<" not in row.name, sizes[row.name]))
