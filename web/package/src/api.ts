/** All that both entries export. */

export { Body, type Contact, type Mesh, type Pixel } from "./body.ts";
export { Character, type CharacterOptions, type Surface } from "./character.ts";
export { Checkpoint } from "./checkpoint.ts";
export { Blade } from "./cuts.ts";
export type { DebugLayers, DebugShape } from "./debug.ts";
export { type Context, fitView, type Matrix } from "./draw.ts";
export { CaromError, type ErrorCode } from "./error.ts";
export type {
  BodyEvents,
  Crush,
  Cut,
  Impact,
  JointBreak,
  Other,
  ShapeEvents,
  ShapeTouch,
  Step,
  Touch,
  WorldEvents,
} from "./events.ts";
export * as geometry from "./geometry.ts";
export { PreSolve } from "./hook.ts";
export { Joint } from "./joint.ts";
export { Mask, type MaskOptions, type Placement } from "./mask.ts";
export type { CastHit, Closest, Overlap, QueryOptions } from "./queries.ts";
export type { LiveSettings } from "./settings.ts";
export type { LiveShape, ShapeHandle } from "./shape.ts";
export * from "./shapes.ts";
export { type Frame, type ImageSource, type Pixels, Texture } from "./texture.ts";
export type * from "./types.ts";
export { type DrawOptions, type OpenOptions, World } from "./world.ts";
