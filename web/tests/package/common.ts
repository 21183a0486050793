import { join } from "node:path";

export const root = join(import.meta.dirname, "../../..");

/** Opens an empty page from which a folder's files can be fetched, with no server and no bundler. */
export async function serve(page, folder) {
  await page.context().route("http://localhost/**", (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname === "/") return route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' });
    return route.fulfill({ path: join(folder, pathname) });
  });
  await page.goto("http://localhost/");
}
