"""What a release offered keeps working, and what it stored still opens. Add to these lists; never take from them."""

import inspect
from pathlib import Path

import pytest

import inv_builder
import sphinx_ext
from inv_builder import cli
from tests.extension.conftest import Project, links_in
from tests.tools import sites
from tests.tools.handmade import compound

RELEASES = sorted((Path(__file__).parent / "released").iterdir())
SAMPLES = {"geo": "cpp-1.9.4-plain", "lib": "c-1.9.4-plain", "pkg": "py-1.9.4-plain", "web": "ts-0.28.20-modules"}
PYTHON_NAMES = {"geo": {"geo": "pygeo"}}

# The changelog's step for the fields of unnamed structs.
REAL_PATHS = {
    ":c:member:`point.a`": ":c:member:`point.u.a`",
    ":cpp:member:`geo::Shape::x`": ":cpp:member:`geo::Shape::pos::x`",
    ":py:attr:`pygeo.Shape.x`": ":py:obj:`pygeo.Shape.pos.x`",
}
FALSE_NAMES = {reference.split("`")[1] for reference in REAL_PATHS}

FLAGS = {
    "build": "sources -o --output --format --project --project-version --language --python --inherited"
    " --typedoc-version --router --complete --summaries --verify --strict",
    "search": "source query -k --kind -n --limit --myst --json --complete --refresh",
    "adopt": "source paths --url --write --repair --complete --refresh",
    "check": "inventory site",
}
SHARED_FLAGS = "--rate --user-agent -q --quiet -v --verbose"
CHOICES = {
    "format_": "inv text json",
    "language": "c cpp py",
    "router": "kind kind-dir structure structure-dir group category",
}
ROLES = {
    "geo::Circle": "cpp:class cpp:struct cpp:type cpp:any cpp:expr cpp:texpr any geo external:cpp:class",
    "geo::Bits": "cpp:union external+geo:cpp:union",
    "geo::Badge::pin": "cpp:func",
    "geo::pi": "cpp:member cpp:var",
    "geo::Drawable": "cpp:concept",
    "geo::Color": "cpp:enum",
    "geo::Fast": "cpp:enumerator",
    "point": "c:struct c:type",
    "point.x": "c:member c:var c:data",
    "lib_close": "c:func",
    "LIB_MIN": "c:macro",
    "word": "c:union",
    "GlobalE": "c:enum",
    "G_ONE": "c:enumerator",
    "pkg.mod": "py:mod",
    "pkg.mod.Thing": "py:class py:exc py:type py:obj",
    "pkg.mod.Thing.go": "py:meth py:func py:attr",
    "pkg.mod.LIMIT": "py:data py:const",
    "Env": "js:class js:interface js:typealias js:mod",
    "Helper.help": "js:meth js:func",
    "Color.Green": "js:attr",
    "env": "js:data",
    "guide": "ref",
}
# The references that 0.3.0 stopped on purpose, each after the changelog's upgrade step.
UPGRADED = {
    ":cpp:enumerator:`Red`": ":cpp:enumerator:`.Red`",
    ":cpp:func:`draw(float)`": ":cpp:func:`.draw(float)`",
    ":cpp:func:`draw(Mode, const char *) noexcept`": ":cpp:func:`.draw(Mode, const char *) noexcept`",
    ":cpp:func:`draw(geo::Mode, char const*)`": ":cpp:func:`.draw(geo::Mode, char const*)`",
    ":js:attr:`Options.x`": ":js:attr:`.Options.x`",
    ":cpp:func:`lonely_fn(any, thing)`": ":cpp:func:`lonely_fn(const char *)`",
}


def test_the_python_api():
    assert inv_builder.__all__ == ["InvBuilderError", "Summary", "__version__", "build", "setup"]
    assert sphinx_ext.__all__ == ["setup"]
    assert inv_builder.Summary._fields == ("project", "version", "rows", "indexes", "notes", "warnings")
    parameters = inspect.signature(inv_builder.build).parameters
    assert {name: parameter.default for name, parameter in parameters.items()} == {
        "sources": inspect.Parameter.empty,
        "output": "objects.inv",
        "format": "inv",
        **dict.fromkeys(["project", "project_version", "language", "python", "typedoc_version", "router"]),
        **dict.fromkeys(["inherited", "verify", "strict", "summaries"], False),
        "complete": True,
        "rate": None,
        "user_agent": None,
    }
    assert list(parameters)[:2] == ["sources", "output"]


def test_the_command_line():
    flags = {
        name: " ".join(flag for parameter in command.params for flag in parameter.opts)
        for name, command in cli.main.commands.items()
    }
    assert flags == {name: f"{own} {SHARED_FLAGS}" for name, own in FLAGS.items()}
    options = {parameter.name: parameter for parameter in cli.main.commands["build"].params}
    assert {name: " ".join(options[name].type.choices) for name in CHOICES} == CHOICES


def test_every_setting(site, tmp_path):
    entry = {
        "url": "https://geo.example/",
        "source": [str(site(SAMPLES["geo"]))],
        "namespaces": ["geo"],
        "language": "cpp",
        "python": {"geo": "pygeo"},
        "inherited": True,
        "verify": True,
        "complete": True,
        "aliases": {"geo::Quill": "geo::Pen"},
        "typedoc_version": "0.28",
        "router": "kind",
        "rate": 4,
    }
    result = Project(tmp_path)(
        ":cpp:class:`Point` :py:class:`pygeo.Pen` :old:`stat`",
        inv_builder_mapping={"geo": entry},
        inv_builder_cache_dir="kept",
        inv_builder_link_code=True,
        inv_builder_detect_hardcoded_links=True,
        doxylink={"old": (str(site(SAMPLES["lib"]) / "geo.tag"), "https://lib.example/", "lib.pdf")},
        doxylink_pdf_files={"lib.pdf": "lib.pdf"},
        doxylink_parse_error_ignore_regexes=["Skipping"],
    )
    assert (len(result.links), result.warnings) == (3, "")
    assert list((tmp_path / "kept").iterdir())


def test_every_role(site, saved, tmp_path):
    references = [f":{role}:`{name}`" for name, roles in ROLES.items() for role in roles.split()]
    mapping = {entry: (f"https://{entry}.example/", str(site(sample))) for entry, sample in SAMPLES.items()}
    mapping["more"] = ("https://more.example/", str(saved(f"<tagfile>{compound('word', kind='union')}</tagfile>")))
    result = Project(tmp_path)("\n\n".join(references), inv_builder_mapping=mapping)
    linked = [bool(links_in(paragraph)[1]) for paragraph in result.body.xpath(".//p")]
    assert (linked, result.warnings) == ([True] * len(references), "")


@pytest.mark.parametrize("origin", ["stored", "converted today"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
@pytest.mark.slow
def test_references_link_as_they_did(release, origin, site, tmp_path):
    links = dict(line.split("\t") for line in (release / "links.tsv").read_text(encoding="utf-8").splitlines())
    upgraded = UPGRADED | (REAL_PATHS if origin == "converted today" else {})
    links = {upgraded.get(reference, reference): link for reference, link in links.items()}
    mapping = {}
    for entry, sample in SAMPLES.items():
        mapping[entry] = {"url": f"https://{entry}.example/", "source": str(release / f"{entry}.inv")}
        if origin == "converted today":
            mapping[entry] |= {"source": str(site(sample)), "python": PYTHON_NAMES.get(entry)}
    result = Project(tmp_path)("\n\n".join(links), inv_builder_mapping=mapping, smartquotes=False)
    found = [" ".join(links_in(paragraph)[1]) for paragraph in result.body.xpath(".//p")]
    assert dict(zip(links, found, strict=True)) == links
    assert result.warnings == ""


@pytest.mark.parametrize("entry", SAMPLES)
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_stored_inventory_opens_whole(release, entry, convert):
    stored = release / f"{entry}.inv"
    result, data = convert(stored), stored.read_bytes()
    assert result.data.split(b"\n")[:4] == data.split(b"\n")[:4]
    assert result.lines == sites.lines(data)


@pytest.mark.parametrize("entry", SAMPLES)
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_released_names_are_still_written(release, entry, site, convert):
    folder = site(SAMPLES[entry])
    stored = sites.load((release / f"{entry}.inv").read_bytes())
    for key in sites.dead(stored, folder / "html"):
        del stored[key]
    stored = {key: address for key, address in stored.items() if key[0] not in FALSE_NAMES}
    stored.pop(("pygeo:module", "invb:module"), None)  # now invb:wrapper
    assert stored.items() <= convert(folder, python=PYTHON_NAMES.get(entry), summaries=True).rows.items()
