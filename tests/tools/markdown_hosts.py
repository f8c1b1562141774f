"""Rendering a TypeScript sample through typedoc-plugin-markdown, as the API part of a site that has a guide too."""

import json
import shutil
import subprocess
import sys

from tests.tools.generators import INSTALLED, SAMPLES

_TYPEDOC = ["typedoc@0.28.20", "typescript@5.9", "typedoc-plugin-markdown@4.14.1"]
_PACKAGES = {
    "vitepress": ["typedoc-vitepress-theme", "vitepress@1.6.4"],
    "docusaurus": [
        *("docusaurus-plugin-typedoc@1.4.3", "typedoc-docusaurus-theme", "react@18", "react-dom@18"),
        *("@docusaurus/core@3.10.2", "@docusaurus/preset-classic@3.10.2"),
    ],
}
_SAMPLES = {
    "md": ("typedoc", ["src/index.ts", "src/sub/deep/mod.ts", "src/scoped.ts"]),
    "mdkiln": ("typedoc-kiln", ["src/core.ts", "src/legacy.ts", "src/web.ts"]),
    "mdsingle": ("typedoc-kiln", ["src/core.ts"]),
}
_TABLES = ["classProperties", "interfaceProperties", "typeAliasProperties", "enumMembers", "typeDeclaration", "index"]
_GUIDE = "# Class: Beginners\n\nA guide whose title looks like the API's.\n\n## Methods\n\n### Coiling\n\nRoll it.\n"
_DOCUSAURUS_CHECKS = ("onBrokenMarkdownLinks", "onBrokenMarkdownImages")
PUBLIC_URL = "https://kiln.example"


def _installed(host):
    prefix = INSTALLED / host
    if not (prefix / "node_modules").exists():
        prefix.mkdir(parents=True, exist_ok=True)
        packages = [*_TYPEDOC, *_PACKAGES[host]]
        subprocess.run(["npm", "install", "--silent", "--legacy-peer-deps", "--prefix", prefix, *packages], check=True)
    return prefix


def render(sample, host, style, work):
    """Builds into work/out/html. The style is "list" or "table"."""
    folder, entry_points = _SAMPLES[sample]
    shutil.copytree(SAMPLES / folder, work / "src")
    if (work / "src/dep").exists():
        shutil.copytree(work / "src/dep", work / "src/node_modules/dep")
    options = {"entryPoints": [str(work / "src" / path) for path in entry_points]}
    options |= {"tsconfig": str(work / "src/tsconfig.json"), **{f"{name}Format": style for name in _TABLES}}
    return render_with(options, host, work)


def render_with(options, host, work):
    """The project lies inside the host's installation, where its imports are found."""
    project = _installed("docusaurus" if host == "docusaurus" else "vitepress") / "project"
    shutil.rmtree(project, ignore_errors=True)
    (project / "docs").mkdir(parents=True)
    (project / "docs/guide.md").write_text(_GUIDE)
    (project / "package.json").write_text('{"name": "site", "private": true}')

    def run(program, *arguments):
        program = project.parent / "node_modules/.bin" / program
        subprocess.run([program, *arguments], cwd=project, check=True, stdout=subprocess.DEVNULL)

    {"vitepress": _vitepress, "docusaurus": _docusaurus, "mkdocs": _mkdocs}[host](
        project, options, run, work / "out/html"
    )
    return work / "out"


def _markdown(project, options, run, *plugins):
    options = options | {"plugin": ["typedoc-plugin-markdown", *plugins], "out": "docs/api"}
    (project / "typedoc.json").write_text(json.dumps(options))
    run("typedoc")


def _vitepress(project, options, run, output):
    _markdown(project, options | {"docsRoot": "docs"}, run, "typedoc-vitepress-theme")
    (project / "docs/index.md").write_text("# Kiln\n\n[Guide](guide.md)\n")
    (project / "docs/.vitepress").mkdir()
    config = {"title": "Kiln", "ignoreDeadLinks": True, "themeConfig": {"nav": [{"text": "API", "link": "/api/"}]}}
    config["themeConfig"]["sidebar"] = json.loads((project / "docs/api/typedoc-sidebar.json").read_text())
    (project / "docs/.vitepress/config.mjs").write_text(f"export default {json.dumps(config)}")
    run("vitepress", "build", "docs", "--outDir", output)


def _docusaurus(project, options, run, output):
    (project / "docs/intro.md").write_text("---\nslug: /\n---\n\n# Kiln\n")
    config = {"title": "Kiln", "url": PUBLIC_URL, "baseUrl": "/manual/", "onBrokenLinks": "ignore"}
    config |= {"markdown": {"format": "detect", "hooks": dict.fromkeys(_DOCUSAURUS_CHECKS, "ignore")}}
    config["presets"] = [["classic", {"blog": False, "docs": {"routeBasePath": "/"}}]]
    config["plugins"] = [["docusaurus-plugin-typedoc", options]]
    (project / "docusaurus.config.js").write_text(f"module.exports = {json.dumps(config)}")
    run("docusaurus", "build", "--out-dir", output)


def _mkdocs(project, options, run, output):
    _markdown(project, options, run)
    (project / "docs/index.md").write_text("# Kiln\n")
    (project / "mkdocs.yml").write_text(f"site_name: Kiln\nsite_url: {PUBLIC_URL}/\nmarkdown_extensions: [tables]\n")
    mkdocs = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", output]
    subprocess.run(mkdocs, cwd=project, check=True)
