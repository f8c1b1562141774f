"""Warning of pasted URLs that a role could replace."""

from collections.abc import Iterator

from docutils import nodes
from docutils.utils import get_source_line
from sphinx.config import Config

from inv_builder.core.addresses import address_below, is_front_page, is_url
from inv_builder.core.model import Row
from inv_builder.lookup.writing import role_showing, role_text
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.entries.library import Library
from sphinx_ext._inv_builder.messages import notice, warn


def detect(document: nodes.document, libraries: Libraries, config: Config) -> None:
    """Warn of each pasted link in a document that a role could replace."""
    for link, library, address in pasted_links(document, libraries):
        url = link["refuri"]
        if row := library.targets.row_at(address):
            warn(f"hardcoded link {url} could be replaced by {_role(link, row, config)}", "hardcoded", link)
        else:
            notice(f"no role leads to the hardcoded link {url}; inv-builder adopt says whether it is dead", node=link)


def pasted_links(document: nodes.document, libraries: Libraries) -> Iterator[tuple[nodes.reference, Library, str]]:
    """Yield each link into an entry's site, with its library and its address."""
    for link in document.findall(_is_pasted):
        assert isinstance(link, nodes.reference)
        url = link["refuri"]
        loaded = libraries.loaded.values()
        holders = [library for library in loaded if address_below(url, library.roots) is not None]
        if not holders:
            continue
        library = max(holders, key=lambda library: len(library.base))
        address = address_below(url, library.roots) or ""
        if not is_front_page(address):
            yield link, library, address


def _is_pasted(node: nodes.Node) -> bool:
    """Tell whether a role could replace this link. Links that roles made are marked, and no role can hold an image."""
    if not isinstance(node, nodes.reference) or "internal" in node:
        return False
    return is_url(node.get("refuri", "")) and node.next_node(nodes.image) is None


def _role(link: nodes.reference, row: Row, config: Config) -> str:
    source, _ = get_source_line(link)
    is_myst = (source or "").endswith((".md", ".ipynb"))
    prefix = "external" if row.domain == "std" else ""
    text = " ".join(link.astext().split())
    plain = role_text(row, is_myst, prefix)
    if text in ("", link["refuri"]):
        return plain
    return role_showing(text, row, is_myst, prefix, config.add_function_parentheses) or plain
