"""The lines for conf.py with which a command ends."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple


class ConfHas(NamedTuple):
    """What a conf.py has already. The defaults are those of the file that sphinx-quickstart writes."""

    extensions: bool = True
    our_extension: bool = False
    mapping: bool = False


def entry_name(project: str) -> str:
    """Return a name for a project's entry in conf.py."""
    name = re.sub(r"\W+", "-", project.lower(), flags=re.ASCII)
    return name.strip("-") or "api"


def lines(entry: str, url: str, source: str | None, conf: ConfHas, complete: bool = False) -> Iterator[str]:
    """Yield the lines for the end of conf.py, which add to what it has. Without a source, the entry is only a URL."""
    if not conf.our_extension:
        operator = "+=" if conf.extensions else "="
        yield f'    extensions {operator} ["inv_builder"]'
    operator = "|=" if conf.mapping else "="
    yield f"    inv_builder_mapping {operator} {{"
    if complete:
        yield f"        {_quoted(entry)}: {{"
        yield f'            "url": {_quoted(url)},'
        if source:
            yield f'            "source": {_quoted(source)},'
        yield '            "complete": True,'
        yield "        },"
    elif source:
        yield f"        {_quoted(entry)}: ({_quoted(url)}, {_quoted(source)}),"
    else:
        yield f"        {_quoted(entry)}: {_quoted(url)},"
    yield "    }"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
