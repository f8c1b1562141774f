"""Links into a site that is published beside the documents, whose ``url`` starts at the root of Sphinx's output."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urljoin

from docutils import nodes
from docutils.utils import get_source_line
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.environment import BuildEnvironment

from inv_builder.core.addresses import FRONT_PAGE, file_of, page_of
from inv_builder.core.errors import InvBuilderError
from inv_builder.sources.access import Access
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.entries.library import RELATIVE, Library, network_of
from sphinx_ext._inv_builder.messages import notice, warn


class LinksBeside:
    """Gives each such link the address that the builder needs, or tests it under ``linkcheck``."""

    def __init__(self, app: Sphinx, libraries: Libraries) -> None:
        self._app = app
        self._libraries = libraries
        self._to_check: list[nodes.reference] = []

    def warn_of_collisions(self, app: Sphinx, env: BuildEnvironment) -> None:
        """Warn of each document that is written to the same file as a page of a site."""
        if _leaves_the_site_behind(app.builder) or app.builder.name == "singlehtml":
            return
        for library in self._libraries.loaded.values():
            if not library.base.startswith(RELATIVE):
                continue
            folder = posixpath.normpath(library.base.removeprefix(RELATIVE))
            for name in sorted(env.found_docs):
                output = unquote(file_of(app.builder.get_target_uri(name))) or FRONT_PAGE
                page = posixpath.relpath(output, folder)
                if not folder.startswith("/") and not page.startswith("../") and _has_page(library, page):
                    cause = f"{env.doc2path(name, base=False)} and the site's page {page} are both written to {output}"
                    step = "Rename the document, or move the site to another folder."
                    warn(f"{library.entry.name}: {cause}, so one overwrites the other. {step}", "source")

    def rebase(self, document: nodes.document) -> None:
        """Give each link in a document that starts at the output's root its final address, or take it out."""
        libraries = self._libraries.loaded.values()
        if not any(library.base.startswith(RELATIVE) for library in libraries):
            return
        for link in list(document.findall(nodes.reference)):
            if not link.get("refuri", "").startswith(RELATIVE):
                continue
            if self._app.builder.name == "linkcheck":  # it would look for the page among the documents
                self._keep_for_check(link)
                link.replace_self(link.children)
            elif address := address_for(self._app.builder, link["refuri"]):
                link["refuri"] = address
            else:
                link.replace_self(link.children)

    def _keep_for_check(self, link: nodes.reference) -> None:
        """Keep a link's address and its place, without the document around it."""
        kept = nodes.reference(refuri=link["refuri"])
        kept.source, kept.line = get_source_line(link)
        self._to_check.append(kept)

    def check(self, app: Sphinx, error: Exception | None) -> None:
        """Test the links against the pages of their entries' sources. A broken one fails ``linkcheck``."""
        links, self._to_check = self._to_check, []
        if error:
            return
        by_entry: dict[str, list[nodes.reference]] = {}
        for link in links:
            library = self._libraries.owner_of(link["refuri"])
            by_entry.setdefault(library.entry.name, []).append(link)
        for name, own_links in by_entry.items():
            for link, cause in self._broken_ones(own_links, self._libraries.loaded[name]):
                warn(f"broken link: {link['refuri'].removeprefix(RELATIVE)} ({cause})", "linkcheck", link)
                app.statuscode = 1

    def _broken_ones(self, links: list[nodes.reference], library: Library) -> Iterator[tuple[nodes.reference, str]]:
        from inv_builder import check  # imports every generator, which a build from the cache does not need

        addresses = [link["refuri"].removeprefix(library.base) for link in links]
        with Access(network_of(self._app.config)) as access:
            try:
                site = check.site_among(library.entry.sources, access)
            except InvBuilderError as error:
                warn(f"{library.entry.name}: its links were not checked. {error}", "linkcheck")
                return
            if site is None:
                advice = "Add the site's folder to the entry's source."
                notice(f"{library.entry.name}: its links were not checked, because no source has the pages. {advice}")
                return
            result = check.check(addresses, site)
        for link, address in zip(links, addresses, strict=True):
            page = check.page_file(address)
            if page in result.unreadable:
                yield link, result.unreadable[page]
            elif page in result.missing:
                yield link, check.Gap.PAGE_GONE
            elif address in result.dead:
                yield link, check.Gap.ANCHOR_GONE


def _has_page(library: Library, page: str) -> bool:
    """Tell whether a site has this page, by its folder or else by its rows. Each has a front page."""
    if page == FRONT_PAGE or any(Path(source, page).is_file() for source in library.entry.sources):
        return True
    return library.targets.has_page(page)


def address_for(builder: Builder, address: str) -> str | None:
    """Return an address as the page that is being written needs it, or None if nothing could lead there."""
    if not address.startswith(RELATIVE):
        return address
    path = address.removeprefix(RELATIVE)
    if _leaves_the_site_behind(builder):
        root = builder.config.html_baseurl
        return urljoin(root.removesuffix("/") + "/", path) if root else None
    if path.startswith("/"):
        return path
    return _way_to_root(builder) + path


def _leaves_the_site_behind(builder: Builder) -> bool:
    """Tell whether the output is read elsewhere than on the web. EPUB and the help formats are embedded HTML."""
    return builder.format != "html" or getattr(builder, "embedded", False)


def _way_to_root(builder: Builder) -> str:
    name = builder.env.docname
    if builder.name == "singlehtml":
        name = builder.config.root_doc
    page = page_of(builder.get_target_uri(name)) or name
    return "../" * page.count("/")
