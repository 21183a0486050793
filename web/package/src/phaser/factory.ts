import Phaser from "phaser";
import { type Body, CaromError, type World } from "../index.ts";
import type { Cast } from "./cast.ts";
import type { CaromObject } from "./controls.ts";
import { type BodyOptions, type Material, shapesFor, splitMaterial } from "./fit.ts";
import type { Movable } from "./link.ts";
import { type Layer, layerShape } from "./tiles.ts";

type TextureKey = string | Phaser.Textures.Texture;
type FrameKey = string | number | null;

/** Makes game objects that have bodies: `this.carom.add`. */
export class Factory {
  readonly #scene: Phaser.Scene;
  readonly #world: World;
  readonly #cast: Cast;

  /** @internal */
  constructor(scene: Phaser.Scene, world: World, cast: Cast) {
    [this.#scene, this.#world, this.#cast] = [scene, world, cast];
  }

  /** Adds an image that has a body. */
  image(
    x: number,
    y: number,
    texture: TextureKey,
    frame?: FrameKey,
    options?: BodyOptions,
  ): CaromObject<Phaser.GameObjects.Image> {
    return this.#adopt(this.#scene.sys.add.image(x, y, texture, frame ?? undefined), options);
  }

  /** Adds a sprite that has a body. The body keeps its shape while the sprite is animated. */
  sprite(
    x: number,
    y: number,
    texture: TextureKey,
    frame?: FrameKey,
    options?: BodyOptions,
  ): CaromObject<Phaser.GameObjects.Sprite> {
    return this.#adopt(this.#scene.sys.add.sprite(x, y, texture, frame ?? undefined), options);
  }

  /** Gives any game object a body, in place of the one that it had. */
  existing<T extends Movable>(object: T, options: BodyOptions = {}): CaromObject<T> {
    checkMovable(object);
    const [material, { shape, directControl = false, ...rest }] = splitMaterial(options);
    const shapes = shapesFor(object, shape).map((one) => ({ ...material, ...one }));
    const type = directControl ? "kinematic" : rest.type;
    const body = this.#world.add({ ...rest, type, at: [object.x, object.y], angle: object.rotation, shapes });
    return this.#cast.link(object, body, directControl);
  }

  /** Makes one fixed body of the tiles of a layer that collide. After changing tiles, call it again. */
  tilemapLayer<T extends Layer>(layer: T, material: Material = {}): CaromObject<T> {
    if (!(layer instanceof Phaser.Tilemaps.TilemapLayerBase))
      throw new CaromError("invalid", "layer: must be a tile layer");
    const shape = layerShape(layer);
    if (!shape && !("carom" in layer)) {
      throw new CaromError("invalid", "layer: no tile of it collides. Call one of its `setCollision` methods first");
    }
    return this.existing(layer, { type: "fixed", ...material, shape: shape ?? [] });
  }

  /** Adds four walls around a rectangle, which is by default the size of the game. */
  bounds(area?: { x: number; y: number; width: number; height: number }, material?: Material): Body {
    const { scale } = this.#scene.sys;
    const { x, y, width, height } = area ?? { x: 0, y: 0, width: scale.width, height: scale.height };
    const points = [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ] as const;
    return this.#world.add({ type: "fixed", at: [x, y], shapes: [{ ...material, type: "chain", points, loop: true }] });
  }

  /** An object whose body is refused is not left in the scene. */
  #adopt<T extends Movable>(object: T, options: BodyOptions | undefined): CaromObject<T> {
    try {
      return this.existing(object, options);
    } catch (error) {
      object.destroy();
      throw error;
    }
  }
}

function checkMovable(object: Movable): void {
  if (!(object instanceof Phaser.GameObjects.GameObject && "hasTransformComponent" in object) || object.isDestroyed) {
    throw new CaromError("invalid", "object: must be a game object that has a position, and has not been destroyed");
  }
  if (object.parentContainer as Phaser.GameObjects.Container | null) {
    throw new CaromError("invalid", "object: it is in a container, so give the container the body");
  }
}
