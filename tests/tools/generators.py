"""Running Doxygen and TypeDoc on the sample sources."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "samples"
INSTALLED = Path(os.environ.get("GENERATORS", SAMPLES.parents[1] / "build" / "generators"))

TYPESCRIPT = {"0.15.8": "3.7", "0.17.3": "3.8", "0.19.2": "4.0", "0.20.37": "4.2", "0.21.9": "4.4", "0.22.18": "4.7"}
TYPESCRIPT |= {"0.23.24": "4.9", "0.24.8": "5.1", "0.25.13": "5.4", "0.26.11": "5.6", "0.27.9": "5.8", "0.28.20": "5.9"}

# For TypeDoc 0.28: each variant's plugin, and the theme that it brings.
FERRY = {"plain": "index.ts", "assigned": "assigned.d.ts", "expand": "--entryPointStrategy expand src"}
PLUGINS = {
    "github": ("typedoc-github-theme@0.4.0", None),
    "material": ("typedoc-material-theme@1.4.1", None),
    "oxide": ("typedoc-theme-oxide@0.3.0", "oxide"),
    "dmt": ("@typhonjs-typedoc/typedoc-theme-dmt@0.4.0", "default-modern"),
    "unexported": ("typedoc-plugin-missing-exports@4.1.4", None),
}

_DOXYFILE = """QUIET=YES WARNINGS=NO WARN_IF_UNDOCUMENTED=NO GENERATE_LATEX=NO HAVE_DOT=NO RECURSIVE=YES
CASE_SENSE_NAMES=YES EXAMPLE_PATH=. PROJECT_NAME=Geo PROJECT_NUMBER=1.0 VERBATIM_HEADERS=NO"""


def doxygen(version):
    """The Doxygen on PATH if it is that version, else conda-forge's."""
    on_path = shutil.which("doxygen")
    if on_path and subprocess.check_output([on_path, "--version"], text=True).split()[0] == version:
        return on_path
    prefix = INSTALLED / f"dox-{version}"
    if not prefix.exists():
        subprocess.run(
            ["micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", f"doxygen={version}"], check=True
        )
    return prefix / "bin" / "doxygen"


def typedoc(version, *plugins):
    prefix = INSTALLED / f"td-{version}"
    packages = [f"typedoc@{version}", f"typescript@{TYPESCRIPT[version]}", *plugins]
    if not all((prefix / "node_modules" / package.rpartition("@")[0]).exists() for package in packages):
        prefix.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "install", "--silent", "--legacy-peer-deps", "--prefix", prefix, *packages], check=True)
    return prefix / "node_modules" / ".bin" / "typedoc"


def run_doxygen(program, settings, work):
    """Builds into work/out: html/ and geo.tag. The sample's base class comes from another site."""
    shutil.copytree(SAMPLES / "doxygen", work / "src")

    def run(settings):
        subprocess.run([program, "-"], input="\n".join(settings.split()), text=True, cwd=work / "src", check=True)

    run(f"{_DOXYFILE} INPUT=ext OUTPUT_DIRECTORY=../ext GENERATE_TAGFILE=../ext.tag")
    external = "TAGFILES=../ext.tag=https://ext.example/docs" if "INPUT=cpp" in settings else ""
    run(f"{_DOXYFILE} OUTPUT_DIRECTORY=../out GENERATE_TAGFILE=../out/geo.tag {external} {settings}")
    return work / "out"


def run_poxy(sample, work):
    """Builds into work/out/html, with the Doxygen on PATH."""
    prefix = INSTALLED / "poxy"
    if not prefix.exists():
        subprocess.run([sys.executable, "-m", "venv", prefix], check=True)
        subprocess.run([prefix / "bin/pip", "install", "--quiet", "poxy==0.27.2"], check=True)
    shutil.copytree(SAMPLES / "doxygen" / sample, work / "src")
    sources = "[sources]\nrecursive_paths = ['src']\nstrip_paths = ['src']\npatterns = ['*.h']"
    (work / "poxy.toml").write_text(f"name = 'Geo'\ncpp = 20\n{sources}\n")
    subprocess.run([prefix / "bin/poxy"], cwd=work, check=True, stdout=subprocess.DEVNULL)
    shutil.move(work / "html", work / "out/html")
    return work / "out"


def run_doxygen_for_breathe(program, tag_file, work):
    """Builds into work/out/xml, for a project that names things from the tag file."""
    shutil.copytree(SAMPLES / "breathe", work / "app")
    settings = f"{_DOXYFILE} INPUT=app OUTPUT_DIRECTORY=out GENERATE_HTML=NO GENERATE_XML=YES TAGFILES={tag_file}"
    subprocess.run([program, "-"], input="\n".join(settings.split()), text=True, cwd=work, check=True)
    return work / "out"


def run_typedoc(version, layout, work):
    """Builds into work/out: html/ and api.json. The layout is "modules", "single", "packages" or a router's name."""
    shutil.copytree(SAMPLES / "typedoc", work / "src")
    minor = int(version.split(".")[1])
    arguments = ["src/index.ts", "src/sub/deep/mod.ts", "src/scoped.ts"][: 1 if layout == "single" else None]
    if layout == "packages":
        arguments = ["--entryPointStrategy", "packages", "packages/core", "packages/util"]
    elif layout not in ("modules", "single", *PLUGINS):
        arguments += ["--router", layout]
    if minor >= 26 and layout not in ("packages", "single"):
        arguments += ["--projectDocuments", "docs/guide.md"]
    return _run_typedoc(version, layout, arguments, work)


def run_typedoc_on_kiln(version, variant, work):
    """The sample that has a dependency. The variant is "modules", "single", "category", a language or a plugin."""
    shutil.copytree(SAMPLES / "typedoc-kiln", work / "src")
    shutil.copytree(work / "src/dep", work / "src/node_modules/dep")
    arguments = ["src/core.ts"]
    if variant != "single":
        arguments += ["src/legacy.ts", "src/web.ts"]
    if variant == "category":
        arguments += ["--router", variant]
    if variant in ("de", "ja", "zh"):
        arguments += ["--lang", variant]
    return _run_typedoc(version, variant, arguments, work)


def run_typedoc_on_monorepo(version, variant, work):
    """Two packages, of which one exports a class of the other. The variant is "packages" or a plugin."""
    shutil.copytree(SAMPLES / "typedoc-mono", work / "src")
    (work / "src/node_modules/@acme").mkdir(parents=True)
    (work / "src/node_modules/@acme/core").symlink_to(work / "src/packages/core")
    arguments = ["packages/core/src/index.ts", "packages/web/src/index.ts"]
    if variant == "packages":
        arguments = ["--entryPointStrategy", "packages", "packages/core", "packages/web"]
    return _run_typedoc(version, variant, arguments, work)


def run_typedoc_on_ferry(version, variant, work):
    """Builds into work/out: html/ and api.json."""
    shutil.copytree(SAMPLES / "ferry", work / "src")
    options = "--name ferry --readme none --disableSources --out ../out/html --json ../out/api.json"
    subprocess.run([typedoc(version), *options.split(), *FERRY[variant].split()], cwd=work / "src", check=True)
    return work / "out"


def _run_typedoc(version, variant, arguments, work):
    minor = int(version.split(".")[1])
    if minor < 20:
        arguments += ["--ignoreCompilerErrors"]
    if minor >= 17:
        arguments += ["--includeVersion"]
    program = typedoc(version)
    if variant in PLUGINS:
        package, theme = PLUGINS[variant]
        typedoc(version, package)
        arguments += ["--plugin", package.rpartition("@")[0]]
        if theme:
            arguments += ["--theme", theme]
    command = [program, *arguments, "--out", "../out/html", "--json", "../out/api.json"]
    subprocess.run(command, cwd=work / "src", check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return work / "out"
