"""The lines for conf.py with which a command ends."""

import json
import re
from collections.abc import Iterator


def entry_name(project: str) -> str:
    """Return a name for a project's entry in conf.py."""
    name = re.sub(r"\W+", "-", project.lower(), flags=re.ASCII)
    return name.strip("-") or "api"


def lines(entry: str, url: str, source: str | None, complete: bool = False) -> Iterator[str]:
    """Yield the lines for conf.py. Without a source, the entry is the site's URL alone."""
    yield '    extensions = ["sphinx_ext"]'
    yield "    inv_builder_mapping = {"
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
