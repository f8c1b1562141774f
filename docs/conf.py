"""The manual links into two of the sample sites, which are published with it."""

import shutil
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"
SAMPLES = {"geo": FIXTURES / "cpp-1.18.0-plain.tar.xz", "widgets": FIXTURES / "ts-0.28.20-single.tar.xz"}

project = "inv-builder"
extensions = ["myst_parser", "inv_builder"]
myst_heading_anchors = 2
html_show_copyright = False
html_theme_options = {"page_width": "1080px", "body_max_width": "none"}
inv_builder_mapping = {
    "geo": {"url": "samples/geo/html/", "source": SAMPLES["geo"], "python": {"geo": "pygeo"}},
    "widgets": ("samples/widgets/html/", SAMPLES["widgets"]),
}
inv_builder_link_code = True


def publish_samples(app, error):
    for name, archive in SAMPLES.items():
        shutil.unpack_archive(archive, Path(app.outdir, "samples", name), filter="data")


def setup(app):
    app.connect("build-finished", publish_samples)
