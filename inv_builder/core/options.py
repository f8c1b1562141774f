"""The settings of a conversion, checked in one place for the command, the API and the extension."""

import re
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

LANGUAGES = ("c", "cpp", "py")
ROUTERS = ("kind", "kind-dir", "structure", "structure-dir", "group", "category")
FORMATS = {"inv": "objects.inv", "text": "objects.txt", "json": "objects.json"}  # each with its usual file
ANY_MODULES = "*"  # in the name of a Python module, one or more parts

PythonModules = Mapping[str, str | Sequence[str]]  # by the C++ scope that they wrap

_TYPEDOC_VERSION = r"0\.(1[5-9]|2[0-8])(\.\d+)?"
_LOWEST_RATE = 0.01
_CPP_SCOPE = r"[\w:]*"
_PYTHON_MODULE = r"\w+(\.(\w+|\*))*"


class Detail(IntEnum):
    """How much is read about each thing, beyond its name and its address. Each level includes those before it."""

    NONE = 0
    SUMMARIES = 1
    TYPES = 2


class Options(NamedTuple):
    """What a conversion is asked to do. docs/command-line.md explains the options that users set."""

    project: str | None = None
    version: str | None = None
    language: str | None = None
    python: PythonModules | None = None
    inherited: bool = False
    typedoc_version: str | None = None
    router: str | None = None
    verify: bool = False
    complete: bool = True  # else only a site's outline is read, from its indexes
    summaries: bool = False  # the first sentence about each thing is kept
    grows: bool = False  # more of an outline's pages can be asked for later, and a local site is read whole
    site_url: str = ""  # where the site is published, if that is known apart from the sources
    types: bool = False  # what each function returns and each variable is are kept, for links in code

    @property
    def detail(self) -> Detail:
        """How much is to be read about each thing."""
        if self.types:
            return Detail.TYPES
        return Detail.SUMMARIES if self.summaries else Detail.NONE

    def faults(self) -> list[str]:
        """Return a sentence about each setting that is wrong."""
        faults = []
        if self.language is not None and self.language not in LANGUAGES:
            faults.append(f"language is {self.language!r}; choose one of {', '.join(LANGUAGES)}")
        if self.router is not None and self.router not in ROUTERS:
            faults.append(f"router is {self.router!r}; choose one of {', '.join(ROUTERS)}")
        if self.typedoc_version is not None and not _matches(_TYPEDOC_VERSION, self.typedoc_version):
            faults.append(f"the TypeDoc version is {self.typedoc_version!r}; write one from '0.15' to '0.28.20'")
        if self.python is not None and not _pairs_scopes_with_modules(self.python):
            faults.append(f"python is {self.python!r}; pair C++ scopes with Python modules, as cv with cv2")
        for name in ("inherited", "verify", "complete", "summaries"):
            value = getattr(self, name)
            if not isinstance(value, bool):
                faults.append(f"{name} is {value!r}; write True or False")
        return faults


def _pairs_scopes_with_modules(setting: object) -> bool:
    if not isinstance(setting, Mapping):
        return False
    for scope, modules in setting.items():
        if not isinstance(modules, list | tuple):
            modules = [modules]
        if not _matches(_CPP_SCOPE, scope) or not modules:
            return False
        if not all(_matches(_PYTHON_MODULE, module) for module in modules):
            return False
    return True


def _matches(pattern: str, value: object) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(pattern, value))


def rate_faults(rate: object) -> list[str]:
    """Return a sentence about a limit on the requests in a second that is wrong, or nothing."""
    if rate is None:
        return []
    if isinstance(rate, int | float) and not isinstance(rate, bool) and rate >= _LOWEST_RATE:
        return []
    return [f"rate is {rate!r}; write the most requests in a second, such as 4, and at least {_LOWEST_RATE}"]


def user_agent_faults(user_agent: object) -> list[str]:
    """Return a sentence about a user agent that cannot be sent, or nothing."""
    if user_agent is None or _matches(r"[!-~][ -~]*", user_agent):
        return []
    return [f"the user agent is {user_agent!r}; write one line of ASCII, such as 'docs-bot (me@example.org)'"]
