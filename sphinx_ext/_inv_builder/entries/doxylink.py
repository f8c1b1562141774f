"""doxylink's settings, so that its users change one word of conf.py."""

import os
from collections.abc import Mapping
from pathlib import Path

from sphinx.application import Sphinx

from inv_builder.core.addresses import base_of, trimmed
from inv_builder.core.errors import InvBuilderError
from inv_builder.output import replace_file
from sphinx_ext._inv_builder import internals
from sphinx_ext._inv_builder.entries.library import download
from sphinx_ext._inv_builder.entries.settings import Entry, resolved
from sphinx_ext._inv_builder.messages import warn


def _is_ours(app: Sphinx) -> bool:
    """Tell whether we serve doxylink's settings and roles. While doxylink itself is loaded, they are its own."""
    extensions = [*app.config.extensions, *app.extensions]
    return not any(name.startswith("sphinxcontrib.doxylink") for name in extensions)


def add_settings(app: Sphinx) -> None:
    """Make doxylink's settings known to Sphinx, unless doxylink itself is loaded."""
    if _is_ours(app):
        internals.share_setting("doxylink", {}, app)
        internals.share_setting("doxylink_pdf_files", {}, app)
        internals.share_setting("doxylink_parse_error_ignore_regexes", [], app)  # nothing to ignore


def read_setting(app: Sphinx, taken: list[Entry], faults: list[str]) -> list[Entry]:
    """Return an entry for each role in the ``doxylink`` setting. Every fault is added to ``faults``."""
    config = app.config
    if not _is_ours(app):
        return []
    if not isinstance(config.doxylink, Mapping):
        faults.append("doxylink: must be a dict from roles to (tag file, site) pairs")
        return []
    entries = []
    for name, value in config.doxylink.items():
        if not isinstance(name, str) or not _is_two_or_three_paths(value):
            faults.append(f"doxylink[{name!r}]: write (tag file, site), (tag file, PDF) or (tag file, site, PDF)")
        elif any(entry.name == name for entry in taken):
            faults.append(f"doxylink[{name!r}]: inv_builder_mapping has this name too; keep one of them")
        else:
            entries.append(_entry(name, *map(os.fspath, value)))
    return entries


def _is_two_or_three_paths(value: object) -> bool:
    if not isinstance(value, tuple | list) or len(value) not in (2, 3):
        return False
    return all(isinstance(item, str | os.PathLike) for item in value)


def _entry(name: str, tag_file: str, site: str, pdf: str = "") -> Entry:
    if site.endswith(".pdf") and not pdf:
        site, pdf = "", site
    source = resolved(tag_file, os.getcwd())
    return Entry(name, base_of(trimmed(site)), (source,), is_doxylink=True, pdf=pdf)


def pdf_link(pdf: str, address: str) -> str:
    """Return ``manual.pdf#classPen_a12`` for ``classPen.html#a12``, as doxylink writes it."""
    destination = address.replace(".html#", "_").removesuffix(".html")
    return f"{pdf}#{destination}"


def prepare_pdfs(app: Sphinx, entries: list[Entry]) -> None:
    """Copy the PDFs that LaTeX's links lead into, and warn of an entry that HTML cannot link to."""
    for entry in entries:
        if not entry.pdf:
            continue
        if app.builder.format == "html" and not entry.url:
            warn(f"doxylink[{entry.name!r}]: HTML cannot link into {entry.pdf}. Give the site's URL too.", "source")
        elif app.builder.format == "latex" and entry.pdf in app.config.doxylink_pdf_files:
            _copy_pdf(entry.pdf, app)


def _copy_pdf(name: str, app: Sphinx) -> None:
    target = Path(app.outdir, name)
    if target.exists():
        return
    written = os.fspath(app.config.doxylink_pdf_files[name])
    location = resolved(written, str(app.outdir))
    try:
        data = download(location, app.config)
        target.parent.mkdir(parents=True, exist_ok=True)
        replace_file(target, data)
    except InvBuilderError as error:
        warn(f"doxylink_pdf_files: {error}", "source")
