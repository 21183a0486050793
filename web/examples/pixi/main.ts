/** Carom moves Pixi.js sprites. A body that is cut becomes a mesh, on which the picture stays where it was. */

import { type Body, rect, sprite, type Vec2, World } from "carom";
import { Application, type Container, MeshSimple, Sprite, Texture } from "pixi.js";
import { melon } from "../../playground/art.ts";

const SCALE = 0.6;

async function main(): Promise<void> {
  const app = new Application();
  await app.init({ width: 800, height: 500, background: "#171e21", antialias: true });
  document.body.append(app.canvas);
  const texture = Texture.from(melon().canvas);

  const world = new World({ pixelsPerMeter: 100, yAxis: "down" });
  world.add({ type: "fixed", at: [400, 520], shapes: [rect(8000, 40)] });

  const views = new Map<Body, Container>();
  const show = (body: Body, view: Container) => {
    views.get(body)?.destroy();
    views.set(body, app.stage.addChild(view));
    const counter = document.querySelector("output");
    if (counter) counter.value = `${views.size} pieces`;
  };

  for (const x of [200, 400, 600]) {
    const body = world.add({ at: [x, 200], shapes: [sprite(melon(), { pixelSize: SCALE, rollingResistance: 0.1 })] });
    show(body, new Sprite({ texture, anchor: 0.5, scale: SCALE }));
  }

  world.on("cut", ({ body, pieces }) => {
    for (const piece of pieces.filter(({ removed }) => !removed)) {
      const { vertices, uvs, indices } = piece.mesh();
      show(piece, new MeshSimple({ texture, vertices, uvs, indices }));
    }
    if (body.removed) {
      views.get(body)?.destroy();
      views.delete(body);
    }
  });

  const blade = world.blade({ push: 60 });
  const at = (event: PointerEvent): Vec2 => [event.offsetX, event.offsetY];
  app.canvas.onpointermove = (event) => (event.buttons ? blade.moveTo(at(event)) : blade.lift());
  app.canvas.onpointerup = () => blade.lift();

  app.ticker.add(() => {
    world.advanceTo(performance.now());
    const poses = world.drawnPoses;
    for (const [{ index }, view] of views) {
      view.position.set(poses[3 * index], poses[3 * index + 1]);
      view.rotation = poses[3 * index + 2] ?? 0;
    }
  });
}

void main();
