"""Turn a Doxygen or TypeDoc site into a Sphinx inventory. Only the names below are public."""

from inv_builder.api import Summary, build
from inv_builder.as_extension import setup
from inv_builder.core.errors import InvBuilderError
from inv_builder.version import __version__

__all__ = ["InvBuilderError", "Summary", "__version__", "build", "setup"]
