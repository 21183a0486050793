import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { World } from "carom";
import { isLevel, loadLevel } from "carom/levels";
import { root } from "./common.ts";

const level = (name) => join(root, "scenes/levels", name);

test("each kind of level opens from the disk", async () => {
  const hills = World.fromScene(await loadLevel(level("hills.tmx")));
  expect(hills.find("Ground")?.pixelAt([16, 16])?.solid).toBe(true);
  const keep = await loadLevel(pathToFileURL(level("keep.ldtk")), { solid: "Walls=stone", levels: ["Hall"] });
  expect(keep.bodies?.map((body) => body.name)).toEqual(["Hall/Walls"]);
  const bowl = World.fromScene(await loadLevel(level("bowl.svg"), { pixelsPerMeter: 20 }));
  expect([bowl.settings.pixelsPerMeter, bowl.find("ball")?.type]).toEqual([20, "dynamic"]);
});

test("a map's other files are fetched from beside it, once each", async () => {
  const map = readFileSync(level("hills.tmx"), "utf8").replace("hills.tsx", "../sets/hills #1.tsx");
  const files = { "/maps/a.tmx?v=2": map, "/sets/hills%20%231.tsx": readFileSync(level("hills.tsx")) };
  const asked: unknown[] = [];
  const server = createServer(({ url = "" }, response) => {
    asked.push(url);
    response.writeHead(url in files ? 200 : 404).end(files[url]);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const site = `http://127.0.0.1:${(server.address() as { port: number }).port}`;
  try {
    expect(await loadLevel(`${site}/maps/a.tmx?v=2`)).toEqual(await loadLevel(level("hills.tmx")));
    expect(asked).toEqual(Object.keys(files));
    await expect(loadLevel(`${site}/b.tmx`)).rejects.toMatchObject({ code: "read", message: /b\.tmx.*404/ });
  } finally {
    server.close();
  }
});

test("files can come from anywhere, and what is wrong is named", async () => {
  const files = { "maps/a.tmx": readFileSync(level("hills.tmx"), "utf8") };
  const read = (path) => files[path];
  await expect(loadLevel("maps/a.tmx", { read })).rejects.toThrow("maps/hills.tsx: there is no such file");
  files["maps/hills.tsx"] = readFileSync(level("hills.tsx"));
  await expect(loadLevel("maps/a.tmx", { read, solid: "Walls" })).rejects.toThrow(/no layer `Walls`.*`Ground`/);
  await expect(loadLevel("maps/a.tmx", { read, sollid: "Ground" } as object)).rejects.toThrow("sollid");
  await expect(loadLevel(3 as never)).rejects.toMatchObject({ code: "invalid" });
  expect([await isLevel("a.json", '{"tilewidth": 8}'), await isLevel("a.json", "{}")]).toEqual([true, false]);
});
