"""Grouping the names without a link by the setting that would settle them. No target is invented."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.core.model import NamePath, grouped
from inv_builder.lookup.finder import Reach
from inv_builder.lookup.names.built_ins import STANDARD_LIBRARY
from inv_builder.lookup.names.roles import ROLES, Role
from inv_builder.spelling.names import SEPARATORS
from sphinx_ext._inv_builder.advice.failures import FailedReference, Failures
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.messages import notice

_FEWEST = 3  # names that make a setting worth its line
_FEWEST_BY_KEY = {"aliases": 5}  # an author has to look each target up, and for fewer warnings a pattern does
_LEAST_SHARE = 0.1  # of the links that the code has, for a setting that would add to them
_MOST_VALUES = 12  # in one setting
_MOST_REMEDIES = 10
_MOST_LISTED = 30  # names in one pattern
_EXPORT = Role((("js:class", "js:data", "js:function", "js:module"),), ("js",))

_FORMS = {"namespaces": "[%s]", "aliases": "{%s}", "package": "%s", "python": "{%s}"}
_COSTS = {
    "namespaces": "Any name that you do not declare yourself then links if that namespace has it.",
    "aliases": "In the place of the dots, write the site's type to which each name is to link.",
    "package": "This is right only if the site documents that package.",
    "python": "This is right only if the module wraps that namespace. The links lead to the C++ pages.",
}


class _Setting(NamedTuple):
    entry: str
    key: str
    value: str  # one item of it, as it is written in conf.py


class _Remedy(NamedTuple):
    gain: int
    heading: str
    line: str


def tell_of_remedies(failures: Failures, libraries: Libraries) -> None:
    """Give one notice with the lines to paste, the largest group first, if any saves work."""
    remedies = sorted(_Grouping(failures, libraries).remedies(), key=lambda remedy: (-remedy.gain, remedy))
    lines = [line for remedy in remedies[:_MOST_REMEDIES] for line in (remedy.heading, f"    {remedy.line}")]
    if sum(remedy.gain for remedy in remedies) >= _FEWEST:
        notice("these lines for conf.py would settle many names at once:", *lines)


class _Grouping:
    def __init__(self, failures: Failures, libraries: Libraries) -> None:
        self._failures = failures
        self._libraries = libraries
        self._finder = libraries.finder
        self._cpp = self._finder.index.cpp

    def remedies(self) -> Iterator[_Remedy]:
        references = self._failures.references
        modules = self._modules()
        settings = {each: self._setting_for(each, modules) for each in references}
        warnings: Counter[_Setting] = Counter()
        for reference, setting in settings.items():
            if setting:
                warnings[setting] += references[reference]
        in_code = self._settings_for_code(modules)
        offered = set()
        settings_by_key = grouped(sorted(warnings.keys() | in_code.keys()), lambda setting: setting[:2])
        for (_, key), alike in settings_by_key.items():
            alike.sort(key=lambda setting: -warnings[setting] - in_code[setting])
            chosen = [each for each in alike if warnings[each] >= _FEWEST or in_code[each]]
            chosen = chosen[: 1 if key == "package" else _MOST_VALUES]
            if sum(warnings[each] + in_code[each] for each in chosen) >= _FEWEST_BY_KEY.get(key, _FEWEST):
                offered.update(chosen)
                yield _as_remedy(chosen, warnings, in_code)
        others = [each for each in references if settings[each] not in offered and each.miss.found_parts]
        yield from self._patterns(others)

    def _setting_for(self, reference: FailedReference, modules: dict[str, _Setting]) -> _Setting | None:
        miss = reference.miss
        if miss.family != "cpp":
            return None if miss.found_parts else modules.get(miss.written[0])
        if not miss.found_parts:
            role = ROLES.get(reference.role, ROLES["cpp:any"])
            homes = self._namespaces_with(miss.written[0])
            fitting = [home for home in homes if self._finder.find(reference.text, role, home, Reach.SCOPES).row]
            return self._opening(fitting[0], miss.written[0]) if len(fitting) == 1 else None
        may_be_type = reference.role in ("cpp:identifier", "cpp:type", "cpp:class")
        if miss.found_parts == len(miss.written) or not may_be_type or self._cpp.types_at(miss.scope):
            return None
        name = miss.written[miss.found_parts]
        if not name[:1].isupper():  # most likely a namespace
            return None
        alias = "::".join((*miss.scope, name))
        return _Setting(self._entry_of(miss.scope), "aliases", f'"{alias}": "..."')

    def _namespaces_with(self, word: str) -> list[NamePath]:
        """Return the sites' main namespaces, and those inside them, that have a name which may stand alone."""
        if word in STANDARD_LIBRARY:
            return []
        homes = [home for home in self._cpp.homes_of(word) if home and home[0] in self._cpp.main_namespaces]
        return [home for home in homes if not self._cpp.is_in_class((*home, word)) and not self._cpp.types_at(home)]

    def _opening(self, namespace: NamePath, word: str) -> _Setting:
        return _Setting(self._entry_of((*namespace, word)), "namespaces", json.dumps("::".join(namespace)))

    def _entry_of(self, path: NamePath) -> str:
        """Return the name of the entry whose site has a C++ name."""
        for name, library in self._libraries.loaded.items():
            if library.finder.index.cpp.has(path):
                return name
        return next(iter(self._libraries.loaded))

    def _modules(self) -> dict[str, _Setting]:
        """Return a setting for each unknown package or Python module of which one site has most of the names."""
        members: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for _, _, miss in self._failures.references:
            if miss.family in ("py", "js") and not miss.found_parts and len(miss.written) > 1:
                members[miss.family, miss.written[0]].add(miss.written[1])
        for package, word in self._failures.imports:
            if not package.startswith((".", "/")) and word != "default":
                members["js", package].add(word)
        settings = {}
        for (family, module), words in members.items():
            votes = Counter(setting for word in words for setting in self._homes(family, module, word))
            for setting, count in sorted(votes.items(), key=lambda vote: (-vote[1], vote[0]))[:1]:
                if 2 * count > len(words):
                    settings[module] = setting
        return settings

    def _homes(self, family: str, module: str, word: str) -> set[_Setting]:
        """Return the settings by which a module would have a name."""
        if family == "py":
            homes = [home for home in self._namespaces_with(word) if len(home) == 1]
            return {_Setting(self._entry_of((*home, word)), "python", f'"{home[0]}": "{module}"') for home in homes}
        settings = set()
        for name, library in self._libraries.loaded.items():
            if not library.entry.package and library.finder.find(word, _EXPORT):
                settings.add(_Setting(name, "package", json.dumps(module)))
        return settings

    def _settings_for_code(self, modules: dict[str, _Setting]) -> Counter[_Setting]:
        gains: Counter[_Setting] = Counter()
        for word, count in self._failures.words.items():
            homes = self._namespaces_with(word)
            nearest = [home for home in homes if len(home) == min(map(len, homes))]
            if len(nearest) == 1:
                gains[self._opening(nearest[0], word)] += count
        for (package, word), count in self._failures.imports.items():
            if modules.get(package) in self._homes("js", package, word):
                gains[modules[package]] += count
        least = max(_FEWEST, _LEAST_SHARE * self._failures.links_in_code)
        return Counter({setting: gain for setting, gain in gains.items() if gain >= least})

    def _patterns(self, references: list[FailedReference]) -> Iterator[_Remedy]:
        """Yield a pattern for the names that each site lacks, and one for each family of such names in code."""
        for (domain, _), group in grouped(references, _domain_and_first_word).items():
            count = sum(self._failures.references[each] for each in group)
            yield _ignoring(count, "any" if domain == "any" else f"{domain}:.*", _pattern_for(group))
        names = self._failures.lacking_in_code
        by_last_word = grouped(sorted(names), lambda name: re.split(r"::|\.", name)[-1])
        families = [word for word, family in by_last_word.items() if len(family) > 1]
        if families:
            count = sum(len(by_last_word[word]) for word in families)
            yield _ignoring(count, "code", rf".*\W({'|'.join(map(re.escape, families))})")
        lone = [family[0] for family in by_last_word.values() if len(family) == 1]
        if 0 < len(lone) <= _MOST_LISTED:
            yield _ignoring(len(lone), "code", "|".join(map(re.escape, lone)))


def _domain_and_first_word(reference: FailedReference) -> tuple[str, str]:
    return reference.role.partition(":")[0], reference.miss.written[0]


def _pattern_for(references: list[FailedReference]) -> str:
    """Return a pattern for names that start alike. It lists them, each up to its missing part, unless they are many."""
    first = references[0].miss
    separator = re.escape(SEPARATORS[first.family])
    arguments = "(<.*>)?" if any("<" in each.text for each in references) else ""
    rests = set()
    for _, _, miss in references:
        rests.add((arguments + separator).join(map(re.escape, miss.written[1 : miss.found_parts + 1])))
    start = "(::)?" * any(each.text.startswith("::") for each in references) + re.escape(first.written[0])
    if "" in rests or len(rests) > _MOST_LISTED:
        return rf"{start}\b.*"
    return rf"{start}{arguments}{separator}({'|'.join(sorted(rests))})(\W.*)?"


def _as_remedy(settings: list[_Setting], warnings: Counter[_Setting], in_code: Counter[_Setting]) -> _Remedy:
    """Join the values of one key of one entry into a line."""
    entry, key, _ = settings[0]
    values = ", ".join(setting.value for setting in settings)
    settled, linked = (sum(counts[setting] for setting in settings) for counts in (warnings, in_code))
    gains = [f"{settled:,} warnings"] * bool(settled) + [f"{linked:,} more links in code"] * bool(linked)
    heading = f"For {' and '.join(gains)}, add this to the entry {entry}. {_COSTS[key]}"
    return _Remedy(settled + linked, heading, f'"{key}": {_FORMS[key] % values},')


def _ignoring(count: int, role: str, pattern: str) -> _Remedy:
    heading = f"For {count:,} warnings of names that a site lacks, add this to nitpick_ignore_regex."
    return _Remedy(count, f"{heading} What it matches is then never checked.", f'("{role}", r"{pattern}"),')
