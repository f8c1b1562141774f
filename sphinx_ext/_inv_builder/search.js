// Lists the names that fit the search page's query. The best few stand above the project's own results, and the
// others below them. Each site has a title, a URL, and names as [name, kind, address, first sentence].
function invBuilderSearch(sites) {
  "use strict";
  const MOST_ABOVE = 5;
  const MOST_BELOW = 100;
  const [FULL_NAME, EXACT, START, PART] = [0, 1, 2, 3];

  const normal = (text) => text.toLowerCase().replaceAll("::", ".");
  const query = (new URLSearchParams(location.search).get("q") || "").trim().replace(/\(\)$/, "");
  const words = normal(query).split(/\s+/);
  const wanted = words.join(".");
  const ownResults = document.getElementById("search-results");
  const outputRoot = new URL("../", document.currentScript.src);
  if (!query || !ownResults) return;

  // Tells how well a name fits, or gives null. The last word must be in the name itself, and not only in its scope.
  function rankOf(name) {
    if (name === wanted) return FULL_NAME;
    if (name.endsWith("." + wanted)) return EXACT;
    if (!words.every((word) => name.includes(word))) return null;
    const ownName = name.split(".").at(-1);
    const lastWord = wanted.split(".").at(-1);
    if (ownName.startsWith(lastWord)) return START;
    return ownName.includes(lastWord) ? PART : null;
  }

  function element(tag, text, ...children) {
    const made = document.createElement(tag);
    made.append(text, ...children);
    return made;
  }

  function itemFor(hit) {
    const link = element("a", hit.name);
    link.href = new URL(hit.site.url, outputRoot).href + hit.address;
    const item = element("li", link, element("span", ` (${hit.kind}, in ${hit.site.title})`));
    if (hit.summary) {
      const summary = element("p", hit.summary);
      summary.className = "context";
      item.append(summary);
    }
    return item;
  }

  function sectionFor(id, heading, hits) {
    const list = element("ul", ...hits.map(itemFor));
    list.className = "search";
    const section = element("div", element("h2", heading), list);
    section.id = id;
    return section;
  }

  const hits = [];
  for (const site of sites) {
    for (const [name, kind, address, summary] of site.names) {
      const rank = rankOf(normal(name));
      if (rank !== null) hits.push({ rank, site, name, kind, address, summary, hasOtherCase: !name.includes(query) });
    }
  }
  hits.sort((a, b) => a.rank - b.rank || a.hasOtherCase - b.hasOtherCase || a.name.length - b.name.length);

  const above = hits.slice(0, MOST_ABOVE).filter((hit) => hit.rank <= EXACT);
  const others = hits.slice(above.length);
  if (above.length) ownResults.before(sectionFor("api-results", "In the API", above));
  if (others.length) {
    const count = others.length > MOST_BELOW ? ` (the first ${MOST_BELOW} of ${others.length})` : "";
    const heading = (above.length ? "More in the API" : "In the API") + count;
    ownResults.after(sectionFor("more-api-results", heading, others.slice(0, MOST_BELOW)));
  }
}
