"""Rendering a TypeScript sample through typedoc-plugin-markdown, as the API part of a site that has a guide too."""

import json
import os
import shutil
import subprocess
import sys

from tests.tools.generators import INSTALLED, SAMPLES

_TYPEDOC = ["typedoc@0.28.20", "typescript@5.9", "typedoc-plugin-markdown@4.14.1"]
_PACKAGES = {
    "vitepress": [*_TYPEDOC, "typedoc-vitepress-theme", "vitepress@1.6.4", "rxjs@7.8.2"],
    "docusaurus": [
        *(*_TYPEDOC, "docusaurus-plugin-typedoc@1.4.3", "typedoc-docusaurus-theme", "react@18", "react-dom@18"),
        *("@docusaurus/core@3.10.2", "@docusaurus/preset-classic@3.10.2"),
    ],
    "starlight": [*_TYPEDOC, "starlight-typedoc@0.21", "astro@5", "@astrojs/starlight@0.36"],
    "plugin3": ["typedoc@0.25.13", "typescript@5.4", "typedoc-plugin-markdown@3.17.1"],
}
_SAMPLES = {
    "md": ("typedoc", ["src/index.ts", "src/sub/deep/mod.ts", "src/scoped.ts"]),
    "mdkiln": ("typedoc-kiln", ["src/core.ts", "src/legacy.ts", "src/web.ts"]),
    "mdhearth": ("typedoc-hearth", ["src/core.ts", "src/web.ts"]),
    "mdsingle": ("typedoc-kiln", ["src/core.ts"]),
}
_TABLES = ["classProperties", "interfaceProperties", "typeAliasProperties", "enumMembers", "typeDeclaration", "index"]
SET_UPS = {
    "table": {f"{name}Format": "table" for name in _TABLES},
    "html": {f"{name}Format": "htmlTable" for name in _TABLES},
    "plugin3": {"plugin3": True},
    "shared": {"membersWithOwnFile": ["Class", "Interface"]},
    **{
        router: {"router": router}
        for router in ("module", "kind", "kind-dir", "structure", "structure-dir", "group", "category")
    },
    **{language: {"lang": language} for language in ("zh", "ja", "de")},
    "categories": {"categorizeByGroup": True},
    "titles": {"pageTitleTemplates": {"member": "{name}", "module": "The module {name}"}},
    "untitled": {"hidePageTitle": True, "hideBreadcrumbs": True, "hidePageHeader": True},
    "flat": {"flattenOutputFiles": True},
    "entry": {"entryFileName": "overview"},
    "code": {"useCodeBlocks": True, "expandObjects": True, "expandParameters": True},
    "ungrouped": {"router": "module", "hideGroupHeadings": True, "useHTMLAnchors": True},
    "terse": {"router": "module", "useCodeBlocks": True, "lang": "zh", "hidePageTitle": True, "disableSources": True},
}
_GUIDE = "# Class: Beginners\n\nA guide whose title looks like the API's.\n\n## Methods\n\n### Coiling\n\nRoll it.\n"
_DOCUSAURUS_CHECKS = ("onBrokenMarkdownLinks", "onBrokenMarkdownImages")
_STARLIGHT = """import starlight from "@astrojs/starlight";
import typeDoc, { typeDocSidebarGroup } from "starlight-typedoc";
export default { site: %s, integrations: [
  starlight({ title: "Kiln", pagefind: false, plugins: [typeDoc(%s)], sidebar: [typeDocSidebarGroup] })] };
"""
_STARLIGHT_CONTENT = """import { defineCollection } from "astro:content";
import { docsLoader } from "@astrojs/starlight/loaders";
import { docsSchema } from "@astrojs/starlight/schema";
export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };
"""
PUBLIC_URL = "https://kiln.example"


def installed(host):
    prefix = INSTALLED / host
    if not (prefix / "node_modules").exists():
        prefix.mkdir(parents=True, exist_ok=True)
        packages = _PACKAGES[host]
        subprocess.run(["npm", "install", "--silent", "--legacy-peer-deps", "--prefix", prefix, *packages], check=True)
    return prefix


def options_for(sample, work):
    """TypeDoc's options for a copy of the sample."""
    folder, entry_points = _SAMPLES[sample]
    shutil.copytree(SAMPLES / folder, work / "src", dirs_exist_ok=True)
    if (work / "src/dep").exists():
        shutil.copytree(work / "src/dep", work / "src/node_modules/dep", dirs_exist_ok=True)
    return {
        "entryPoints": [str(work / "src" / path) for path in entry_points],
        "tsconfig": str(work / "src/tsconfig.json"),
    }


def options_for_rxjs(work):
    shutil.copytree(installed("vitepress") / "node_modules/rxjs/src", work / "src")
    entry_points = [str(work / "src" / path) for path in ("index.ts", "ajax/index.ts", "testing/index.ts")]
    settings = {"compilerOptions": {"target": "es2020", "moduleResolution": "node"}, "files": entry_points}
    (work / "tsconfig.json").write_text(json.dumps(settings))
    return {"entryPoints": entry_points, "tsconfig": str(work / "tsconfig.json"), "skipErrorChecking": True}


def render(sample, host, style, work):
    """Builds into work/out/html. The style is "list" or one of SET_UPS."""
    options = options_for(sample, work) | (
        {f"{name}Format": "list" for name in _TABLES} if style == "list" else SET_UPS[style]
    )
    return render_with(options, host, work)


def render_with(options, host, work):
    """The project lies inside the host's installation, where its imports are found."""
    project = installed("vitepress" if host == "mkdocs" else host) / f"project-{os.getpid()}"
    (project / "docs").mkdir(parents=True)
    (project / "docs/guide.md").write_text(_GUIDE)
    (project / "package.json").write_text('{"name": "site", "private": true}')

    def run(program, *arguments, prefix=project.parent):
        environment = os.environ | {"ASTRO_TELEMETRY_DISABLED": "1", "NO_UPDATE_NOTIFIER": "1"}
        command = [prefix / "node_modules/.bin" / program, *arguments]
        subprocess.run(command, cwd=project, check=True, stdout=subprocess.DEVNULL, env=environment)

    hosts = {"vitepress": _vitepress, "docusaurus": _docusaurus, "mkdocs": _mkdocs, "starlight": _starlight}
    try:
        hosts[host](project, options, run, work / "out/html")
    finally:
        shutil.rmtree(project)
    return work / "out"


def own_theme(options, work):
    """Builds the same API in TypeDoc's own theme, and returns its folder."""
    kept = {name: options[name] for name in ("entryPoints", "tsconfig", "skipErrorChecking") if name in options}
    (work / "own.json").write_text(json.dumps(kept | {"out": str(work / "own"), "logLevel": "Error"}))
    program = installed("plugin3" if options.get("plugin3") else "vitepress") / "node_modules/.bin/typedoc"
    subprocess.run([program, "--options", work / "own.json"], cwd=work, check=True)
    return work / "own"


def _markdown(project, options, run, *plugins):
    options = options | {"plugin": ["typedoc-plugin-markdown", *plugins], "out": "docs/api"}
    prefix = project.parent
    if options.pop("plugin3", False):
        prefix = installed("plugin3")
        options = options | {"plugin": ["typedoc-plugin-markdown"], "entryDocument": "index.md"}
        options.pop("docsRoot", None)
    (project / "typedoc.json").write_text(json.dumps(options))
    run("typedoc", prefix=prefix)


def _vitepress(project, options, run, output):
    _markdown(project, options | {"docsRoot": "docs"}, run, "typedoc-vitepress-theme")
    (project / "docs/index.md").write_text("# Kiln\n\n[Guide](guide.md)\n")
    (project / "docs/.vitepress").mkdir()
    config = {"title": "Kiln", "ignoreDeadLinks": True, "themeConfig": {"nav": [{"text": "API", "link": "/api/"}]}}
    for side_bar in project.glob("docs/api/typedoc-sidebar.json"):
        config["themeConfig"]["sidebar"] = json.loads(side_bar.read_text())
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


def _starlight(project, options, run, output):
    (project / "src/content/docs").mkdir(parents=True)
    (project / "src/content/docs/index.md").write_text("---\ntitle: Kiln\n---\n")
    (project / "src/content.config.ts").write_text(_STARLIGHT_CONTENT)
    plugin = {name: options.pop(name) for name in ("entryPoints", "tsconfig")} | {"typeDoc": options}
    (project / "astro.config.mjs").write_text(_STARLIGHT % (json.dumps(PUBLIC_URL), json.dumps(plugin)))
    run("astro", "build")
    shutil.move(project / "dist", output)


def _mkdocs(project, options, run, output):
    _markdown(project, options, run)
    (project / "docs/index.md").write_text("# Kiln\n")
    (project / "mkdocs.yml").write_text(f"site_name: Kiln\nsite_url: {PUBLIC_URL}/\nmarkdown_extensions: [tables]\n")
    mkdocs = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", output]
    subprocess.run(mkdocs, cwd=project, check=True)
