"""Running Doxygen and TypeDoc on the sample sources."""

import os
import shutil
import subprocess
from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "samples"
INSTALLED = Path(os.environ.get("GENERATORS", SAMPLES.parents[1] / "build" / "generators"))

TYPESCRIPT = {"0.15.8": "3.7", "0.17.3": "3.8", "0.19.2": "4.0", "0.20.37": "4.2", "0.21.9": "4.4", "0.22.18": "4.7"}
TYPESCRIPT |= {"0.23.24": "4.9", "0.24.8": "5.1", "0.25.13": "5.4", "0.26.11": "5.6", "0.27.9": "5.8", "0.28.20": "5.9"}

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


def typedoc(version):
    prefix = INSTALLED / f"td-{version}"
    program = prefix / "node_modules" / ".bin" / "typedoc"
    if not program.exists():
        prefix.mkdir(parents=True, exist_ok=True)
        packages = [f"typedoc@{version}", f"typescript@{TYPESCRIPT[version]}"]
        subprocess.run(["npm", "install", "--silent", "--legacy-peer-deps", "--prefix", prefix, *packages], check=True)
    return program


def run_doxygen(program, settings, work):
    """Builds into work/out: html/ and geo.tag. The sample's base class comes from another site."""
    shutil.copytree(SAMPLES / "doxygen", work / "src")

    def run(settings):
        subprocess.run([program, "-"], input="\n".join(settings.split()), text=True, cwd=work / "src", check=True)

    run(f"{_DOXYFILE} INPUT=ext OUTPUT_DIRECTORY=../ext GENERATE_TAGFILE=../ext.tag")
    external = "TAGFILES=../ext.tag=https://ext.example/docs" if "INPUT=cpp" in settings else ""
    run(f"{_DOXYFILE} OUTPUT_DIRECTORY=../out GENERATE_TAGFILE=../out/geo.tag {external} {settings}")
    return work / "out"


def run_typedoc(version, layout, work):
    """Builds into work/out: html/ and api.json. The layout is "modules", "single", "packages" or a router's name."""
    shutil.copytree(SAMPLES / "typedoc", work / "src")
    minor = int(version.split(".")[1])
    arguments = ["src/index.ts", "src/sub/deep/mod.ts", "src/scoped.ts"][: 1 if layout == "single" else None]
    if layout == "packages":
        arguments = ["--entryPointStrategy", "packages", "packages/core", "packages/util"]
    elif layout not in ("modules", "single"):
        arguments += ["--router", layout]
    if minor < 20:
        arguments += ["--ignoreCompilerErrors"]
    if minor >= 17:
        arguments += ["--includeVersion"]
    if minor >= 26 and layout not in ("packages", "single"):
        arguments += ["--projectDocuments", "docs/guide.md"]
    command = [typedoc(version), *arguments, "--out", "../out/html", "--json", "../out/api.json"]
    subprocess.run(command, cwd=work / "src", check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return work / "out"
