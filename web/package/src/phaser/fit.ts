/** The shapes that fit a game object. */

import Phaser from "phaser";
import {
  type BodyDef,
  CaromError,
  circle,
  type Frame,
  Mask,
  polygon,
  rect,
  type Shape,
  type ShapeOptions,
  sprite,
  Texture,
  type Vec2,
} from "../index.ts";
import type { Movable } from "./link.ts";
import { type Picture, pictureOf } from "./picture.ts";

const MATERIAL = [
  "density",
  "friction",
  "restitution",
  "frictionMix",
  "restitutionMix",
  "rollingResistance",
  "conveyor",
  "sensor",
  "oneWay",
  "preSolve",
  "field",
  "layers",
  "collidesWith",
  "group",
] as const;

/** What all the shapes of a body are made of, and what they collide with. */
export type Material = Pick<ShapeOptions, (typeof MATERIAL)[number]>;

/** The body of a game object. Its place and its angle are the object's. */
export interface BodyOptions extends Omit<BodyDef, "at" | "angle" | "shapes" | "userData">, Material {
  /** Anything of your own, which the body and its pieces carry. */
  userData?: unknown;
  /**
   * `"rect"`, the default, is the object's size, and `"circle"` the largest that fits in it. `"pixels"` is the solid
   * pixels of its frame. Shapes of your own are in pixels of the scene, about the object's origin.
   */
  shape?: "rect" | "circle" | "pixels" | Shape | readonly Shape[];
  /** Makes it kinematic, and has it follow the object as a tween moves that, carrying what stands on it. */
  directControl?: boolean;
}

/** The pixels of each image, which are read once. */
const textures = new WeakMap<object, Texture>();

/** Parts the options that are for shapes from the others. */
export function splitMaterial<T extends Material>(options: T): [Material, Omit<T, keyof Material>] {
  if (Object.prototype.toString.call(options) !== "[object Object]") {
    throw new CaromError("invalid", "options: must be an object");
  }
  const isMaterial = ([key]: [string, unknown]) => (MATERIAL as readonly string[]).includes(key);
  const fields = Object.entries(options);
  const rest = Object.fromEntries(fields.filter((field) => !isMaterial(field))) as Omit<T, keyof Material>;
  return [Object.fromEntries(fields.filter(isMaterial)), rest];
}

export function shapesFor(object: Movable, shape: BodyOptions["shape"] = "rect"): readonly Shape[] {
  if (typeof shape === "object") return [shape].flat();
  if (shape === "pixels") return pixelShapes(object);
  const { at, width, height } = boxOf(object);
  if (shape === "rect") return [rect(width, height, { at })];
  if ((shape as string) === "circle") return [circle(Math.min(width, height) / 2, { at })];
  throw new CaromError("invalid", `shape: must be "rect", "circle", "pixels" or shapes, not "${shape}"`);
}

function boxOf(object: Movable): { at: Vec2; width: number; height: number } {
  const sized = object as Movable & Partial<Pick<Phaser.GameObjects.Image, "width" | "height" | "originX" | "originY">>;
  const { width = 0, height = 0, originX = 0.5, originY = 0.5, scaleX, scaleY } = sized;
  if (width <= 0 || height <= 0) throw new CaromError("invalid", `shape: this ${object.type} has no size, so give one`);
  const at = [(0.5 - originX) * width * scaleX, (0.5 - originY) * height * scaleY] as const;
  return { at, width: Math.abs(width * scaleX), height: Math.abs(height * scaleY) };
}

function pixelShapes(object: Movable): Shape[] {
  const picture = pictureOf(object);
  if (!picture)
    throw new CaromError(
      "invalid",
      `shape: "pixels" needs an Image or a Sprite, whose frame is not rotated in its atlas`,
    );
  const { frame, x, y, stepX, stepY } = picture;
  const place = ([u, v]: Vec2): Vec2 => [(x + stepX * u) * object.scaleX, (y + stepY * v) * object.scaleY];
  const cut: Frame = [frame.cutX, frame.cutY, frame.cutWidth, frame.cutHeight];
  const [across, down] = [stepX * object.scaleX, stepY * object.scaleY];
  if (Math.abs(across) === Math.abs(down)) {
    // Upside down is mirrored and turned half way round.
    const turn = { mirrored: across * down < 0, angle: down < 0 ? Math.PI : 0 };
    return [
      sprite(textureOf(picture), {
        frame: cut,
        pixelSize: Math.abs(across),
        at: place([cut[2] / 2, cut[3] / 2]),
        ...turn,
      }),
    ];
  }
  // Pixels are square, so a sprite that is stretched is given as its outline.
  const islands = new Mask(textureOf(picture), { frame: cut }).trace();
  return islands.map(({ points, holes }) =>
    polygon(points.map(place), { holes: holes.map((hole) => hole.map(place)) }),
  );
}

function textureOf({ frame: { source, texture, sourceIndex } }: Picture): Texture {
  const image: unknown = source.image;
  const isLasting = image instanceof HTMLImageElement || image instanceof ImageBitmap;
  if (source.isRenderTexture || !(isLasting || image instanceof HTMLCanvasElement)) {
    throw new CaromError(
      "image",
      `shape: the pixels of \`${texture.key}\` are on the graphics card, and cannot be read`,
    );
  }
  const pixels =
    textures.get(image) ?? Texture.from(image, sourceIndex ? `${texture.key}#${sourceIndex}` : texture.key);
  // A canvas may be painted again.
  if (isLasting) textures.set(image, pixels);
  return pixels;
}
