"""Rebuilds tests/fixtures, or only the named ones. Needs micromamba, npm and Doxygen 1.9.4."""

import io
import re
import sys
import tarfile
import tempfile
from pathlib import Path

from tests.tools import generators, markdown_hosts, sites

FIXTURES = Path(__file__).parents[1] / "fixtures"

TREE, NO_TREE, NO_SEARCH = "GENERATE_TREEVIEW=YES", "GENERATE_TREEVIEW=NO", "SEARCHENGINE=NO"

# Named as sample-version-variant. The options are spread so that each version and each index meets several.
DOXYGEN = {
    "cpp-1.9.1-xhtml": f"{TREE} CASE_SENSE_NAMES=NO HTML_FILE_EXTENSION=.xhtml",
    "cpp-1.9.1-lists": f"{NO_TREE} {NO_SEARCH}",
    "cpp-1.9.4-plain": f"{NO_TREE} GENERATE_XML=YES",
    "cpp-1.9.4-short": f"{TREE} {NO_SEARCH} SHORT_NAMES=YES",
    "cpp-1.9.7-german": f"{TREE} CREATE_SUBDIRS=YES OUTPUT_LANGUAGE=German HIDE_SCOPE_NAMES=YES",
    "cpp-1.9.7-layout": f"{TREE} {NO_SEARCH} LAYOUT_FILE=layout.xml",
    "cpp-1.13.2-separate": f"{TREE} SEPARATE_MEMBER_PAGES=YES",
    "cpp-1.13.2-all": f"{TREE} EXTRACT_ALL=YES EXTRACT_PRIVATE=YES ALLEXTERNALS=YES INLINE_INHERITED_MEMB=YES",
    "cpp-1.18.0-plain": f"{TREE} GENERATE_XML=YES",
    "cpp-1.18.0-server": f"{NO_TREE} CREATE_SUBDIRS=YES SERVER_BASED_SEARCH=YES EXTERNAL_SEARCH=YES",
    "c-1.9.4-plain": f"{TREE} OPTIMIZE_OUTPUT_FOR_C=YES",
    "c-1.18.0-inline": "TYPEDEF_HIDES_STRUCT=YES INLINE_SIMPLE_STRUCTS=YES",
    "py-1.9.4-plain": NO_TREE,
    "py-1.18.0-lists": f"{NO_SEARCH} OPTIMIZE_OUTPUT_JAVA=YES EXTRACT_ALL=YES",
    "java-1.13.2-plain": "OPTIMIZE_OUTPUT_JAVA=YES EXTRACT_ALL=YES",
    "extra-1.9.7-plain": NO_TREE,
    "kiln-1.9.1-lists": f"{NO_TREE} {NO_SEARCH} EXTRACT_ALL=YES",
    "kiln-1.9.4-plain": f"{NO_TREE} ALWAYS_DETAILED_SEC=YES SOURCE_BROWSER=YES",
    "kiln-1.9.7-german": f"{TREE} {NO_SEARCH} OUTPUT_LANGUAGE=German SHORT_NAMES=YES HIDE_SCOPE_NAMES=YES",
    "kiln-1.13.2-layout": f"{TREE} {NO_SEARCH} LAYOUT_FILE=kiln/layout.xml",
    "kiln-1.18.0-plain": TREE,
    "oven-1.9.4-plain": "OPTIMIZE_OUTPUT_FOR_C=YES",
    "oven-1.18.0-plain": TREE,
    "shop-1.18.0-plain": TREE,
    "mill-1.18.0-plain": "OPTIMIZE_OUTPUT_FOR_C=YES",
    "forge-1.18.0-inline": f"{NO_TREE} {NO_SEARCH} INLINE_SIMPLE_STRUCTS=YES",
    "forge-1.18.0-grouped": f"{TREE} INLINE_GROUPED_CLASSES=YES",
    "forge-1.9.4-layout": f"{NO_SEARCH} LAYOUT_FILE=forge/layout.xml",
    "cast-1.9.4-plain": "OPTIMIZE_OUTPUT_FOR_C=YES",
    "cast-1.18.0-plain": f"{NO_TREE} {NO_SEARCH} TYPEDEF_HIDES_STRUCT=YES VERBATIM_HEADERS=YES",
    "cast-1.9.4-inline": "OPTIMIZE_OUTPUT_FOR_C=YES TYPEDEF_HIDES_STRUCT=YES INLINE_SIMPLE_STRUCTS=YES",
    "smelt-1.18.0-plain": "FILE_PATTERNS=*.txt FILE_PATTERNS+=*.f EXTENSION_MAPPING=txt=C",
    "hidden-1.9.4-listed": f"{NO_SEARCH} HIDE_SCOPE_NAMES=YES SHORT_NAMES=YES VERBATIM_HEADERS=YES",
    "port-1.18.0-plain": TREE,
    "dock-1.18.0-all": "OPTIMIZE_OUTPUT_FOR_C=YES EXTRACT_ALL=YES EXTRACT_STATIC=YES",
    "tank-1.18.0-plain": f"{TREE} OPTIMIZE_FOR_FORTRAN=YES GENERATE_XML=YES",
    "tank-1.9.4-plain": f"{NO_SEARCH} GENERATE_XML=YES",
    "kernel-1.18.0-plain": "OPTIMIZE_OUTPUT_FOR_C=YES GENERATE_XML=YES",
    "kernel-1.18.0-hidden": "OPTIMIZE_OUTPUT_FOR_C=YES TYPEDEF_HIDES_STRUCT=YES VERBATIM_HEADERS=YES",
    "lamp-1.18.0-plain": f"{NO_SEARCH} GENERATE_XML=YES",
    "lamp-1.18.0-lower": "CASE_SENSE_NAMES=NO",
    "quay-1.9.4-plain": "OPTIMIZE_OUTPUT_JAVA=YES EXTRACT_ALL=YES GENERATE_XML=YES",
    "cs-1.18.0-plain": f"{TREE} GENERATE_XML=YES",
    "objc-1.13.2-plain": "EXTENSION_MAPPING=h=Objective-C",
    "inline-1.9.4-plain": "INLINE_SIMPLE_STRUCTS=YES",
    "rover-1.18.0-plain": "SOURCE_BROWSER=YES",
    "tug-1.18.0-plain": "USE_MATHJAX=YES",
    "barn-1.18.0-plain": NO_TREE,
    "silo-1.9.4-hidden": "OPTIMIZE_FOR_FORTRAN=YES SHOW_NAMESPACES=NO",
    "pier-1.18.0-plain": "EXTENSION_MAPPING=h=Objective-C",
    "vhdl-1.18.0-plain": "OPTIMIZE_OUTPUT_VHDL=YES",
}
TYPEDOC = [f"ts-{version}-modules" for version in generators.TYPESCRIPT]
TYPEDOC += [f"ts-0.28.20-{layout}" for layout in ("single", "packages", "kind-dir", "structure", "structure-dir")]
TYPEDOC += ["ts-0.28.20-group", "ts-0.28.20-category"]
TYPEDOC += [f"tskiln-{version}-modules" for version in ("0.19.2", "0.22.18", "0.24.8", "0.26.11", "0.27.9", "0.28.20")]
TYPEDOC += [f"tskiln-0.28.20-{variant}" for variant in ("single", "category", "de", "ja", "zh", *generators.PLUGINS)]
TYPEDOC += ["tsmono-0.26.11-packages", "tsmono-0.28.20-packages", "tsmono-0.28.20-unexported"]
TYPEDOC += [f"tsferry-0.28.20-{variant}" for variant in generators.FERRY]
TYPEDOC += ["themed-0.28.20-oxide", "themed-0.28.20-dmt"]
OTHERS = ["mdkiln-vitepress-list", "mdkiln-docusaurus-table", "mdkiln-mkdocs-list", "mdsingle-vitepress-table"]
OTHERS += ["mdhearth-mkdocs-plugin3", "mdhearth-mkdocs-terse", "mdhearth-starlight-list"]
OTHERS += ["md-vitepress-table", "md-docusaurus-list", "poxy-0.27.2-cpp", "poxy-0.27.2-kiln", sites.BREATHE]

_KEPT = (".html", ".xhtml", ".tag", ".xml", ".json")
_DATA_SCRIPT = re.compile(
    r"\s*(?:var \w+ ?=\s*[\[{]|var typedoc |window\.(?:search|navigation)Data|globalThis\.dmtComponent)"
)
_NOT_OURS = re.compile(r"<(script|style|svg)\b.*?</\1>|<img\b[^>]*>|\A/\*.*?\*/\n", re.DOTALL)


def _reference_only(found):
    """The scripts that a page names tell which indexes are the site's own."""
    return found[0] if re.fullmatch(r'<script [^>]*src="(?!http)[^>]*></script>', found[0]) else ""


def trimmed(path, work):
    """A file's text without the generator's own scripts, styles and images; None for a file that no test needs."""
    is_search_shell = path.parent.name == "search" and path.suffix != ".js"  # Doxygen's, or a host's search index
    if path.suffix not in (*_KEPT, ".js") or is_search_shell:
        return None
    text = _NOT_OURS.sub(_reference_only, path.read_text(encoding="utf-8")).replace(str(work), "/ci/run42")
    text = re.sub(r'(?<=")[^"\s]*/node_modules/', "node_modules/", text)  # where the generator is installed
    is_code = path.suffix == ".js" and (
        not _DATA_SCRIPT.match(text) or re.search(r"\bfunction\b[ \w]*\(.*\)\s*{", text)
    )
    return None if is_code else text


def pack(output, work, archive):
    with tarfile.open(archive, "w:xz") as tar:
        for path in sorted(output.rglob("*")):
            if path.is_file() and (text := trimmed(path, work)) is not None:
                member = tarfile.TarInfo(path.relative_to(output).as_posix())
                member.size = len(text.encode())
                tar.addfile(member, io.BytesIO(text.encode()))


def make(name):
    sample, version, variant = name.split("-", 2)
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder).resolve()
        if sample in ("ts", "themed"):
            output = generators.run_typedoc(version, variant, work)
        elif sample.startswith("md"):
            output = markdown_hosts.render(sample, version, variant, work)
        elif sample == "poxy":
            output = generators.run_poxy(variant, work)
        elif name == sites.BREATHE:
            tag_file = sites.unpack("cpp-1.9.4-plain", work / "geo") / "geo.tag"
            output = generators.run_doxygen_for_breathe(generators.doxygen(version), tag_file, work)
        elif sample == "tsmono":
            output = generators.run_typedoc_on_monorepo(version, variant, work)
        elif sample == "tsferry":
            output = generators.run_typedoc_on_ferry(version, variant, work)
        elif sample == "tskiln":
            output = generators.run_typedoc_on_kiln(version, variant, work)
        else:
            output = generators.run_doxygen(generators.doxygen(version), f"INPUT={sample} {DOXYGEN[name]}", work)
        pack(output, work, FIXTURES / f"{name}.tar.xz")


if __name__ == "__main__":
    for name in sys.argv[1:] or [*DOXYGEN, *TYPEDOC, *OTHERS]:
        print(name, flush=True)
        make(name)
