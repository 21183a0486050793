import { computer, Match } from "../../examples/hockey/match.ts";
import { HALF_WIDTH, Table } from "../../examples/hockey/table.ts";
import { expect, test } from "../fixtures.ts";

test("two peers whose lag keeps changing end with the bits of a game that had none", () => {
  const [match, truth] = [new Match(), new Table()];
  let [wrongGuesses, widest] = [0, 0];
  for (let step = 0; step < 3600; step++) {
    const [[x, y], right] = match.peers.map(computer);
    const left = [x, y + 120 * Math.sin(step / 17)];
    match.tick(left, right, (step >> 5) % 13);
    truth.step((side) => (side < 0 ? left : right), false);
    widest = Math.max(widest, Math.abs(truth.puck.y));
    if (match.peers[0].table.world.hash() !== truth.world.hash()) wrongGuesses++;
  }
  expect(widest).toBeLessThan(HALF_WIDTH);
  expect(wrongGuesses).toBeGreaterThan(1000);
  expect(truth.score[0] + truth.score[1]).toBeGreaterThan(0);
  match.deliver(0);
  for (const peer of match.peers) {
    peer.rollBack();
    expect([peer.table.world.hash(), peer.table.score]).toEqual([truth.world.hash(), truth.score]);
  }
});

test("the computer scores against a player who leaves the goal open", async ({ page }) => {
  // With the clock stopped, the game is the same on every run.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto("examples/hockey/");
  await page.locator("canvas").hover({ position: { x: 300, y: 20 } });
  await page.clock.runFor(3000);
  await expect(page.locator("#score")).toHaveText("0 – 1");
});
