// Minifies the pages and scripts that it is given, in place.
const fs = require("fs");
const pages = require("html-minifier-terser");
const scripts = require("terser");

const options = {
  collapseWhitespace: true,
  decodeEntities: true,
  removeAttributeQuotes: true,
  removeComments: true,
  removeOptionalTags: true,
  sortAttributes: true,
  sortClassName: true,
  useShortDoctype: true,
};

async function main() {
  for (const file of process.argv.slice(2)) {
    const text = fs.readFileSync(file, "utf8");
    fs.writeFileSync(file, file.endsWith(".js") ? (await scripts.minify(text)).code : await pages.minify(text, options));
  }
}

main();
