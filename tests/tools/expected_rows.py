"""Each fixture's rows as text. ``make expected`` rewrites them, so that a change in output shows in a diff."""

import shutil
import tempfile
from pathlib import Path

from inv_builder import build
from inv_builder.core.options import ROUTERS
from tests.tools import sites

EXPECTED = Path(__file__).parents[1] / "expected"


def describe(name, work):
    """The rows of the whole fixture, and then how each part of it differs from that."""
    folder = sites.unpack(name, work / "whole")

    def rows(source, **options):
        build(source, work / "objects.inv", **options)
        return sites.lines((work / "objects.inv").read_bytes())

    whole = rows(folder / "html")
    parts = {}
    if name in sites.POXY:
        (folder / "html/Geo.tagfile.xml").unlink()
        parts["the site without its tag file"] = rows(folder / "html")
    elif (folder / "api.json").exists():
        _, version, layout = name.split("-", 2)
        router = layout if layout in ROUTERS else None
        parts["the JSON alone"] = rows(folder / "api.json", typedoc_version=version, router=router)
    elif name in sites.DOXYGEN:
        (work / "lone").mkdir()
        tag_file = shutil.move(folder / "geo.tag", work / "lone")
        parts["the tag file alone"] = rows(tag_file)
        parts["the site without its tag file"] = rows(folder / "html")
        for index in ("xml", "searchdata.xml"):
            if (folder / index).exists():
                parts[f"{index} alone"] = rows(folder / index)

    lines = ["# The site", *whole]
    for title, part in parts.items():
        lines += ["", f"# From {title}: rows lost (-) and gained (+)"]
        lines += [f"- {line}" for line in whole if line not in part]
        lines += [f"+ {line}" for line in part if line not in whole]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    shutil.rmtree(EXPECTED, ignore_errors=True)
    EXPECTED.mkdir()
    for name in sites.NAMES:
        with tempfile.TemporaryDirectory() as work:
            (EXPECTED / f"{name}.txt").write_text(describe(name, Path(work)), encoding="utf-8")
