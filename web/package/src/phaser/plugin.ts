import Phaser from "phaser";
import {
  type Body,
  type BodyEvents,
  type BodyKey,
  CaromError,
  type Cut,
  type DebugLayers,
  type Impact,
  type Point,
  type Settings,
  type Shape,
  type ShapeTouch,
  World,
} from "../index.ts";
import { Cast } from "./cast.ts";
import type { CaromObject } from "./controls.ts";
import { Factory } from "./factory.ts";
import type { Movable } from "./link.ts";
import { drawOverlay } from "./overlay.ts";
import type { Piece } from "./piece.ts";

/** The settings of a scene's world, whose unit is the pixel and whose y is down, and those of the plugin. */
export interface CaromConfig extends Omit<Settings, "yAxis"> {
  /** Whether to draw what the engine sees, or which layers of that. */
  debug?: boolean | DebugLayers;
  /** How fast its time runs. By default 1. */
  timeScale?: number;
}

/** The `physics` of a game or a scene. Phaser's own type cannot be given a `carom`. */
export interface PhysicsConfig extends Phaser.Types.Core.PhysicsConfig {
  carom?: CaromConfig;
}

/** One side of a collision: a game object, any of a list or a group, a body, or anything at all. */
export type Target = Movable | readonly Movable[] | Phaser.GameObjects.Group | Body | "any";

/** It gets the two game objects in the order of the targets, and what a listener to the first one's body would. */
type Listener<Type extends keyof BodyEvents> = (
  a: CaromObject<Movable>,
  b: CaromObject<Movable> | undefined,
  event: BodyEvents[Type],
) => void;

/** With it, the Earth's gravity is 981 px/s², which is about what Phaser's games are used to. */
const PIXELS_PER_METER = 100;

/** What lasts from the start of a scene to its shutdown. */
interface Run {
  world: World;
  cast: Cast;
  add: Factory;
  overlay?: Phaser.GameObjects.Graphics;
}

/** The physics of one scene: `this.carom`. Each start of the scene has a new world, which steps before `update`. */
export class CaromPhysics extends Phaser.Plugins.ScenePlugin {
  /** Whether to draw what the engine sees, or which layers of that. */
  debug: boolean | DebugLayers = false;
  readonly #scene: Phaser.Scene;
  #run: Run | undefined;
  #timeScale = 1;
  #isPaused = false;
  /** During a frame's steps, and in steps: how long the frame is, and how far into it the last step ended. */
  #frame: { length: number; done: number } | undefined;

  constructor(scene: Phaser.Scene, manager: Phaser.Plugins.PluginManager, key: string) {
    super(scene, manager, key);
    this.#scene = scene;
    const { START, UPDATE, SHUTDOWN, DESTROY, POST_UPDATE } = Phaser.Scenes.Events;
    scene.sys.events
      .on(START, () => this.#start())
      .on(UPDATE, (_: number, delta: number) => this.#update(delta))
      .on(POST_UPDATE, () => this.#drawOverlay())
      .on(SHUTDOWN, () => this.#stop())
      .once(DESTROY, () => this.#stop());
  }

  /** The world, which has all of Carom's calls. */
  get world(): World {
    return this.#running.world;
  }

  /** Makes game objects that have bodies. */
  get add(): Factory {
    return this.#running.add;
  }

  /** How fast its time runs: 0.5 is slow motion. */
  get timeScale(): number {
    return this.#timeScale;
  }

  set timeScale(scale: number) {
    if (!(Number.isFinite(scale) && scale >= 0)) throw new CaromError("invalid", "timeScale: must be 0 or more");
    this.#timeScale = scale;
  }

  get isPaused(): boolean {
    return this.#isPaused;
  }

  /** Stops its time, while the scene runs on. Objects still follow their bodies, so `world.step()` shows one step. */
  pause(): this {
    this.#isPaused = true;
    return this;
  }

  resume(): this {
    this.#isPaused = false;
    return this;
  }

  /** The game object of a body, such as an event or a query names. */
  objectOf(body: Body): CaromObject<Movable> | undefined {
    return this.#running.cast.objectOf(body);
  }

  /**
   * Calls `listener` when a game object of `a` begins to touch, hits or ceases to touch anything of `b`, until the scene
   * stops. Returns a function that stops it sooner.
   */
  on<Type extends "begin" | "hit" | "end">(type: Type, a: Target, b: Target, listener: Listener<Type>): () => void {
    if (typeof listener !== "function" || !["begin", "hit", "end"].includes(type) || ![a, b].every(isTarget)) {
      throw new CaromError("invalid", "on: it takes `begin`, `hit` or `end`, two targets and a listener");
    }
    const { world, cast } = this.#running;
    return world.on(type, (event) => {
      const fits = (own: Body, other: Body) => cast.objectOf(own) && has(a, own, cast) && has(b, other, cast);
      const seen = fits(event.a, event.b) ? event : fits(event.b, event.a) && reversed(event);
      if (!seen) return;
      const { a: own, b: other, shapeA, shapeB, ...rest } = seen as ShapeTouch;
      const told = {
        ...rest,
        other,
        ...(type === "hit" && { shape: shapeA, otherShape: shapeB }),
      } as unknown as BodyEvents[Type];
      listener(cast.objectOf(own) as CaromObject<Movable>, cast.objectOf(other), told);
    });
  }

  /** Cuts along a path, and returns the pieces. A game object that is cut emits `cut` with them, and is destroyed. */
  slice(path: readonly Point[], options?: Parameters<World["slice"]>[1]): CaromObject<Piece>[] {
    return this.#cut((world) => world.slice(path, options));
  }

  /** Removes all that a shape covers, and returns what is left of the game objects that it touched. */
  carve(shape: Shape, options?: Parameters<World["carve"]>[1]): CaromObject<Piece>[] {
    return this.#cut((world) => world.carve(shape, options));
  }

  /** Breaks a game object into about this many pieces, and returns them. */
  fracture(
    object: CaromObject<Movable> | BodyKey,
    pieces: number,
    options?: Parameters<World["fracture"]>[2],
  ): CaromObject<Piece>[] {
    const body = object instanceof Phaser.GameObjects.GameObject ? object.carom : object;
    return this.#cut((world) => [world.fracture(body, pieces, options) ?? []].flat());
  }

  get #running(): Run {
    if (this.#run) return this.#run;
    throw new CaromError("disposed", "the scene is not running, so it has no world");
  }

  #start(): void {
    const { game, settings } = this.#scene.sys;
    const config = { ...(game.config.physics as PhysicsConfig).carom, ...(settings.physics as PhysicsConfig).carom };
    const { debug = false, timeScale = 1, ...rest } = config;
    [this.debug, this.timeScale, this.#isPaused] = [debug, timeScale, false];
    this.#stop();
    const world = new World({ pixelsPerMeter: PIXELS_PER_METER, yAxis: "down", ...rest });
    const cast = new Cast(this.#scene, world);
    world.on("beforeStep", () => cast.steer(this.#frame ? Math.min(1, ++this.#frame.done / this.#frame.length) : 1));
    this.#run = { world, cast, add: new Factory(this.#scene, world, cast) };
  }

  #stop(): void {
    const run = this.#run;
    this.#run = undefined;
    run?.cast.clear();
    // A listener may stop the scene in the middle of a frame, which then disposes of the world at its end.
    if (!this.#frame) run?.world.dispose();
  }

  /** `delta` is in ms. */
  #update(delta: number): void {
    if (!this.#run) return;
    const { world, cast } = this.#run;
    const seconds = (this.#timeScale * delta) / 1000;
    cast.push();
    try {
      this.#frame = { length: seconds * world.settings.hz, done: -world.alpha };
      if (!this.#isPaused) world.advance(seconds);
    } finally {
      this.#frame = undefined;
      if ((this.#run as Run | undefined)?.world === world) cast.pull();
      else world.dispose();
    }
  }

  #drawOverlay(): void {
    const { debug } = this;
    const run = this.#run;
    if (!run || !(debug || run.overlay)) return;
    run.overlay ??= this.#scene.sys.add.graphics().setDepth(Number.MAX_VALUE);
    drawOverlay(run.overlay, debug ? run.world.debugShapes(debug === true ? {} : debug) : []);
  }

  #cut(cut: (world: World) => Cut[]): CaromObject<Piece>[] {
    const { world, cast } = this.#running;
    cast.push();
    return cut(world).flatMap((made) => cast.showNow(made));
  }
}

function isTarget(target: unknown): boolean {
  return target === "any" || (typeof target === "object" && target !== null);
}

function has(target: Target, body: Body, cast: Cast): boolean {
  if (target === "any" || target === body) return true;
  const object = cast.objectOf(body);
  if (!object) return false;
  if (target instanceof Phaser.GameObjects.Group) return target.contains(object);
  return Array.isArray(target) ? target.includes(object) : target === object;
}

/** An event as the other body sees it. */
function reversed(event: Pick<ShapeTouch, "a" | "b"> & Partial<ShapeTouch & Impact>): typeof event {
  const { a, b, shapeA, shapeB, normal } = event;
  return { ...event, a: b, b: a, ...(normal && { shapeA: shapeB, shapeB: shapeA, normal: [-normal[0], -normal[1]] }) };
}
