import { expect, test } from "../fixtures.ts";
import { open, playShort, status } from "./table.ts";

async function expectTheComputerToAnswer(page) {
  await playShort(page);
  await status(page).toContainText(/Computer (passed|had|chose)/);
}

test("the computer plays with no network, even where nothing can be kept", async ({ page, context }) => {
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await open(page);
  // The browser asks for the tab's icon again when it likes.
  await context.route("**", (route) => (route.request().url().endsWith(".svg") ? route.fulfill() : route.abort()));
  await expectTheComputerToAnswer(page);
});

test("after one visit the page starts and plays offline, and has what installing needs", async ({ page, context }) => {
  await open(page);
  await expect(page.locator("#offline")).toContainText("plays offline");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const session = await context.newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

  await session.send("Network.clearBrowserCache");
  await context.setOffline(true);
  await context.route("**", (route) => route.abort());
  await page.reload();
  await expect(page.locator("#play")).toHaveCSS("font-weight", "700");
  await expectTheComputerToAnswer(page);
});
