"""The settings of a conversion, checked in one place for the command, the API and the extension."""

import re
from collections.abc import Mapping
from typing import NamedTuple

LANGUAGES = ("c", "cpp", "py")
ROUTERS = ("kind", "kind-dir", "structure", "structure-dir", "group", "category")


class Options(NamedTuple):
    project: str | None = None
    version: str | None = None
    language: str | None = None
    python: Mapping[str, str] | None = None
    inherited: bool = False
    typedoc_version: str | None = None
    router: str | None = None
    verify: bool = False
    for_doxylink: bool = False  # also keep friend classes, and the parameters of functions without overloads

    def faults(self) -> list[str]:
        faults = []
        if self.language is not None and self.language not in LANGUAGES:
            faults.append(f"language is {self.language!r}; choose one of {', '.join(LANGUAGES)}")
        if self.router is not None and self.router not in ROUTERS:
            faults.append(f"router is {self.router!r}; choose one of {', '.join(ROUTERS)}")
        if self.typedoc_version is not None and not _matches(r"0\.(1[5-9]|2[0-8])(\.\d+)?", self.typedoc_version):
            faults.append(f"the TypeDoc version is {self.typedoc_version!r}; write one from '0.15' to '0.28.20'")
        if self.python is not None and not (
            isinstance(self.python, Mapping)
            and all(
                _matches(r"[\w:]*", scope) and _matches(r"\w+(\.\w+)*", name) for scope, name in self.python.items()
            )
        ):
            faults.append(f"python is {self.python!r}; pair C++ scopes with Python modules, as cv with cv2")
        faults += [
            f"{name} is {value!r}; write True or False"
            for name, value in (("inherited", self.inherited), ("verify", self.verify))
            if not isinstance(value, bool)
        ]
        return faults


def _matches(pattern: str, value: object) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(pattern, value))
