"""The Sphinx extension. Its settings and roles are public; its modules are not.

Many projects keep their own extensions in a folder of this name, which an installed package would hide. So this package
takes in every such folder on ``sys.path``, and keeps all of its own under one name that they will not use.
"""

import pkgutil as _pkgutil
import typing as _typing

if _typing.TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.util.typing import ExtensionMetadata

__all__ = ["setup"]


class _Folders(list[str]):
    """The package's folders. They are looked for at each import, because conf.py may extend ``sys.path`` later."""

    def __iter__(self) -> _typing.Iterator[str]:
        return iter(_pkgutil.extend_path(self[:], __name__))


__path__ = _Folders(__path__)


def setup(app: "Sphinx") -> "ExtensionMetadata":
    from sphinx_ext._inv_builder import connect

    return connect(app)
