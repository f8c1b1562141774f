"""With real generators and real installs. These need Doxygen, npm, git, g++ and a package index: make live."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from lxml import html

from tests.extension.conftest import Project, links_in
from tests.test_manual import recipe
from tests.tools import generators, sites

pytestmark = pytest.mark.live

ROOT = Path(__file__).parents[1]


def test_doxygen_and_typedoc_end_to_end(tmp_path, convert):
    geo = generators.run_doxygen("doxygen", "INPUT=cpp", tmp_path / "geo")
    web = generators.run_typedoc("0.28.20", "single", tmp_path / "web")
    overload = sites.Tags(geo / "geo.tag")("geo::Pen", "draw", "float")
    (geo / "geo.tag").unlink()
    for root in (geo / "html", web / "html"):
        assert not sites.dead(convert(root).rows, root)
    mapping = {"geo": ("/geo/", str(geo / "html")), "web": ("/web/", str(web / "html"))}
    result = Project(tmp_path / "docs")(
        ":cpp:func:`Pen::draw(float)` :js:meth:`Widget.on`", inv_builder_mapping=mapping
    )
    assert (result.links, result.warnings) == ([f"/geo/{overload}", "/web/classes/Widget.html#on"], "")


def follow_recipe_for_own_site(generator, reference, folder):
    """Build and check the project as the manual says, and see that the reference leads to an anchor in the output."""
    project = Project(folder / "docs")
    project.write("conf.py", recipe(f"Your own {generator} site"))
    project.write("index.rst", reference)
    for builder in ("html", "linkcheck"):
        subprocess.run([sys.executable, "-m", "sphinx", "-qnW", "-b", builder, "docs", builder], cwd=folder, check=True)
    _, (link,) = links_in(html.parse(folder / "html/index.html").xpath("//*[@role='main']")[0])
    page, anchor = link.split("#")
    assert f'id="{anchor}"' in (folder / "html" / page).read_text("utf-8")


def test_the_manuals_recipe_for_an_own_doxygen_site(tmp_path):
    (tmp_path / "Doxyfile").write_text("QUIET = YES\nHAVE_DOT = NO\n" + recipe("Your own Doxygen site", "ini"))
    (tmp_path / "tug.h").write_text("/** A boat. */ struct Tug { /** Pulls. */ void pull(); };")
    follow_recipe_for_own_site("Doxygen", ":cpp:func:`Tug::pull`", tmp_path)


def test_the_manuals_recipe_for_an_own_typedoc_site(tmp_path):
    (tmp_path / "package.json").write_text('{"name": "tug", "exports": "./tug.ts"}')
    (tmp_path / "tsconfig.json").write_text('{"files": ["tug.ts"], "typedocOptions": {"entryPoints": ["tug.ts"]}}')
    (tmp_path / "tug.ts").write_text("export class Tug { pull(): void {} }")
    subprocess.run(["npm", "install", "--silent", "typedoc@0.28.20", "typescript@5"], cwd=tmp_path, check=True)
    follow_recipe_for_own_site("TypeDoc", ":js:meth:`Tug.pull`", tmp_path)


@pytest.mark.parametrize("extensions", [["sphinx_js", "sphinx_ext"], ["sphinx_ext", "sphinx_js"]])
def test_the_manuals_recipe_for_sphinx_js(extensions, site, serve, tmp_path):
    """In a process of its own, because sphinx-js patches Sphinx."""
    url = serve(site("tskiln-0.28.20-single") / "html").url
    project = Project(tmp_path / "app")
    shutil.copytree(generators.SAMPLES / "sphinx-js", project.folder)
    subprocess.run(["npm", "install", "--silent"], cwd=project.folder, check=True)
    shutil.move(project.folder / "kiln", project.folder / "node_modules/@acme/kiln")
    settings = f"extensions = {extensions}\njs_source_path = '../src'\njsdoc_tsconfig_path = '../tsconfig.json'\n"
    settings += "nitpick_ignore = [('js:mod', 'studio')]\n"  # sphinx-js refers to a module that it does not declare
    project.write("docs/conf.py", recipe("sphinx-js").replace("https://kiln.example/", url) + settings)
    subprocess.run([sys.executable, "-m", "sphinx", "-qnW", "docs", "html"], cwd=project.folder, check=True)
    body = html.parse(project.folder / "html/index.html").xpath("//*[@role='main']")[0]
    texts, links = links_in(body)
    assert {text.removesuffix("()"): link.removeprefix(url) for text, link in zip(texts, links, strict=True)} == {
        "Kiln": "classes/Kiln.html",
        "Tray": "classes/Tray.html",
        "Spec": "interfaces/Spec.html",
        "Pot": "types/Pot.html",
        "Glaze": "classes/Glaze.html",
        "Flags": "interfaces/Flags.html",
        "Env": "interfaces/Env.html",
        "Shelf": "#Shelf",
    }


def test_sites_minified_by_html_minifier_terser_and_terser(copy, convert, tmp_path):
    subprocess.run(["npm", "install", "--silent", "--prefix", tmp_path, "html-minifier-terser", "terser"], check=True)
    shutil.copy(generators.SAMPLES / "minify.cjs", tmp_path)
    for name in ("cpp-1.9.4-plain", "cpp-1.9.4-short", "ts-0.21.9-modules", "ts-0.24.8-modules", "ts-0.28.20-modules"):
        root = copy(name, tag_file=False) / "html"
        before = [convert(root, complete=complete).data for complete in (True, False)]
        subprocess.run(["node", tmp_path / "minify.cjs", *root.rglob("*.html"), *root.rglob("*.js")], check=True)
        assert [convert(root, complete=complete).data for complete in (True, False)] == before


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_install_outside_the_checkout(origin, site, tmp_path):
    def run(*command):
        subprocess.run(command, cwd=tmp_path, check=True)

    programs = tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "venv", "venv")
    if origin == "wheel":
        run(programs / "pip", "wheel", "-q", "--no-deps", ROOT)
        run(programs / "pip", "install", "-q", *tmp_path.glob("*.whl"))
    else:
        url = ROOT.as_uri().replace("file://", "file://localhost")  # pip wants a host in a named requirement
        commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
        line = re.sub("https://.*", f"{url}@{commit}", recipe("Read the Docs", "text"))
        (tmp_path / "requirements.txt").write_text(line)
        run(programs / "pip", "install", "-q", "-r", "requirements.txt")
    run(programs / "inv-builder", "build", site("cpp-1.9.4-plain"))
    project = Project(tmp_path / "docs")
    project.configure(inv_builder_mapping={"geo": ("https://geo.example/", "../objects.inv")})
    project.write("index.rst", ":cpp:class:`Circle`")
    run(programs / "sphinx-build", "-qW", "docs", "html")
    assert "https://geo.example/classgeo_1_1Circle.html" in (tmp_path / "html/index.html").read_text()
    for package in ("inv_builder", "sphinx_ext"):
        assert list(tmp_path.glob(f"venv/lib/*/site-packages/{package}/py.typed"))
