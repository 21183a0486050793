/** A Phaser game on Carom: fruit falls into a funnel, and only what has been sliced small gets through. */

import { rect } from "carom";
import "carom/phaser";
import type { PhysicsConfig } from "carom/phaser";
import Phaser from "phaser";
import { doughnut, melon, orange } from "../../playground/art.ts";
import { HEIGHT, MAP, paintTiles, TILE, WIDTH } from "./level.ts";

const FRUIT = { melon, orange, doughnut };
/** px: the side of a fruit's texture. */
const SIDE = 112;
/** s: a round, and the wait for the next fruit. */
const [ROUND, INTERVAL] = [45, 2.5];
/** px² of fruit that make a millilitre. */
const YIELD = 50;
/** How fast time runs during a swipe. */
const SLOW_MOTION = 0.3;

class Juicer extends Phaser.Scene {
  #juice = 0;

  preload(): void {
    if (this.textures.exists("tiles")) return;
    paintTiles(this);
    this.load.tilemapTiledJSON("map", MAP);
    for (const [name, paint] of Object.entries(FRUIT)) {
      const texture = this.textures.createCanvas(name, SIDE, SIDE);
      texture?.context.drawImage(paint().canvas, 0, 0, SIDE, SIDE);
      texture?.refresh();
    }
  }

  create(): void {
    this.#juice = 0;
    this.#buildJuicer();
    this.#keepTime();
    this.#listenToSwipes();
    this.input.keyboard
      ?.on("keydown-P", () => (this.carom.isPaused ? this.carom.resume() : this.carom.pause()))
      .on("keydown-D", () => (this.carom.debug = !this.carom.debug))
      .on("keydown-R", () => this.scene.restart());
  }

  #buildJuicer(): void {
    const map = this.make.tilemap({ key: "map" });
    const layer = map.createLayer("juicer", map.addTilesetImage("tiles") ?? []);
    this.carom.add.tilemapLayer(layer.setCollisionByExclusion([-1]));

    const vat = this.add.rectangle(WIDTH / 2, HEIGHT - TILE / 2, 7 * TILE, TILE, 0xf99b55);
    this.carom.add.existing(vat, {
      type: "fixed",
      sensor: true,
      shape: rect(7 * TILE, TILE / 2, { at: [0, TILE / 4] }),
    });
    this.carom.on("begin", "any", vat, (piece) => {
      this.#juice += piece.carom.area / YIELD;
      piece.destroy();
    });
  }

  /** Everything goes by the world's steps, so that pause and slow motion hold for it too. */
  #keepTime(): void {
    const { world } = this.carom;
    const { hz } = world.settings;
    const style = { fontFamily: "system-ui, sans-serif", fontSize: 26, color: "#f1ede4", align: "center" };
    const score = this.add
      .text(WIDTH / 2, 16, "", style)
      .setOrigin(0.5, 0)
      .setDepth(1);
    world.on("beforeStep", ({ step }) => {
      if (step % (INTERVAL * hz) === 0) this.#dropFruit();
      const [left, juice] = [Math.ceil(ROUND - step / hz), `${Math.round(this.#juice)} ml`];
      score.setText(left > 0 ? `${juice}  ·  ${left} s` : `You made ${juice} of juice\nTap to play again`);
      if (left > 0 || this.carom.isPaused) return;
      this.carom.pause();
      this.input.once("pointerdown", () => this.scene.restart());
    });
  }

  #dropFruit(): void {
    const { RND } = Phaser.Math;
    const [x, name] = [RND.between(4 * TILE, WIDTH - 4 * TILE), RND.pick(Object.keys(FRUIT))];
    this.carom.add
      .image(x, -SIDE, name, null, { shape: "pixels", restitution: 0.3, friction: 0.2 })
      .setAngularVelocity(RND.realInRange(-4, 4));
  }

  #listenToSwipes(): void {
    const blade = this.carom.world.blade({ push: 50 });
    const trail = this.add.particles(0, 0, "__WHITE", { lifespan: 250, scale: { start: 2, end: 0 }, emitting: false });
    const lift = () => {
      this.carom.timeScale = 1;
      blade.lift();
    };
    this.input
      .on("pointerdown", (pointer: Phaser.Input.Pointer) => {
        this.carom.timeScale = SLOW_MOTION;
        blade.moveTo(pointer);
      })
      .on("pointermove", (pointer: Phaser.Input.Pointer) => {
        if (!pointer.isDown || this.carom.isPaused) return;
        blade.moveTo(pointer);
        trail.setDepth(1).emitParticleAt(pointer.x, pointer.y);
      })
      .on("pointerup", lift)
      .on("pointerupoutside", lift);
  }
}

const physics: PhysicsConfig = { default: "carom", carom: { gravity: { x: 0, y: 700 } } };
const scale = {
  parent: "game",
  width: WIDTH,
  height: HEIGHT,
  mode: Phaser.Scale.FIT,
  autoCenter: Phaser.Scale.CENTER_BOTH,
};

// It is on the window for the console's sake.
Object.assign(window, { game: new Phaser.Game({ backgroundColor: "#171e21", physics, scale, scene: Juicer }) });
