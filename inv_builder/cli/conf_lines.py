"""The lines for conf.py with which a command ends."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple


class ConfHas(NamedTuple):
    """What a conf.py has already."""

    extensions: bool = True
    our_extension: bool = False
    mapping: bool = False


def entry_name(project: str) -> str:
    """Return a name for a project's entry in conf.py."""
    name = re.sub(r"\W+", "-", project.lower(), flags=re.ASCII)
    return name.strip("-") or "api"


def lines(
    entry: str, url: str, source: str | None, complete: bool = False, conf: ConfHas | None = None
) -> Iterator[str]:
    """Yield the lines for the end of conf.py, which replace nothing that it has.

    Without a source, the entry is the site's URL alone. Without ``conf``, the file is taken to be a usual one.
    """
    conf = conf or ConfHas()
    if not conf.our_extension:
        yield f'    extensions {"+=" if conf.extensions else "="} ["inv_builder"]'
    yield f"    inv_builder_mapping {'|=' if conf.mapping else '='} {{"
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
