"""What a conf.py says that bears on the files to take and on the roles to write."""

import codecs
import posixpath
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from inv_builder.adopt.project.conf_py import UNKNOWN, ConfPy
from inv_builder.adopt.project.documents import read_bytes
from inv_builder.core.errors import InvBuilderError

_MYST = ("myst_parser", "myst_nb")
_NOT_DOCUMENTS = ("exclude_patterns", "templates_path", "html_static_path", "html_extra_path")
# These extensions neither declare a name nor resolve one.
_WITHOUT_NAMES = re.compile(
    r"sphinx_ext|inv_builder|myst_parser|sphinx_(?:copybutton|design|tabs\.tabs|inline_tabs|togglebutton|\w+_theme)|furo"
    r"|sphinx\.ext\.(?:duration|extlinks|githubpages|graphviz|ifconfig|imgconverter|imgmath|intersphinx|mathjax|todo)"
)
_WITH_OTHER_NAMES = ("intersphinx_mapping", "doxylink", "intersphinx_disabled_reftypes")
_QUOTES_AND_DASHES = r"""['"]|--|\. ?\. ?\."""
_REPLACEMENTS = r"\((?i:c|r|tm|p)\)|\+-|\.\.|,,|[?!]{4}"  # MyST's extension of that name


class Settings:
    """The settings of one project."""

    def __init__(self, folder: Path | None) -> None:
        """``folder`` holds the conf.py. Without one, Sphinx's defaults stand, and Markdown is taken for MyST."""
        self.folder = folder
        self._conf = ConfPy(read_bytes(folder / "conf.py") if folder else b"extensions = ['myst_parser', ...]")

    @property
    def suffixes(self) -> dict[str, bool]:
        """The suffixes of documents, each with whether it is MyST's."""
        has_myst = not set(_MYST).isdisjoint(self._conf.strings("extensions"))
        listed = self._conf.strings("source_suffix") or [".rst"]
        types = dict.fromkeys(listed, None) | self._conf.mapping("source_suffix")
        suffixes = {".md": True} if has_myst else {}
        for suffix, type_ in types.items():
            if type_ == "restructuredtext" or (type_ is None and suffix not in (".md", ".ipynb")):
                suffixes[suffix] = False
            elif has_myst and type_ in ("markdown", "myst", "myst-nb") and suffix != ".ipynb":
                suffixes[suffix] = True
        return suffixes

    @property
    def included(self) -> list[str]:
        """The patterns of the files that may be documents."""
        return self._conf.strings("include_patterns") or ["**"]

    @property
    def excluded(self) -> list[str]:
        """The patterns of the files that are no documents."""
        patterns = []
        for setting in _NOT_DOCUMENTS:
            patterns += self._conf.strings(setting)
        return list(map(posixpath.normpath, patterns))

    @property
    def knows_what_is_excluded(self) -> bool:
        """Whether the text of conf.py shows all those patterns."""
        return all(map(self._conf.is_known, ("include_patterns", *_NOT_DOCUMENTS)))

    @property
    def root_document(self) -> str:
        """The name of the document at which the toctrees start."""
        names = self._conf.strings("root_doc") + self._conf.strings("master_doc")
        return names[0] if names else "index"

    @property
    def encoding(self) -> str:
        """The encoding of documents. A byte order mark is kept apart, so this one neither expects nor writes any."""
        name = self._conf.one("source_encoding", UNKNOWN)
        if not isinstance(name, str):
            return "utf-8"
        try:
            "".encode(name)
        except (LookupError, ValueError):
            raise InvBuilderError(
                f"{Path(self.folder or '', 'conf.py')}: source_encoding is {name!r}, which is no encoding of text. "
                "Name one such as 'utf-8', or leave the setting out."
            ) from None
        return codecs.lookup(name).name.removesuffix("-sig")

    @property
    def locale_folders(self) -> list[str]:
        """The folders in which translations may be."""
        folders = self._conf.strings("locale_dirs") or ["locales"]
        return folders if self._conf.is_known("locale_dirs") else [*folders, "."]

    @property
    def shared_text(self) -> str:
        """The reStructuredText that every document gets."""
        return "\n\n".join(self._conf.strings("rst_prolog") + self._conf.strings("rst_epilog"))

    @property
    def knows_shared_text(self) -> bool:
        """Whether the text of conf.py shows all of ``shared_text``."""
        return self._conf.is_known("rst_prolog") and self._conf.is_known("rst_epilog")

    @property
    def extlinks(self) -> dict[str, tuple[str, str | None]]:
        """The pattern of each role's URL, and that of its text."""
        extlinks = {}
        for name, value in self._conf.mapping("extlinks").items():
            match value:
                case [str() as url, (str() | None) as caption]:
                    extlinks[name] = (url, caption)
        return extlinks

    @property
    def adds_brackets(self) -> bool | None:
        """Whether a function's role shows brackets after its name. None if that is not known."""
        value = self._conf.one("add_function_parentheses", True)
        return None if value is UNKNOWN else bool(value)

    @property
    def links_bare_urls(self) -> bool:
        """Whether MyST links a URL that has no markup."""
        return "linkify" in self._conf.strings("myst_enable_extensions")

    @property
    def typography(self) -> re.Pattern[str]:
        """What Sphinx changes in a link's text, and would not change in a role's."""
        extensions = self._conf.strings("myst_enable_extensions")
        has_smart_quotes = self._conf.one("smartquotes", True) is not False or "smartquotes" in extensions
        patterns = []
        if has_smart_quotes:
            patterns.append(_QUOTES_AND_DASHES)
        if "replacements" in extensions:
            patterns += [_REPLACEMENTS, "--"]
        return re.compile("|".join(patterns) or "(?!)")

    @property
    def has_extensions(self) -> bool:
        """Whether conf.py sets ``extensions``, or may take that from another file."""
        return bool(self._conf.values("extensions"))

    @property
    def has_mapping(self) -> bool:
        """Whether conf.py sets ``inv_builder_mapping``."""
        return self._conf.is_set("inv_builder_mapping")

    @property
    def has_our_extension(self) -> bool:
        """Whether ``extensions`` has it, under either of its names."""
        return not {"inv_builder", "sphinx_ext"}.isdisjoint(self._conf.strings("extensions"))

    def entry_for(self, is_site: Callable[[str], bool]) -> str | None:
        """Return the name under which the project has the site already."""
        for name, entry in self._conf.mapping("inv_builder_mapping").items():
            url = _url_of(entry)
            if url is not None and is_site(url):
                return name
        return None

    def doxylink_entry_for(self, is_site: Callable[[str], bool]) -> str | None:
        """Return the name under which the ``doxylink`` setting has the site."""
        for name, entry in self._conf.mapping("doxylink").items():
            match entry:
                case [_, str() as url, *_] if is_site(url):
                    return name
        return None

    def free_name(self, name: str) -> str:
        """Return a name for a new entry that no inventory and no role of extlinks has."""
        taken = set()
        for setting in ("inv_builder_mapping", *_WITH_OTHER_NAMES, "extlinks"):
            taken.update(self._conf.strings(setting))
        while name in taken:
            name += "-api"
        return name

    def may_have_other_names(self, entry: str) -> bool:
        """Tell whether anything but the documents and this entry could resolve a reference."""
        conf = self._conf
        return (
            conf.has_setup
            or not all(map(conf.is_known, ("extensions", "inv_builder_mapping", *_WITH_OTHER_NAMES)))
            or not all(map(_WITHOUT_NAMES.fullmatch, conf.strings("extensions")))
            or any(map(conf.strings, _WITH_OTHER_NAMES))
            or bool(set(conf.strings("inv_builder_mapping")) - {entry})
        )

    def assumptions(self) -> Iterator[str]:
        """Yield a sentence for each setting that only running the file would give."""
        if self.folder is None:
            yield "no conf.py is above some of these files, so they are assumed to be documents of a Sphinx project."
            return
        assumed = {
            **dict.fromkeys(
                ("include_patterns", *_NOT_DOCUMENTS), "only what a toctree lists is assumed to be a document"
            ),
            "extensions": "Markdown is assumed to be built only if the file names myst_parser",
            "source_suffix": f"documents are assumed to end in {' or '.join(self.suffixes)}",
            "locale_dirs": "translations are assumed to be in the project's folder",
            **dict.fromkeys(("rst_prolog", "rst_epilog"), "it is assumed to refer to each link that has a name"),
            "extlinks": "it is assumed to have only the roles that are spelt out",
        }
        by_assumption: dict[str, str] = {}
        for name, assumption in assumed.items():
            if not self._conf.is_known(name):
                by_assumption.setdefault(assumption, name)
        for assumption, name in by_assumption.items():
            yield f"{self.folder / 'conf.py'}: cannot tell {name} without running it, so {assumption}."


def _url_of(entry: object) -> str | None:
    """Return the URL in any form of an entry of ``inv_builder_mapping``, if conf.py spells it out."""
    match entry:
        case str(url) | [str(url), *_]:
            return url
        case {"url": str(url)} | {"source": str(url)}:
            return url
    return None
