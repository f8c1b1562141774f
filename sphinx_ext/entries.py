"""Reading ``inv_builder_mapping``."""

import os
import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

from inv_builder.addresses import is_url, without_credentials
from inv_builder.options import Options

# Marks a link that is relative to the output's root. It looks absolute, so intersphinx and MyST leave it alone.
RELATIVE = "inv-builder://"

_OPTIONS = ("language", "python", "inherited", "typedoc_version", "router", "verify")
_KEYS = ("url", "source", "namespaces", *_OPTIONS)
_FORMS = "write a URL, a (url, source) pair, or a dict with the keys url and source"


class Entry(NamedTuple):
    name: str
    url: str | None  # None where the source is the site, and shows its own root
    sources: tuple[str, ...]
    options: Options
    namespaces: tuple[str, ...] = ()
    pdf: str = ""

    @property
    def is_doxylink(self) -> bool:
        return self.options.for_doxylink


def read_mapping(mapping: object, folder: str, taken: Mapping[str, Any], faults: list[str]) -> list[Entry]:
    """The sound entries. Every fault is added to ``faults``, so that all can be mended at once."""
    if not isinstance(mapping, Mapping):
        faults.append("inv_builder_mapping: must be a dict from names to sites")
        return []
    entries = []
    for name, value in mapping.items():
        own: list[str] = []
        if not isinstance(name, str) or not re.fullmatch(r"[^\s:`]+", name):
            own.append("the name must be text without spaces or colons")
        elif name in taken:
            own.append("intersphinx_mapping has this name too; rename one of them")
        entry = _entry(name, value, folder, own)
        faults += [f"inv_builder_mapping[{name!r}]: {fault}" for fault in own]
        entries += [entry] if entry and not own else []
    return entries


def _entry(name: str, value: object, folder: str, faults: list[str]) -> Entry | None:
    if isinstance(value, str):
        value = {"url": value}
    elif isinstance(value, tuple | list) and len(value) == 2:
        value = {"url": value[0], "source": value[1]}
    if not isinstance(value, Mapping):
        faults.append(_FORMS)
        return None
    for key in sorted(map(str, value.keys() - set(_KEYS))):
        near = get_close_matches(key, _KEYS, n=1)
        faults.append(f"unknown key {key!r}; " + (f"did you mean {near[0]!r}?" if near else f"use {', '.join(_KEYS)}"))
    options = Options(**{key: value[key] for key in _OPTIONS if key in value})
    faults += options.faults()
    namespaces = _as_tuple(value.get("namespaces", ()))
    if not all(isinstance(namespace, str) for namespace in namespaces):
        faults.append("namespaces must be a list of names, such as ['cv']")
    url, written = value.get("url"), _as_tuple(value.get("source"))
    if not isinstance(url, str) or not url.strip():
        faults.append("url must be the address of the site, as text")
        url = ""
    if not written or not all(
        source is None or (isinstance(source, str | os.PathLike) and source) for source in written
    ):
        faults.append("source must be a path, a URL, or a list of them")
        return None
    sources = tuple(resolved(url if source is None else os.fspath(source), folder) for source in written)
    faults += [
        f"{source}: no such file or folder; a path is relative to conf.py, and a URL starts with https://"
        for source in sources
        if url and not is_url(source) and not source.startswith("file:") and not os.path.exists(source)
    ]
    if written == (None,) and os.path.isfile(sources[0]):
        faults.append(f"{url} is a file, which links cannot lead into; write (the site's URL, {url!r})")
    return Entry(name, None if written[0] is None and is_url(url) else base_of(url), sources, options, namespaces)


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, tuple | list) else (value,)


def resolved(source: str, folder: str) -> str:
    return source if is_url(source) or source.startswith("file:") else os.path.join(folder, os.path.expanduser(source))


def base_of(url: str) -> str:
    """What goes before each address."""
    return (
        re.sub(r"(?<![^/])[^/]*\.x?html?(?:#.*)?$", "", without_credentials(url)).removesuffix("/") + "/" if url else ""
    )


def scrubbed(setting: Any) -> Any:
    """A setting without credentials. Sphinx stores its settings beside the build."""
    if isinstance(setting, Mapping):
        return {key: scrubbed(value) for key, value in setting.items()}
    if isinstance(setting, tuple | list):
        return [scrubbed(item) for item in setting] if isinstance(setting, list) else tuple(map(scrubbed, setting))
    return without_credentials(setting) if isinstance(setting, str) and is_url(setting) else setting
