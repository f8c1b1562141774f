import contextlib
import io
import itertools
import textwrap
from types import SimpleNamespace

import pytest
from lxml import html
from sphinx.application import Sphinx
from sphinx.util.console import strip_colors
from sphinx.util.docutils import docutils_namespace, patch_docutils

from tests.tools.sites import Tags


class Project:
    """A real Sphinx project, built under -n. A second build is incremental."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(textwrap.dedent(text), encoding="utf-8")

    def configure(self, more="", **settings):
        settings = {"extensions": ["inv_builder"], "nitpicky": True, "show_warning_types": True} | settings
        self.write("conf.py", "".join(f"{name} = {value!r}\n" for name, value in settings.items()) + more)

    @contextlib.contextmanager
    def application(self, builder="html", confoverrides=None, **options):
        """Gives a function that builds. All builders share their doctrees, as under make."""
        status, warnings, output = io.StringIO(), io.StringIO(), self.folder / "_build" / builder
        doctrees = self.folder / "_build/html/.doctrees"

        def build(page="index.html", **options):
            app.build(**options)
            result = SimpleNamespace(
                output=output, status=status.getvalue(), warnings=strip_colors(warnings.getvalue())
            )
            for stream in (status, warnings):
                stream.seek(0)
                stream.truncate()
            if (output / page).exists():
                result.body = html.parse(output / page).xpath("//*[@role='main']")[0]
                result.texts, result.links = links_in(result.body)
            return result

        with patch_docutils(self.folder), docutils_namespace():
            app = Sphinx(
                self.folder, self.folder, output, doctrees, builder, confoverrides, status, warnings, **options
            )
            build.app = app
            yield build

    def build(self, builder="html", page="index.html", confoverrides=None, **options):
        with self.application(builder, confoverrides, **options) as build:
            return build(page)

    def interrupt(self, after, builder="html"):
        """Builds until so many pages are written, and then presses Ctrl-C."""
        resolved = itertools.count()

        def press(*arguments):
            if next(resolved) == after:
                raise KeyboardInterrupt

        with self.application(builder) as build, contextlib.suppress(KeyboardInterrupt):
            build.app.connect("doctree-resolved", press)
            build()

    def __call__(self, text, suffix="rst", **settings):
        self.configure(**settings)
        self.write(f"index.{suffix}", text)
        return self.build()


def links_in(element):
    anchors = element.xpath(".//a[contains(@class, 'reference')]")
    return [anchor.text_content() for anchor in anchors], [anchor.get("href") for anchor in anchors]


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


@pytest.fixture(scope="session")
def mapping(site):
    return {
        "geo": {"url": "https://geo.example/", "source": str(site("cpp-1.9.4-plain")), "python": {"geo": "pygeo"}},
        "lib": ("https://lib.example/", str(site("c-1.9.4-plain"))),
        "pkg": ("https://pkg.example/", str(site("py-1.9.4-plain"))),
        "web": ("https://web.example/", str(site("ts-0.28.20-modules"))),
    }


@pytest.fixture
def linked(project, mapping):
    """Builds a page against all four samples."""
    return lambda text, **settings: project(text, **{"inv_builder_mapping": mapping} | settings)


@pytest.fixture(scope="session")
def address(site):
    samples = {"geo": "cpp-1.9.4-plain", "lib": "c-1.9.4-plain", "pkg": "py-1.9.4-plain"}
    tags = {entry: Tags(site(name) / "geo.tag") for entry, name in samples.items()}

    def address(declaration):
        """The URL of "geo geo::Pen draw float" by the tag file, or of "web page.html". A dot (·) is a space."""
        entry, *parts = (part.replace("·", " ").strip() for part in declaration.split())
        return f"https://{entry}.example/{tags[entry](*parts) if entry in tags else parts[0]}"

    return address
