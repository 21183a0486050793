import { expect, test } from "./fixtures.ts";

test("the site loads, with its style, from a subfolder", async ({ page }) => {
  await page.goto("./");
  await expect(page).toHaveTitle(/Carom/);
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
