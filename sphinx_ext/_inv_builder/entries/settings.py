"""Reading ``inv_builder_mapping``."""

import os
import re
from collections.abc import Container, Mapping
from difflib import get_close_matches
from itertools import starmap
from types import MappingProxyType
from typing import Any, NamedTuple

from sphinx.config import Config

from inv_builder.core.addresses import base_of, is_url, trimmed, without_credentials
from inv_builder.core.options import Options, rate_faults
from inv_builder.spelling.names import plain_type

_OPTIONS = ("language", "python", "inherited", "typedoc_version", "router", "verify", "complete")
_KEYS = ("url", "source", "namespaces", "aliases", "short_names", "search", "package", "rate", "title", *_OPTIONS)
_ENTRY_NAME = re.compile(r"[^\s:`]+")
_PACKAGE = re.compile(r"[\w@./-]*")


class Entry(NamedTuple):
    """One library that the project links to, as conf.py describes it."""

    name: str
    url: str | None  # None where the source is the site, and shows its own root
    sources: tuple[str, ...]
    options: Options = Options()
    namespaces: tuple[str, ...] = ()
    is_doxylink: bool = False
    pdf: str = ""
    aliases: Mapping[str, str] = MappingProxyType({})
    short_names: bool = True
    search: bool = False
    package: str = ""  # as npm calls it
    title: str = ""
    rate: float | None = None
    fallback: "Entry | None" = None  # the same with the site as its source, for when no other source is there


class Uses(NamedTuple):
    """What a project can make use of. Nothing is read for the rest."""

    code: bool  # links in code, which need types
    search_page: bool


def read_mapping(mapping: object, folder: str, taken: Container[str], uses: Uses, faults: list[str]) -> list[Entry]:
    """Return the sound entries. Every fault is added to ``faults``, so that all can be mended at once."""
    if not isinstance(mapping, Mapping):
        faults.append("inv_builder_mapping: must be a dict from names to sites")
        return []
    entries = []
    for name, value in mapping.items():
        reader = _EntryReader(folder, uses)
        entry = reader.read(name, value, taken)
        faults += [f"inv_builder_mapping[{name!r}]: {fault}" for fault in reader.faults]
        if entry and not reader.faults:
            entries.append(entry)
    return entries


class _EntryReader:
    def __init__(self, folder: str, uses: Uses) -> None:
        self._folder = folder
        self._uses = uses
        self.faults: list[str] = []

    def read(self, name: Any, value: object, taken: Container[str]) -> Entry | None:
        if not isinstance(name, str) or not _ENTRY_NAME.fullmatch(name):
            self.faults.append("the name must be text without spaces or colons")
        elif name in taken:
            self.faults.append("intersphinx_mapping has this name too; rename one of them")
        keys = self._as_dict(value)
        if keys is None:
            return None
        given = {key: keys[key] for key in _OPTIONS if key in keys}
        options = Options(complete=False, summaries=True, grows=True, types=self._uses.code)._replace(**given)
        self.faults += options.faults() + rate_faults(keys.get("rate"))
        namespaces = self._namespaces(keys)
        aliases = self._aliases(keys)
        short_names = self._flag(keys, "short_names", default=True)
        search = self._flag(keys, "search", default=False) and self._uses.search_page
        url = self._url(keys)
        is_complete = options.complete or options.verify or search
        options = options._replace(complete=is_complete, site_url=url if is_url(url) else "")
        entry = Entry(
            name=name,
            url=base_of(url),
            sources=(),
            options=options,
            namespaces=namespaces,
            aliases=aliases,
            short_names=short_names,
            search=search,
            package=self._package(keys),
            title=self._title(keys),
            rate=keys.get("rate"),
        )
        return self._with_sources(entry, _as_tuple(keys.get("source")), url)

    def _as_dict(self, value: object) -> Mapping[str, Any] | None:
        match value:
            case str(url):
                return {"url": url}
            case [url, source]:
                return {"url": url, "source": source}
            case {}:
                assert isinstance(value, Mapping)
                unknown = map(str, value.keys() - set(_KEYS))
                self.faults += map(_unknown_key, sorted(unknown))
                return value
        self.faults.append("write a URL, a (url, source) pair, or a dict with the keys url and source")
        return None

    def _flag(self, keys: Mapping[str, Any], key: str, default: bool) -> bool:
        value = keys.get(key, default)
        if not isinstance(value, bool):
            self.faults.append(f"{key} is {value!r}; write True or False")
        return bool(value)

    def _namespaces(self, keys: Mapping[str, Any]) -> tuple[str, ...]:
        namespaces = _as_tuple(keys.get("namespaces", ()))
        if not all(isinstance(namespace, str) for namespace in namespaces):
            self.faults.append("namespaces must be a list of names, such as ['cv']")
        return namespaces

    def _aliases(self, keys: Mapping[str, Any]) -> dict[str, str]:
        aliases = keys.get("aliases", {})
        if isinstance(aliases, Mapping) and all(starmap(_is_alias, aliases.items())):
            return {alias.removeprefix("::"): target for alias, target in aliases.items()}
        self.faults.append("aliases must pair full names of types, as in {'Eigen::Vector3d': 'Eigen::Matrix'}")
        return {}

    def _package(self, keys: Mapping[str, Any]) -> str:
        package = keys.get("package", "")
        if isinstance(package, str) and _PACKAGE.fullmatch(package):
            return package
        self.faults.append("package must be the name of a package on npm, such as '@acme/kiln'")
        return ""

    def _title(self, keys: Mapping[str, Any]) -> str:
        title = keys.get("title", "")
        if isinstance(title, str):
            return title
        self.faults.append("title must be a text, such as 'Geo'")
        return ""

    def _url(self, keys: Mapping[str, Any]) -> str:
        url = keys.get("url")
        if isinstance(url, str) and url.strip():
            return trimmed(url)
        self.faults.append("url must be the address of the site, as text")
        return ""

    def _with_sources(self, entry: Entry, written: tuple[Any, ...], url: str) -> Entry:
        """Give the entry the paths and URLs of its sources. Among those written, None stands for the site itself."""
        if not written or not all(map(_is_source, written)):
            self.faults.append("source must be a path, a URL, or a list of them")
            return entry
        paths = [os.fspath(source) for source in written if source is not None]
        others = tuple(resolved(path, self._folder) for path in paths)
        if None not in written:
            return entry._replace(sources=others)

        site = resolved(url, self._folder)
        from_site = entry._replace(url=None if is_url(url) else entry.url, sources=(site,))
        if others:
            return entry._replace(sources=others, fallback=from_site)
        if os.path.isfile(site):
            self.faults.append(f"{url} is a file, which links cannot lead into; write (the site's URL, {url!r})")
        return from_site


def _unknown_key(key: str) -> str:
    for near in get_close_matches(key, _KEYS, n=1):
        return f"unknown key {key!r}; did you mean {near!r}?"
    return f"unknown key {key!r}; use {', '.join(_KEYS)}"


def _as_tuple(value: Any) -> tuple[Any, ...]:
    if isinstance(value, tuple | list):
        return tuple(value)
    return (value,)


def _is_name(value: object) -> bool:
    return isinstance(value, str) and bool(plain_type(value) or _PACKAGE.fullmatch(value or "?"))


def _is_alias(alias: object, target: object) -> bool:
    return isinstance(alias, str) and _is_name(alias.removesuffix("*")) and _is_name(target)


def _is_source(value: object) -> bool:
    return value is None or (isinstance(value, str | os.PathLike) and value != "")


def _is_path(source: str) -> bool:
    return not is_url(source) and not source.startswith("file:")


def resolved(source: str, folder: str) -> str:
    """Return a source as a URL, or as a path that starts from this folder."""
    source = trimmed(source)
    if _is_path(source):
        return os.path.join(folder, os.path.expanduser(_without_mistyped_login(source, folder)))
    return source


def _without_mistyped_login(path: str, folder: str) -> str:
    """Take any login out of a missing path. It may be a URL with a mistyped scheme, and messages show it."""
    if os.path.exists(os.path.join(folder, path)):
        return path
    return without_credentials(path)


def scrubbed(setting: Any) -> Any:
    """Return a setting without credentials, because Sphinx stores its settings beside the build."""
    if isinstance(setting, Mapping):
        return {key: scrubbed(value) for key, value in setting.items()}
    if isinstance(setting, list):
        return list(map(scrubbed, setting))
    if isinstance(setting, tuple):
        return tuple(map(scrubbed, setting))
    if isinstance(setting, str):
        return without_credentials(setting)
    return setting


def other_search(config: Config) -> str:
    """Return the name of what takes the place of Sphinx's search page in a project, or nothing."""
    for name in ("sphinx_immaterial", "sphinx_docsearch"):
        if name in config.extensions or name == config.html_theme:
            return name
    return "search_as_you_type" if config.html_theme_options.get("search_as_you_type") else ""
