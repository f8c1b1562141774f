"""The extension's parts, and the moments of a build at which each runs.

1. When the builder starts, ``entries`` reads conf.py's entries and loads an inventory for each.
2. Of a site by URL that is only an outline. Once the documents are read, ``pages`` has the pages read that their
   ``questions`` need.
3. Before a document is written, ``resolver`` takes each of its references. ``reference`` says what it asks for,
   ``finding`` looks that up, and ``precedence`` asks whether the project has a better claim.
4. ``links`` makes the link, or ``unresolved`` the warning. ``beside`` finishes the links to a relative URL.

Beside those, ``python_types`` finds C++ names in Python's signatures, ``code`` links the names in blocks of code,
``search`` lists names on the search page, and ``esbonio`` offers them to an editor. ``incremental``
knows which pages a later build must write again.
"""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from inv_builder import __version__
from sphinx_ext._inv_builder import esbonio, messages, python_types, reference, search
from sphinx_ext._inv_builder.advice.failures import Failures
from sphinx_ext._inv_builder.advice.remedies import tell_of_remedies
from sphinx_ext._inv_builder.code.linking import CodeLinker
from sphinx_ext._inv_builder.entries import doxylink
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.incremental.written import WrittenPages
from sphinx_ext._inv_builder.own_types import ProjectTypes
from sphinx_ext._inv_builder.pages.reader import PagesOnDemand
from sphinx_ext._inv_builder.resolver import Resolver
from sphinx_ext._inv_builder.tables.filling import Tables

_METADATA: ExtensionMetadata = {
    "version": __version__,
    "env_version": 7,
    "parallel_read_safe": True,
    "parallel_write_safe": True,
}


def connect(app: Sphinx) -> ExtensionMetadata:
    """Add the extension's settings and handlers to an application, and return its metadata."""
    if "inv_builder_mapping" in app.config:  # conf.py names the extension by both of its names
        return _METADATA
    app.require_sphinx((7, 4))
    app.setup_extension("sphinx.ext.intersphinx")
    # Libraries.outdated decides when documents are read again, so no setting does that by itself.
    app.add_config_value("inv_builder_mapping", {}, "")
    app.add_config_value("inv_builder_cache_dir", None, "")
    app.add_config_value("inv_builder_detect_hardcoded_links", False, "env")
    app.add_config_value("inv_builder_link_code", False, "html")
    app.add_config_value("inv_builder_check_code", False, "env")
    doxylink.add_settings(app)
    messages.show_tracebacks_as_details()

    libraries = Libraries(ProjectTypes(app))

    def start(app: Sphinx) -> None:
        libraries.configure(app)
        libraries.load(app)
        libraries.roles = reference.add_roles(app, libraries.entries)
        doxylink.prepare_pdfs(app, libraries.entries)

    def convert_python_types(app: Sphinx, document: nodes.document) -> None:
        if libraries.entries:
            python_types.convert(document)

    app.connect("doctree-read", convert_python_types)
    # After intersphinx, which starts its inventories afresh, and after others have added roles or run Doxygen.
    app.connect("builder-inited", start, priority=900)
    app.connect("env-get-outdated", libraries.outdated)
    app.connect("build-finished", lambda app, error: libraries.tables.release())
    libraries.own_types.connect()
    pages = PagesOnDemand(app, libraries)
    pages.connect()
    failures = Failures()
    resolver = Resolver(app, libraries, pages, failures)
    resolver.connect()
    Tables(app, libraries, pages, resolver.warn_of).connect()
    CodeLinker(app, libraries, pages, failures).connect()

    def give_advice(app: Sphinx, error: Exception | None) -> None:
        is_wanted = app.config.nitpicky or app.config.inv_builder_check_code
        if is_wanted and libraries.loaded and error is None and failures:
            tell_of_remedies(failures, libraries)
        failures.clear()

    app.connect("build-finished", give_advice, priority=400)
    WrittenPages(app, libraries, pages).connect()
    esbonio.connect(app, libraries)
    search.connect(app, libraries)
    return _METADATA
