"""make bench INPUTS=FOLDER [ONLY="tag pages"]

docs/speed.md says what FOLDER must hold.
"""

import compileall
import gzip
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path

from inv_builder import build, inventory
from inv_builder.convert import convert
from inv_builder.core.model import Inventory
from inv_builder.core.options import Options
from inv_builder.sources.access import Access
from inv_builder.sources.http.settings import Network
from tests.bench import projects, shapes, synthetic
from tests.bench.measure import inv_builder, median, python, report, run, side_by_side
from tests.tools.server import Server

SITES = {
    "OpenCV": "usr/share/doc/opencv-doc/opencv4/html",
    "libstdc++": "usr/share/doc/gcc-12-base/libstdc++/user",
    "VTK": "usr/share/doc/vtk9/html",
    "@types/three": "three",
}
DOXYLINK = """import sys, xml.etree.ElementTree as tree
from sphinxcontrib.doxylink.doxylink import SymbolMap
SymbolMap(tree.parse(sys.argv[1]))"""
LXML = """import sys
from lxml import etree
parser = etree.HTMLParser()
for path in open(sys.argv[1]).read().splitlines():
    with open(path, "rb") as page:
        etree.fromstring(page.read(), parser)"""
LOAD = """import sys
from sphinx.util.inventory import InventoryFile
InventoryFile.load(open(sys.argv[1], "rb"), "", lambda base, address: address)"""
LATENCY = 0.05  # seconds


class Bench:
    def __init__(self, inputs, work):
        self.sites = {name: inputs / path for name, path in SITES.items()}
        for site in self.sites.values():
            if not site.is_dir():
                raise SystemExit(f"{site} is missing. docs/speed.md says how to get it.")
        self.work = work
        self.inventory_of = cache(self._inventory_of)

    def folder(self):
        return Path(tempfile.mkdtemp(dir=self.work))

    def convert(self, source, *options):
        return inv_builder("build", source, "-o", self.work / "objects.inv", *options)

    def _inventory_of(self, name):
        file = self.folder() / "objects.inv"
        build(self.sites[name], file)
        return file

    def tag(self):
        opencv = self.folder() / "opencv.tag"
        opencv.write_bytes(gzip.decompress((self.sites["OpenCV"] / "opencv.tag.gz").read_bytes()))
        shared = shapes.tag_file(self.folder(), shapes.classes_with_shared_members(1000))
        for work, file in [("OpenCV's tag file", opencv), ("1,000 classes that list the same 30 members", shared)]:
            # Ours is over in moments, so it runs five times for each run of theirs.
            theirs, *runs = side_by_side(python(DOXYLINK, file), *[self.convert(file)] * 5, rounds=3)
            ours = median(runs)
            report(f"{work}, beside doxylink", ours, theirs, f"{theirs.seconds / ours.seconds:.0f} times faster")

    def pages(self):
        for name, site in self.sites.items():
            pages = _pages_read_in(site)
            (self.work / "pages.txt").write_text("\n".join(pages))
            ours, theirs = side_by_side(self.convert(site), python(LXML, self.work / "pages.txt"), rounds=5)
            report(f"{name}'s {len(pages):,} pages, beside lxml", ours, theirs)

    def growth(self):
        for name, (write, size) in shapes.SHAPES.items():
            large, usual = side_by_side(write(self.folder(), 10 * size), write(self.folder(), size), rounds=3)
            ratios = f"{large.seconds / usual.seconds:.1f}, and {large.megabytes / usual.megabytes:.1f} in memory"
            report(f"{name}: {10 * size:,}, beside {size:,}", large, usual, ratios)

    def network(self):
        site, rounds = self.sites["OpenCV"], 3
        with Server(site, delay=LATENCY) as server:
            remote, local = side_by_side(self.convert(server.url), self.convert(site), rounds=rounds)
        requests = len(server.requests) // rounds
        waiting = requests * LATENCY / Network().connections
        beside = f"{local.seconds:.2f} s from the folder, {waiting:.2f} s for {requests:,} requests"
        report("OpenCV at 50 ms a reply", remote, beside, f"{remote.seconds / max(local.seconds, waiting):.2f}")

    def large(self):
        """A hundred references into OpenCV by its URL. doxylink is spared the download, and gets the tag file."""
        file, root = self.inventory_of("OpenCV"), self.folder()
        (root / "html").symlink_to(self.sites["OpenCV"])
        (root / "api.tag").write_bytes(gzip.decompress((self.sites["OpenCV"] / "opencv.tag.gz").read_bytes()))
        rows = projects.rows_in(file)
        draws = {"tutorials": projects.in_tutorials(rows, self.sites["OpenCV"]), "whole API": projects.exact(rows)}
        with Server(root, delay=LATENCY, etags=True) as server:
            for origin, references in draws.items():
                self._by_url(f"100 names of OpenCV's {origin}", references[:100], server.url, root / "api.tag", file)

    def _by_url(self, title, references, url, tag_file, inventory_file):
        settings = f"extensions = ['sphinx_ext']\ninv_builder_mapping = {{'lib': '{url}html/'}}"
        ours = projects.write(self.folder() / "docs", settings, references, "-W", "-E", "-a")
        settings = f"extensions = ['sphinxcontrib.doxylink']\ndoxylink = {{'lib': {(str(tag_file), url)}}}"
        theirs = projects.write(self.folder() / "docs", settings, [("lib", name) for _, name in references])

        def forget():
            for *_, output in (ours, theirs):
                shutil.rmtree(output, ignore_errors=True)

        cold, doxylink = side_by_side(ours, theirs, rounds=3, before_each=forget)
        if url not in (theirs[-1] / "page0.html").read_text():
            raise SystemExit("doxylink made no link.")
        ratio = f"{doxylink.seconds / cold.seconds:.1f} times faster"
        report(f"{title} by URL, with no cache, beside doxylink", cold, doxylink, ratio)
        stock = self.project(projects.with_intersphinx(inventory_file), references, "-W", "-E", "-a")
        report("the same with a warm cache, beside stock intersphinx", *side_by_side(ours, stock, rounds=9))

    def project(self, settings, references, *options):
        command = projects.write(self.folder() / "docs", settings, references, *options)
        run(command)  # warms the cache
        return command

    def rebuild(self):
        file = self.inventory_of("OpenCV")
        rows, ours = projects.rows_in(file), projects.with_extension(self.sites["OpenCV"])
        stock, exact, short = side_by_side(
            self.project(projects.with_intersphinx(file), projects.exact(rows), "-W", "-E", "-a"),
            self.project(ours, projects.exact(rows), "-W", "-E", "-a"),
            self.project(ours, projects.shortest(rows), "-W", "-E", "-a"),
            rounds=5,
        )
        report("Sphinx's full rebuild with OpenCV, beside stock intersphinx", exact, stock)
        report("the same with short names", short, stock)

    def edit(self):
        file = self.inventory_of("VTK")
        references = projects.exact(projects.rows_in(file))
        settings = [projects.with_extension(self.sites["VTK"]), projects.with_intersphinx(file)]
        commands = [self.project(each, references, "-W") for each in settings]

        def change_one_page():
            for *_, folder, _ in commands:
                with (folder / "page0.rst").open("a") as page:
                    page.write("\n\nMore.")

        ours, stock = side_by_side(*commands, rounds=7, before_each=change_one_page)
        report("Sphinx after one page has changed, with VTK, beside stock intersphinx", ours, stock)

    def unknown(self):
        real, alike = self.folder() / "vtk.inv", self.folder() / "alike.inv"
        rows = projects.plain(projects.rows_in(self.inventory_of("VTK")))
        real.write_bytes(inventory.dump(Inventory("", "", rows[:50_000])))
        alike.with_suffix(".tag").write_text(synthetic.tag_file(50_000))
        build(alike.with_suffix(".tag"), alike)
        for names, file in [("50,000 of VTK's names", real), ("50,000 names that differ only in a number", alike)]:
            references = projects.unknown(projects.rows_in(file))
            commands = [self.project(each, references, "-E", "-a") for each in (projects.with_extension(file), "")]
            report(f"5,000 unknown references against {names}, beside no extension", *side_by_side(*commands, rounds=3))

    def start(self):
        commands = inv_builder("--help"), python("import click")
        report("`inv-builder --help`, beside importing click", *side_by_side(*commands, rounds=31))

    def search(self):
        file = self.inventory_of("VTK")
        commands = inv_builder("search", file, "vtkPolyDataMaper::SetInputDta"), python(LOAD, file)
        report("`search` for a mistyped name in VTK, beside Sphinx loading it", *side_by_side(*commands, rounds=7))


def _pages_read_in(site):
    asked = []
    with Access() as access:
        access.log.on_read = asked.append
        convert([str(site)], Options(), access)
    return [path for path in dict.fromkeys(asked) if path.endswith(".html") and Path(path).is_file()]


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    for package in ("inv_builder", "sphinx_ext"):  # as pip does when it installs them
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(sys.argv[1]).resolve(), Path(folder))
        print("| Work | Ours | Beside | Ratio |\n|---|---|---|---|")
        for part in sys.argv[2:] or [
            "tag",
            "pages",
            "growth",
            "network",
            "large",
            "rebuild",
            "edit",
            "unknown",
            "start",
            "search",
        ]:
            getattr(bench, part)()
