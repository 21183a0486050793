import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type DefaultTheme, defineConfig } from "vitepress";

const PAGES = join(import.meta.dirname, "../pages");
const read = (path: string) => readFileSync(join(PAGES, path), "utf8");

/** The pages in the order to read them. One that is not listed comes last, under "More". */
const SECTIONS = {
  Start: ["index", "tutorial", "guide", "playground", "switching"],
  "Where it runs": ["javascript", "phaser", "bevy", "python", "command"],
  Topics: [
    "editing",
    "contacts",
    "fields",
    "joints",
    "queries",
    "characters",
    "time",
    "cutting",
    "sprites",
    "levels",
    "saves",
  ],
  "Without a world": ["geometry", "masks"],
  "Cue sports": ["snooker-game", "snooker", "pool"],
  Reference: ["scenes", "reference/index", "limits", "performance", "architecture", "changelog"],
};

function manualSidebar(): DefaultTheme.SidebarItem[] {
  const pages = readdirSync(PAGES).flatMap((file) => (file.endsWith(".md") ? file.slice(0, -3) : []));
  const More = pages.filter((name) => !Object.values(SECTIONS).flat().includes(name));
  const item = (name: string) => ({
    text: /^# (.*)/m.exec(read(`${name}.md`))?.[1]?.replaceAll("`", ""),
    link: `/${name}`,
  });
  return Object.entries({ ...SECTIONS, More })
    .map(([text, names]) => ({
      text,
      items: names.filter((name) => pages.includes(name) || name.includes("/")).map(item),
    }))
    .filter(({ items }) => items.length > 0);
}

/** An entry of TypeDoc's navigation. */
interface Entry {
  title: string;
  path?: string;
  children?: Entry[];
}

function referenceItem({ title, path, children }: Entry): DefaultTheme.SidebarItem {
  const collapsed = children && !["carom", "Classes"].includes(title);
  return { text: title, link: path && `/reference/${path}`, items: children?.map(referenceItem), collapsed };
}

/** The site around the manual, which VitePress must not take for pages of its own. */
const outside = (text: string, path: string) => ({ text, link: `/../${path}`, target: "_self", noIcon: true });

/** The manual's own pages come before the reference in a search. It runs in the browser, so it must stand alone. */
const boostDocument = (id: string) => (id.includes("reference/") ? 0.3 : 1);

export default defineConfig({
  title: "Carom",
  description: "A 2D physics engine for games where things bounce, break and collide by the pixel",
  // Relative URLs, so that the site works from any folder of any host.
  base: "./",
  srcDir: "pages",
  outDir: "../../dist/site/manual",
  cacheDir: "../node_modules/.vitepress",
  appearance: "force-dark",
  markdown: { html: false, attrs: false, theme: "one-dark-pro" },
  // Inline, since a relative address would break as the reader moves to a page at another depth.
  head: [["link", { rel: "icon", href: `data:image/svg+xml,${encodeURIComponent(read("public/icon.svg"))}` }]],
  vite: { logLevel: "error" },
  themeConfig: {
    logo: "/icon.svg",
    search: { provider: "local", options: { detailedView: true, miniSearch: { searchOptions: { boostDocument } } } },
    nav: [
      { text: "Manual", link: "/", activeMatch: "^/(?!reference/)" },
      { text: "TypeScript", link: "/reference/", activeMatch: "^/reference/" },
      outside("Playground", ""),
      outside("Snooker", "snooker/"),
    ],
    sidebar: {
      "/": manualSidebar(),
      "/reference/": (JSON.parse(read("reference/navigation.json")) as Entry[]).map(referenceItem),
    },
    outline: [2, 3],
  },
});
