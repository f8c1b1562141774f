"""The Sphinx extension under the name ``inv_builder``. Its code is in ``sphinx_ext``, which conf.py may name too."""

import importlib.util
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

_NAME = "sphinx_ext._inv_builder"
_FILE = Path(__file__).parents[1] / "sphinx_ext" / "_inv_builder" / "__init__.py"


def setup(app: Any) -> Any:
    """Connect the extension to a Sphinx application, and return its metadata. Sphinx calls this."""
    extension = sys.modules.get(_NAME) or _imported_by_path()
    return extension.connect(app)


def _imported_by_path() -> ModuleType:
    """Import the extension from its file, because a project's own ``sphinx_ext.py`` hides it from a plain import."""
    spec = importlib.util.spec_from_file_location(_NAME, _FILE)
    assert spec
    assert spec.loader
    extension = importlib.util.module_from_spec(spec)
    sys.modules[_NAME] = extension
    spec.loader.exec_module(extension)
    return extension
