// Lists the names that fit the search page's query. The best few stand above the project's own results, and the
// others below them. Each site has its names as [name, kind, address, first sentence], the likeliest first.
function invBuilderSearch(sites) {
  "use strict";
  const MOST_ABOVE = 5;
  const MOST_BELOW = 100;
  const [FULL_NAME, EXACT, INHERITED, OTHER_CASE, START, PART] = [0, 1, 2, 3, 4, 5];
  const NOTHING_FOUND = "Your search did not match any documents. Please make sure that all words are spelled " +
    "correctly and that you've selected enough categories.";
  const outputRoot = new URL("../", document.currentScript.src);
  const typed = (new URLSearchParams(location.search).get("q") || "").trim();
  if (!typed) return;

  // Gives "Vec.get" for "::Vec<int>::get".
  function plain(name) {
    let before;
    do [before, name] = [name, name.replace(/(?<!operator<?)<[^<>]*>/g, "")];
    while (name !== before);
    return name.replace(/::|#|->|\s+/g, ".").replace(/^\./, "");
  }
  const squeezed = (text) => text.replace(/\s+/g, "");
  const endsWith = (name, ending) => name === ending || name.endsWith("." + ending);
  const [, writtenName, parameters] = typed.match(/^(.*?(?:operator\s*\(\))?)\s*((?<!operator\s*)\(.*)?$/);

  // Gives the scopes whose members a written scope has, the nearest first.
  function lineageOf(scope, site) {
    const bases = new Map(Object.entries(site.bases).map(([name, own]) => [plain(name), own.map(plain)]));
    const lineage = new Set([...bases.keys()].filter((name) => endsWith(name, scope)));
    for (const [name, [target]] of bases) {
      if (fitsAlias(scope, name) && !lineage.size) lineage.add(target);
    }
    for (const name of lineage) {
      for (const base of bases.get(name) || []) lineage.add(base.replace(/\.prototype$/, ""));
    }
    return [...lineage];
  }

  // Tells whether a name is one of a family of aliases, such as Eigen::Matrix*.
  function fitsAlias(name, alias) {
    const ownName = (text) => text.toLowerCase().split(".").at(-1);
    return alias.endsWith("*") && ownName(name).startsWith(ownName(alias.slice(0, -1)));
  }

  function hitsIn(site) {
    const start = site.packages.find((name) => writtenName.toLowerCase().startsWith(name + "."));
    const wanted = plain(start ? writtenName.slice(start.length + 1) : writtenName);
    const lowerWords = wanted.toLowerCase().split(".");
    const own = wanted.split(".").at(-1);
    const scope = wanted.slice(0, -own.length - 1);
    const inherited = scope ? lineageOf(scope, site).map((base) => `${base}.${own}`) : [];
    const aliases = Object.keys(site.bases).filter((alias) => fitsAlias(wanted, plain(alias)));
    inherited.push(...aliases.map((alias) => plain(site.bases[alias][0])));

    // Tells how well a name fits, or gives null. The last word must be in the name itself, and not only in its scope.
    function rankOf(fullName) {
      const name = plain(fullName);
      if (scope && name === wanted) return FULL_NAME;
      if (endsWith(name, wanted) || (scope && name.replace(/\.[^.]+(?=\.[^.]+$)/, "") === wanted)) return EXACT;
      if (inherited.includes(name)) return INHERITED + inherited.indexOf(name) / inherited.length;
      const lower = name.toLowerCase();
      if (endsWith(lower, wanted.toLowerCase())) return OTHER_CASE;
      if (!lowerWords.every((word) => lower.includes(word))) return null;
      const position = lower.split(".").at(-1).indexOf(lowerWords.at(-1));
      return position < 0 ? null : position ? PART : START;
    }

    const hits = [];
    const seen = new Set();
    for (const [name, kind, address, summary] of site.names) {
      if (!name.toLowerCase().includes(lowerWords.at(-1)) && !aliases.length) continue;
      let rank = rankOf(name);
      if (rank === null) continue;
      // A word in lower case says nothing of the case of what is meant.
      if (rank === OTHER_CASE && wanted === wanted.toLowerCase()) rank = EXACT;
      // The specialisation that the query spells comes first. Any other comes last, as does an inherited copy.
      const isThatInstance = writtenName.includes("<") && squeezed(name).endsWith(squeezed(writtenName));
      const thing = `${plain(name).split(".").at(-1)} ${summary}`;
      const order = isThatInstance ? -1 : Number(name.includes("<") || (summary !== "" && seen.has(thing)));
      seen.add(thing);
      hits.push(asOverload({ rank, site, name, kind, address, summary, order }));
    }
    return hits;
  }

  // Leads a hit to the overload that the query spells, if it spells one.
  function asOverload(hit) {
    const overloads = (parameters && Object.hasOwn(hit.site.overloads, hit.name) && hit.site.overloads[hit.name]) || [];
    const fitting = overloads.filter(([own]) => squeezed(own).startsWith(squeezed(parameters)));
    if (!fitting.length) return hit;
    const [own, address] = fitting[0];
    return { ...hit, name: hit.name + own, address, summary: address === hit.address ? hit.summary : "" };
  }

  function element(tag, text, ...children) {
    const made = document.createElement(tag);
    made.append(text, ...children);
    return made;
  }

  const translated = (text) => (typeof Documentation === "undefined" ? text : Documentation.gettext(text));

  function itemFor(hit) {
    const link = element("a", hit.name);
    link.href = new URL(hit.site.url, outputRoot).href + hit.address;
    const origin = ` (${hit.site.kinds[hit.kind]}${translated(", in ")}${hit.site.title})`;
    const item = element("li", link, element("span", origin));
    item.className = "kind-object";
    if (hit.summary) {
      const summary = element("p", hit.summary);
      summary.className = "context";
      item.append(summary);
    }
    return item;
  }

  function sectionFor(id, hits, count = "") {
    const titles = [...new Set(hits.map((hit) => hit.site.title))].join(", ");
    const list = element("ul", ...hits.map(itemFor));
    list.className = "search";
    const section = element("div", element("h2", `${translated("Search Results")}: ${titles}${count}`), list);
    section.id = id;
    section.style.overflowWrap = "anywhere";
    return section;
  }

  // Themes style only what is inside Sphinx's own element, which Sphinx may be filling at the same time.
  function show() {
    const results = document.getElementById("search-results");
    const hits = sites.flatMap(hitsIn).sort((a, b) => a.rank - b.rank || a.order - b.order);
    if (!results || !hits.length) return;
    const above = hits.slice(0, MOST_ABOVE).filter((hit) => hit.rank <= OTHER_CASE);
    const others = hits.slice(above.length);
    const count = others.length > MOST_BELOW ? ` (${MOST_BELOW} / ${others.length})` : "";
    const below = others.length ? sectionFor("more-api-results", others.slice(0, MOST_BELOW), count) : null;
    if (above.length) results.prepend(sectionFor("api-results", above));

    function arrange() {
      if (below && results.lastElementChild !== below) results.append(below);
      const status = results.querySelector(":scope > p");
      if (status && status.textContent === translated(NOTHING_FOUND)) {
        status.textContent = "";
        status.hidden = true;
        results.querySelector(":scope > h2").style.display = "none";
      }
    }
    arrange();
    new MutationObserver(arrange).observe(results, { childList: true, subtree: true });
  }

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", show);
  else show();
}
