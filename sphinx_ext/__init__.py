"""The Sphinx extension. Its settings and roles are public; its modules are not."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from inv_builder import __version__
from sphinx_ext import doxylink, roles
from sphinx_ext.resolver import Resolver
from sphinx_ext.shelf import Shelf

__all__ = ["setup"]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.require_sphinx((7, 4))
    app.setup_extension("sphinx.ext.intersphinx")
    # The shelf decides when documents are outdated, so no setting makes Sphinx read them again by itself.
    app.add_config_value("inv_builder_mapping", {}, "")
    app.add_config_value("inv_builder_cache_dir", None, "")
    doxylink.add_settings(app)

    shelf = Shelf()
    app.connect("config-inited", shelf.configure)
    # After intersphinx, which starts its inventories afresh, and after other extensions have added their roles.
    app.connect("builder-inited", shelf.load, priority=600)
    app.connect("builder-inited", lambda app: roles.add_roles(app, shelf.entries), priority=600)
    app.connect("builder-inited", lambda app: doxylink.prepare_pdfs(app, shelf.entries), priority=600)
    app.connect("env-get-outdated", shelf.outdated)
    Resolver(app, shelf).connect()
    return {"version": __version__, "parallel_read_safe": True, "parallel_write_safe": True}
