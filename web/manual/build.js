// Builds the manual into the site: the pages of docs/ and the package's reference, by VitePress, and the tutorial's game.

import { execSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import process from "node:process";
import { build } from "vite";
import { snippets, withTabs } from "./markdown.js";
import { writeReference } from "./reference.js";

process.chdir(import.meta.dirname);
const ROOT = "../..";
const SYNTAXES = { tmx: "xml", svg: "xml", tmj: "json", ldtk: "json" };
const read = (path) => readFileSync(join(ROOT, path), "utf8").replaceAll("\r\n", "\n");

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** Where each file of the checkout that is in the manual goes. It grows as links to other files are met. */
const places = new Map([
  ["README.md", "index.md"],
  ["CHANGELOG.md", "changelog.md"],
  ...readdirSync(join(ROOT, "docs"), { recursive: true })
    .map((name) => name.replaceAll("\\", "/"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => [`docs/${name}`, name]),
]);

/** A link of the checkout as one of the manual. A linked file becomes a page, and a link to a folder is left as text. */
function relink(from, { bang, text, path, anchor = "" }) {
  const target = posix.join(posix.dirname(from), path);
  if (statSync(join(ROOT, target)).isDirectory()) return text;
  const place = places.get(target) ?? `source/${target}${bang || target.endsWith(".md") ? "" : ".md"}`;
  if (bang) cpSync(join(ROOT, target), join("pages", place));
  else places.set(target, place);
  return `${bang}[${text}](./${posix.relative(posix.dirname(places.get(from)), place)}${anchor})`;
}

function page(path) {
  const hidden = places.get(path).startsWith("source/") ? "---\nsearch: false\n---\n" : "";
  if (!path.endsWith(".md")) {
    const [fence, extension] = ["````", path.split(".").pop()];
    return `${hidden}# ${path}\n\n${fence}${SYNTAXES[extension] ?? extension}\n${read(path)}\n${fence}\n`;
  }
  // Code is matched first, so that what looks like a link in it is left alone.
  const link = /```.*?```|(?<bang>!?)\[(?<text>[^[\]]*)\]\((?<path>[\w./-]+)(?<anchor>#[^)]*)?\)/gs;
  const linked = read(path).replace(link, (whole, ...rest) => (rest.at(-1).path ? relink(path, rest.at(-1)) : whole));
  return hidden + withTabs(linked);
}

rmSync("pages", { recursive: true, force: true });
for (const [path, place] of places) write(join("pages", place), page(path));
cpSync("../site/icon.svg", "pages/public/icon.svg");
await writeReference("pages/reference");
execSync("vitepress build", { stdio: "inherit" });

// The tutorial's game is its own snippets, one after another.
const tutorial = read("docs/tutorial.md");
write("pages/game/index.html", snippets(tutorial, "html").join(""));
write("pages/game/main.ts", snippets(tutorial, "ts").join("\n"));
const outDir = join(process.cwd(), ROOT, "dist/site/examples/tutorial");
await build({
  configFile: false,
  root: "pages/game",
  base: "./",
  logLevel: "error",
  build: { outDir, emptyOutDir: true },
});
