"""The Sphinx extension. Its settings and roles are public; its modules are not."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from inv_builder import __version__
from sphinx_ext import doxylink, roles
from sphinx_ext.libraries import Libraries
from sphinx_ext.resolver import Resolver

__all__ = ["setup"]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.require_sphinx((7, 4))
    app.setup_extension("sphinx.ext.intersphinx")
    # Libraries.outdated decides when documents are read again, so no setting does that by itself.
    app.add_config_value("inv_builder_mapping", {}, "")
    app.add_config_value("inv_builder_cache_dir", None, "")
    doxylink.add_settings(app)

    libraries = Libraries()

    def start(app: Sphinx) -> None:
        libraries.load(app)
        roles.add_roles(app, libraries.entries)
        doxylink.prepare_pdfs(app, libraries.entries)

    app.connect("config-inited", libraries.configure)
    # After intersphinx, which starts its inventories afresh, and after other extensions have added their roles.
    app.connect("builder-inited", start, priority=600)
    app.connect("env-get-outdated", libraries.outdated)
    Resolver(app, libraries).connect()
    return {"version": __version__, "parallel_read_safe": True, "parallel_write_safe": True}
