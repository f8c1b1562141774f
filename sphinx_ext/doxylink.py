"""doxylink's settings, so that its users change one word of conf.py."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from inv_builder.errors import InvBuilderError
from inv_builder.files import replace_file
from inv_builder.options import Options
from sphinx_ext.complaints import warn
from sphinx_ext.entries import Entry, base_of, resolved
from sphinx_ext.fetching import download


def _is_ours(config: Config) -> bool:
    """While doxylink itself is loaded, the settings and the roles are its own."""
    return not any(name.startswith("sphinxcontrib.doxylink") for name in config.extensions)


def add_settings(app: Sphinx) -> None:
    if _is_ours(app.config):
        app.add_config_value("doxylink", {}, "")
        app.add_config_value("doxylink_pdf_files", {}, "")
        app.add_config_value("doxylink_parse_error_ignore_regexes", [], "", types=(list, tuple))  # nothing to ignore


def read_setting(config: Config, taken: list[Entry], faults: list[str]) -> list[Entry]:
    setting = config.doxylink if _is_ours(config) else {}
    if not isinstance(setting, Mapping):
        faults.append("doxylink: must be a dict from roles to (tag file, site) pairs")
        return []
    entries = []
    for name, value in setting.items():
        is_sound = isinstance(name, str) and isinstance(value, tuple | list) and len(value) in (2, 3)
        if not is_sound or not all(isinstance(item, str | os.PathLike) for item in value):
            faults.append(f"doxylink[{name!r}]: write (tag file, site), (tag file, PDF) or (tag file, site, PDF)")
        elif any(entry.name == name for entry in taken):
            faults.append(f"doxylink[{name!r}]: inv_builder_mapping has this name too; keep one of them")
        else:
            tag_file, root, pdf = (*map(os.fspath, value), "")[:3]
            root, pdf = ("", root) if root.endswith(".pdf") and not pdf else (root, pdf)
            sources = (resolved(tag_file, os.getcwd()),)
            entries.append(Entry(name, base_of(root), sources, Options(for_doxylink=True), pdf=pdf))
    return entries


def pdf_link(pdf: str, address: str) -> str:
    return f"{pdf}#{re.sub(r'[.]html(#|$)', lambda match: '_' if match[1] else '', address)}"


def prepare_pdfs(app: Sphinx, entries: list[Entry]) -> None:
    for entry in entries:
        if entry.pdf and app.builder.format == "html" and not entry.url:
            warn(f"doxylink[{entry.name!r}]: HTML cannot link into {entry.pdf}. Give the site's URL too.", "source")
        elif entry.pdf and app.builder.format == "latex" and entry.pdf in app.config.doxylink_pdf_files:
            target = Path(app.outdir, entry.pdf)
            try:
                if not target.exists():
                    data = download(
                        resolved(os.fspath(app.config.doxylink_pdf_files[entry.pdf]), str(app.outdir)), app.config
                    )
                    target.parent.mkdir(parents=True, exist_ok=True)
                    replace_file(target, data)
            except InvBuilderError as error:
                warn(f"doxylink_pdf_files: {error}", "source")
