/** Carom moves Pixi.js sprites. A body that is cut is drawn by its outline, filled with the same picture. */

import { type Body, rect, sprite, World } from "carom";
import { Application, type Container, Graphics, Matrix, Sprite, Texture } from "pixi.js";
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

  // A piece keeps its parent's frame, so one placement of the picture serves them all.
  const matrix = new Matrix().translate(-texture.width / 2, -texture.height / 2).scale(SCALE, SCALE);
  world.on("cut", ({ body, pieces }) => {
    for (const piece of pieces.filter(({ removed }) => !removed)) {
      const view = new Graphics();
      for (const { points, holes } of piece.outline()) {
        view.poly(points.flat()).fill({ texture, matrix, textureSpace: "global" });
        for (const hole of holes) view.poly(hole.flat()).cut();
      }
      show(piece, view);
    }
    if (body.removed) {
      views.get(body)?.destroy();
      views.delete(body);
    }
  });

  const blade = world.blade({ push: 60 });
  const { canvas } = app;
  const swipe = ({ offsetX, offsetY }: PointerEvent) => {
    const scale = canvas.width / canvas.clientWidth;
    blade.moveTo([scale * offsetX, scale * offsetY]);
  };
  // A pointer that is captured is still heard from past the canvas's edge.
  canvas.onpointerdown = (event) => {
    if (!event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    swipe(event);
  };
  canvas.onpointermove = (event) => {
    if (event.isPrimary && canvas.hasPointerCapture(event.pointerId)) swipe(event);
  };
  canvas.onlostpointercapture = (event) => {
    if (event.isPrimary) blade.lift();
  };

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
