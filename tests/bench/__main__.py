"""make bench INPUTS=FOLDER [ONLY="tag site"]

FOLDER holds two Debian 12 packages, unpacked. To get them, run this in it:

    apt-get download opencv-doc vtk9-doc
    for package in *.deb; do dpkg -x $package .; done
"""

import compileall
import gzip
import sys
import tempfile
from pathlib import Path

from inv_builder import build
from tests.bench import projects, synthetic
from tests.bench.measure import inv_builder, python, report, run, side_by_side
from tests.tools.server import Server

DOXYLINK = """import sys, xml.etree.ElementTree as tree
from sphinxcontrib.doxylink.doxylink import SymbolMap
SymbolMap(tree.parse(sys.argv[1]))"""
LOAD = """import sys
from sphinx.util.inventory import InventoryFile
InventoryFile.load(open(sys.argv[1], "rb"), "", lambda base, address: address)"""
OWN_LOAD = "import sys; from inv_builder import inventory; inventory.load(open(sys.argv[1], 'rb').read(), '')"
FETCH = """import sys
from inv_builder.api import Options, write_inventory
from inv_builder.sources.access import Access, Network
with Access(Network(connections=int(sys.argv[3]))) as access:
    write_inventory([sys.argv[1]], sys.argv[2], "inv", Options(), False, access)"""


class Bench:
    def __init__(self, inputs, work):
        opencv = inputs / "usr/share/doc/opencv-doc/opencv4/html"
        self.vtk_site = inputs / "usr/share/doc/vtk9/html"
        if not opencv.is_dir() or not self.vtk_site.is_dir():
            raise SystemExit(__doc__)
        self.work, self.output = work, work / "objects.inv"
        self.tag_file, self.bare_site = work / "tag" / "opencv.tag", work / "html"
        for folder in (self.tag_file.parent, self.bare_site):
            folder.mkdir()
        self.tag_file.write_bytes(gzip.decompress((opencv / "opencv.tag.gz").read_bytes()))
        for entry in opencv.iterdir():
            if ".tag" not in entry.suffixes:
                (self.bare_site / entry.name).symlink_to(entry)

    def convert(self, source):
        return inv_builder("build", source, "-o", self.output)

    def at_most(self, work, ours, beside, limit):
        ratio = ours.seconds / beside.seconds
        report(work, ours, beside, f"{ratio:.2f}", f"at most {limit}", ratio <= limit)

    def tag(self):
        # Ours is over in moments, so it runs five times for each run of theirs.
        theirs, *runs = side_by_side(python(DOXYLINK, self.tag_file), *[self.convert(self.tag_file)] * 5, rounds=3)
        ours = sorted(runs)[2]
        gain = theirs.seconds / ours.seconds
        holds = gain >= 25 and ours.megabytes < theirs.megabytes
        report(
            "OpenCV's tag file, beside doxylink", ours, theirs, f"{gain:.0f} times faster", "25, in less memory", holds
        )

    def site(self):
        site, tag, vtk = side_by_side(*map(self.convert, [self.bare_site, self.tag_file, self.vtk_site]), rounds=5)
        self.at_most("OpenCV's site, beside its tag file", site, tag, 2)
        site_rows, vtk_rows = (sum(build(each, self.output).rows.values()) for each in (self.bare_site, self.vtk_site))
        ratio = (vtk.seconds / vtk_rows) / (site.seconds / site_rows)
        work = f"VTK's site ({vtk_rows:,} rows), beside OpenCV's ({site_rows:,})"
        report(
            work, vtk, site, f"{ratio:.2f} for each row", "at most 2, under 500 MB", ratio <= 2 and vtk.megabytes < 500
        )

    def growth(self):
        for writer in synthetic.WRITERS:
            files = [self.work / str(size) / "namespacelib.html" for size in (100_000, 10_000)]
            for file in files:
                file.parent.mkdir(exist_ok=True)
                file.write_text(writer(int(file.parent.name)))
            large, usual = side_by_side(*map(self.convert, files), rounds=3)
            ratios = (large.seconds / usual.seconds, large.megabytes / usual.megabytes)
            work = f"{writer.__name__}: 100,000 symbols, beside 10,000"
            report(work, large, usual, "{:.1f}, and {:.1f} in memory".format(*ratios), "at most 12", max(ratios) <= 12)

    def sphinx(self):
        file = self.work / "opencv.inv"
        build(self.tag_file, file)
        references = list(projects.references(file))
        exact, short = ([(each[0], each[column]) for each in references] for column in (1, 2))
        unknown = [(role, f"{name}x" if n % projects.PER_PAGE == 0 else name) for n, (role, name) in enumerate(exact)]
        ours = f"extensions = ['sphinx_ext']\ninv_builder_mapping = {{'cv': {(projects.URL, str(self.tag_file))}}}"
        stock = f"extensions = ['sphinx.ext.intersphinx']\nintersphinx_mapping = {{'cv': {(projects.URL, str(file))}}}"
        variants = {"stock": (stock, exact), "exact": (ours, exact), "short": (ours, short), "unknown": (ours, unknown)}
        commands = [projects.write(self.work / name, *variant) for name, variant in variants.items()]
        for name, command in zip(variants, commands, strict=True):
            run(command if name == "unknown" else [*command, "-W"])  # warms the cache, and shows that all names link
        unchanged = side_by_side(*commands[:2], rounds=7)
        self.at_most("Sphinx, no change, beside stock intersphinx", unchanged[1], unchanged[0], 1.3)
        stock, exact, short, unknown = side_by_side(*([*command, "-E", "-a"] for command in commands), rounds=5)
        self.at_most("Sphinx, full rebuild, beside stock intersphinx", exact, stock, 1.6)
        self.at_most("Sphinx, short names, beside exact ones", short, exact, 1.3)
        self.at_most("Sphinx, 200 unknown names, beside none", unknown, exact, 1.3)

    def network(self):
        with Server(self.bare_site, delay=0.05) as server:
            eight, one = side_by_side(*(python(FETCH, server.url, self.output, count) for count in "81"), rounds=3)
        gain = one.seconds / eight.seconds
        work = f"OpenCV's site at 50 ms a reply ({len(server.requests) // 6} requests), beside one connection"
        report(work, eight, one, f"{gain:.1f} times faster", "5", gain >= 5)

    def start(self):
        self.at_most(
            "`--help`, beside importing click",
            *side_by_side(inv_builder("--help"), python("import click"), rounds=31),
            2,
        )

    def search(self):
        build(self.vtk_site, self.output)
        command = inv_builder("search", self.output, "vtkPolyDataMaper::SetInputDta")
        search, sphinx, own = side_by_side(command, python(LOAD, self.output), python(OWN_LOAD, self.output), rounds=7)
        self.at_most("A mistyped name in VTK, beside Sphinx loading the inventory", search, sphinx, 2)
        self.at_most("The same, beside our own loader", search, own, 2)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    for package in ("inv_builder", "sphinx_ext"):  # as pip does when it installs them
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(sys.argv[1]).resolve(), Path(folder))
        print("| Work | Ours | Beside | Ratio | Goal | Met |\n|---|---|---|---|---|---|")
        for name in sys.argv[2:] or ["tag", "site", "growth", "sphinx", "network", "start", "search"]:
            getattr(bench, name)()
