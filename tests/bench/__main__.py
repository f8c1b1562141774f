"""make bench INPUTS=FOLDER [ONLY="tag pages"] [BEFORE=COMMIT]

docs/speed.md says what FOLDER must hold.
"""

import compileall
import gzip
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from inv_builder import build, inventory
from inv_builder.convert import convert
from inv_builder.core.model import BARE, Inventory
from inv_builder.core.options import Options
from inv_builder.sources.access import Access
from inv_builder.sources.http.settings import Network
from tests.bench import projects, shapes, synthetic
from tests.bench.measure import inv_builder, median, python, report, run, side_by_side
from tests.tools import sites
from tests.tools.server import Server

SITES = {
    "OpenCV": "usr/share/doc/opencv-doc/opencv4/html",
    "libstdc++": "usr/share/doc/gcc-12-base/libstdc++/user",
    "VTK": "usr/share/doc/vtk9/html",
    "@types/three": "three",
}
MIDDLING_SITES = {
    "Eigen": "usr/share/doc/libeigen3-dev/html",
    "Exiv2": "usr/share/doc/libexiv2-doc/html",
    "GEOS": "usr/share/doc/libgeos-dev/html",
}
OTHER_INPUTS = {"PCL": "usr/share/doc/libpcl-dev/html", "PCL's tutorials": "tutorials"}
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
API = "import sys, inv_builder; inv_builder.build(*sys.argv[1:])"
LATENCY = 0.05  # seconds
CHECKOUT = Path(__file__).parents[2]
PACKAGES = ("inv_builder", "sphinx_ext")
PARTS = ["tag", "pages", "growth", "network", "large", "rebuild", "edit", "unknown", "start", "search", "features"]
PARTS += ["middling", "code"]


class Bench:
    def __init__(self, inputs, work):
        self.sites = {name: inputs / path for name, path in (SITES | MIDDLING_SITES | OTHER_INPUTS).items()}
        for site in self.sites.values():
            if not site.is_dir():
                raise SystemExit(f"{site} is missing. docs/speed.md says how to get it.")
        self.sites["the small site"] = sites.unpack("cpp-1.18.0-plain", work) / "html"
        self.examples = sorted((inputs / "usr/share/doc/opencv-doc/examples/cpp").glob("*.cpp"))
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
        for name in SITES:
            site = self.sites[name]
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
        settings = f"extensions = ['inv_builder']\ninv_builder_mapping = {{'lib': '{url}html/'}}"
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

    def middling(self):
        """Ten documented names, by URL and with no cache."""
        for name in MIDDLING_SITES:
            rows = [row for row in projects.rows_in(self.inventory_of(name)) if row.priority != BARE]
            with Server(self.sites[name]) as server:
                settings = f"extensions = ['inv_builder']\ninv_builder_mapping = {{'lib': '{server.url}'}}"
                run(projects.write(self.folder() / "docs", settings, projects.exact(rows)[:10], "-W"))
                ours = len(server.requests)
                run(self.convert(server.url))
            whole = len(server.requests) - ours
            report(
                f"requests for ten references into {name}, beside its whole site", ours, whole, f"{ours / whole:.2f}"
            )

    def code(self):
        examples = projects.with_examples(projects.write(self.folder() / "docs", "", []), self.examples[:80])[-2]
        self._with_links("80 of OpenCV's examples", examples, projects.with_extension(self.sites["OpenCV"]))
        with Server(self.sites["OpenCV"], etags=True) as server:
            settings = f"extensions = ['inv_builder']\ninv_builder_mapping = {{'lib': '{server.url}'}}"
            self._with_links("the same by URL", examples, settings)
        self._with_links("PCL's tutorials", self.sites["PCL's tutorials"], projects.with_extension(self.sites["PCL"]))

    def _with_links(self, title, documents, settings):
        """Full rebuilds with a warm cache. In the last, the cache has the site and nothing about the code."""
        folders = [self.folder() for _ in range(3)]
        commands = []
        for folder, has_links in zip(folders, (False, True, True), strict=True):
            common = f"nitpicky = True\nhtml_sidebars = {{'**': []}}\ninv_builder_link_code = {has_links}"
            (folder / "conf.py").write_text(f"{settings}\n{common}")
            commands.append([sys.executable, "-m", "sphinx", "-q", "-E", "-a", "-c", folder, documents, folder / "out"])
            run(commands[-1])
        results = folders[-1] / "out/.doctrees/inv_builder/code.results"
        plain, unchanged, new = side_by_side(*commands, rounds=3, before_each=results.unlink)
        report(f"{title} with links, beside none", unchanged, plain)
        report("the same when all its code is new", new, plain)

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

    def features(self):
        """Each feature through each interface, on a small site and on a large one."""
        for name in ("the small site", "OpenCV"):
            site, file = self.sites[name], self.inventory_of(name)
            rows = projects.rows_in(file)
            api, command = side_by_side(python(API, site, self.work / "objects.inv"), self.convert(site), rounds=3)
            report(f"{name}: the Python API, beside `build`", api, command)
            pasted = projects.with_pasted_links(self.folder(), projects.plain(rows)[:1000])
            commands = {
                "`build --summaries`": self.convert(site, "--summaries"),
                "`check`": inv_builder("check", file, site),
                "`search` in its inventory": inv_builder("search", file, "area"),
                "`adopt` with up to 1,000 links": inv_builder("adopt", file, pasted, "--url", projects.URL),
            }
            for title, figures in zip(commands, side_by_side(*commands.values(), rounds=3), strict=True):
                report(f"{name}: {title}, beside `build`", figures, command)
            self._extras_in_sphinx(name, projects.exact(rows)[:500])

    def _extras_in_sphinx(self, name, references):
        site = self.sites[name]
        variants = [projects.with_extension(site), projects.with_extension(site, search=True)]
        commands = [self.project(settings, references, "-E", "-a") for settings in variants]
        plain, search = side_by_side(*commands, rounds=3)
        report(f"{name}: Sphinx with its names on the search page, beside none", search, plain)

    def quick(self):
        """A little of everything, beside the code of another commit."""
        commit = os.environ.get("BEFORE") or "HEAD"
        earlier = self.folder()
        archive = subprocess.check_output(["git", "archive", commit, *PACKAGES], cwd=CHECKOUT)
        subprocess.run(["tar", "-x", "-C", earlier], input=archive, check=True)
        compileall.compile_dir(earlier, quiet=1)
        tag_file = self.sites["libstdc++"] / "libstdc++.tag"
        file = self.folder() / "objects.inv"
        build(tag_file, file)

        ours, theirs = self._quick_commands(tag_file, file), self._quick_commands(tag_file, file)
        totals = [0, 0]
        for title in ours:
            with_earlier_code = ["env", "PYTHONSAFEPATH=1", f"PYTHONPATH={earlier}", *theirs[title]]
            now, before = side_by_side(ours[title], with_earlier_code, rounds=3)
            report(f"{title}, beside {commit}", now, before)
            totals = [totals[0] + now.seconds, totals[1] + before.seconds]
        report("all of these", f"{totals[0]:.2f} s", f"{totals[1]:.2f} s", f"{totals[0] / totals[1]:.2f}")

    def _quick_commands(self, tag_file, file):
        small, small_file = self.sites["the small site"], self.inventory_of("the small site")
        rows = projects.rows_in(file)
        pasted = projects.with_pasted_links(self.folder(), projects.plain(rows)[:200])
        settings = projects.with_extension(file, search=True) + "\ninv_builder_link_code = True"
        references = projects.exact(rows)[:200] + projects.unknown(rows)[:100]
        sphinx = projects.write(self.folder() / "docs", settings, references, "-E", "-a")
        return {
            "`build` of libstdc++'s tag file": self.convert(tag_file),
            "`build` of a small site": self.convert(small),
            "the Python API on @types/three": python(API, self.sites["@types/three"], self.work / "objects.inv"),
            "`check` of a small site": inv_builder("check", small_file, small),
            "`search` for a mistyped name": inv_builder("search", file, "std::vectr"),
            "`adopt` with 200 links": inv_builder("adopt", file, pasted, "--url", projects.URL),
            "Sphinx with references, examples and the search": projects.with_examples(sphinx, self.examples[:3]),
        }


def _pages_read_in(site):
    asked = []
    with Access() as access:
        access.log.on_read = asked.append
        convert([str(site)], Options(), access)
    return [path for path in dict.fromkeys(asked) if path.endswith(".html") and Path(path).is_file()]


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    for package in PACKAGES:  # as pip does when it installs them
        compileall.compile_dir(CHECKOUT / package, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(sys.argv[1]).resolve(), Path(folder))
        print("| Work | Ours | Beside | Ratio |\n|---|---|---|---|")
        for part in sys.argv[2:] or PARTS:
            getattr(bench, part)()
