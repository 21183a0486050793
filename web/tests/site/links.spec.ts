import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, test } from "../fixtures.ts";
import { root } from "../package/common.ts";

const site = join(root, "dist/site");

test("each link and asset of the site is relative and exists, and each page is reached from the front page", () => {
  const pages = new Map([[join(site, "index.html"), readFileSync(join(site, "index.html"), "utf8")]]);
  const broken = [];
  for (const [page, html] of pages) {
    for (const [, link] of html.matchAll(/<(?:a|link|script|img) [^>]*?(?:href|src)="(?!https?:|data:)([^"]*)"/g)) {
      const url = new URL(link, pathToFileURL(page));
      const target = join(fileURLToPath(url), url.pathname.endsWith("/") ? "index.html" : "");
      if (!target.startsWith(site) || !existsSync(target)) broken.push(`${page}: ${link}`);
      else if (target.endsWith(".html") && !pages.has(target)) pages.set(target, readFileSync(target, "utf8"));
      const anchor = `id="${decodeURIComponent(url.hash.slice(1))}"`;
      if (url.hash && pages.get(target)?.includes(anchor) === false) broken.push(`${page}: ${link}`);
    }
  }
  expect(broken).toEqual([]);
  const all = readdirSync(site, { recursive: true }).filter((name) => /(?<!404)\.html$/.test(name));
  expect(all.filter((name) => !pages.has(join(site, name)))).toEqual([]);
});
