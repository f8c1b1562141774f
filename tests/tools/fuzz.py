"""Fuzzes one family of parsers through ``build``: ``python -m tests.tools.fuzz FAMILY SECONDS``. Needs atheris.

An input that meets a fault of our own is kept in build/fuzz. One that takes ten seconds ends the run.
"""

import contextlib
import shutil
import sys
import tempfile
import zlib
from pathlib import Path

import atheris

from tests.tools import sites

with atheris.instrument_imports(include=["inv_builder"]):
    import inv_builder.convert
    import inv_builder.sources.archive
    from inv_builder import InvBuilderError, build
    from inv_builder.core.errors import ReadingFault

FINDINGS = Path("build/fuzz").resolve()
LONGEST_SEED = 2**15

# Patterns for the seeds, each after its fixture.
FAMILIES = {
    "xml": ["c-1.9.4-plain/geo.tag", "py-1.9.4-plain/geo.tag", "cs-*/geo.tag", "cpp-1.18.0-server/searchdata.xml"],
    "doxygen-pages": ["kiln-1.9.4-plain/html/*.html", "oven-1.18.0-plain/html/*.html"],
    "doxygen-scripts": ["kiln-1.18.0-plain/html/*.js", "kiln-1.18.0-plain/html/search/all_*.js"],
    "typedoc-indexes": ["ts-0.28.20-packages/api.json", "ts*/html/assets/*.js", "ts-0.1*/html/assets/js/*"],
    "typedoc-pages": ["tskiln-0.28.20-oxide/html/*/*Kiln*", "tskiln-0.2[278]*-modules/html/[mtv]*/*.html"],
    "markdown-pages": ["mdkiln-*/html/api/core/[ctv]*/*.html", "mdkiln-*/html/api/core/classes/*/index.html"],
    "mcss-pages": ["poxy-*-kiln/html/*.html"],
    "containers": ["oven-1.9.4-plain/packed.*"],
}

# These pages are only read in a site: the file that leads to one, its text, and the page's own file.
SITES = {
    "typedoc-pages": ("index.html", '<div class="tsd-page-title"></div><a href="Kiln.html">x</a>', "Kiln.html"),
    "markdown-pages": ("index.html", '<h1>x</h1><ul><li><a href="classes/Kiln.html">K</a></ul>', "classes/Kiln.html"),
    "mcss-pages": ("annotated.html", '<main><div class="m-container"><a class="m-doc" href="a.html"></main>', "a.html"),
}


def gather_seeds(family, work):
    for name in sites.NAMES:
        sites.unpack(name, work / name)
    oven = work / "oven-1.9.4-plain"
    build(oven, oven / "packed.inv")
    (work / "small").mkdir()
    shutil.copy(oven / "geo.tag", work / "small")
    for form in ("zip", "tar", "gztar"):
        shutil.make_archive(oven / "packed", form, work / "small")
    (work / "seeds").mkdir()
    for number, seed in enumerate(path for pattern in FAMILIES[family] for path in work.glob(pattern)):
        (work / "seeds" / str(number)).write_bytes(seed.read_bytes()[:LONGEST_SEED])
    return work / "seeds"


def place_of_input(family, work):
    """The file to write, and the source to convert."""
    (work / "input/classes").mkdir(parents=True)
    if family not in SITES:
        return work / "input/file", work / "input/file"
    start, text, page = SITES[family]
    (work / "input" / start).write_text(f"<html>{text}</html>")
    return work / "input" / page, work / "input"


def main(family, seconds):
    work = Path(tempfile.mkdtemp())
    seeds = gather_seeds(family, work)
    file, source = place_of_input(family, work)
    FINDINGS.mkdir(parents=True, exist_ok=True)

    def convert(data):
        file.write_bytes(data)
        with contextlib.suppress(InvBuilderError):
            build(source, "/dev/null")

    def keep(fault):
        (FINDINGS / f"{family}-{zlib.crc32(fault.traceback.encode())}").write_bytes(file.read_bytes())

    ReadingFault.log_traceback = keep

    options = [f"-max_total_time={seconds}", "-timeout=10", f"-artifact_prefix={FINDINGS}/", "-print_final_stats=1"]
    atheris.Setup([inv_builder.__name__, str(seeds), *options], convert)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
