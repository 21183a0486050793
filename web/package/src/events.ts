/** What a step tells the game. */

import type { Body } from "./body.ts";
import type { PreSolve } from "./hook.ts";
import type { Joint } from "./joint.ts";
import type { LiveShape } from "./shape.ts";
import type { PixelRect, Vec2 } from "./types.ts";

/** Two bodies that began or ceased to touch. Sensors count, and a bounce does both in one step. */
export interface Touch<User = unknown> {
  a: Body<User>;
  b: Body<User>;
}

/** Two shapes that began or ceased to touch, and their bodies. */
export interface ShapeTouch<User = unknown> extends Touch<User> {
  shapeA: LiveShape<User>;
  shapeB: LiveShape<User>;
}

/** What a shape has met. */
export interface Other<User = unknown> {
  other: Body<User>;
  otherShape: LiveShape<User>;
}

/** A contact that closed faster than the world's `hitSpeed`. */
export interface Impact {
  point: Vec2;
  /** A unit vector from `a` toward `b`, or from the body that is listened to toward the other. */
  normal: Vec2;
  /** How fast they were closing along the normal. */
  speed: number;
  /** The momentum that passed along the normal: a good measure for the volume of a sound. */
  impulse: number;
}

/** What a cut did to one body. */
export interface Cut<User = unknown> {
  /** The body that was cut. It has been removed if nothing is left of it. */
  body: Body<User>;
  /** What is left. The first is the largest, and is `body` itself. */
  pieces: Body<User>[];
  /** For a slice, each stretch of the path inside the body, as its points of entry and exit. */
  crossings: [Vec2, Vec2][];
  /** The area that a wide blade or a carve took away. */
  removedArea: number;
  /** The mass of the slivers that were too thin to keep. */
  droppedMass: number;
  /** The joints that were removed because their anchors were cut away. */
  brokenJoints: Joint<User>[];
  /** For each sprite that lost pixels, the index of its shape and the rectangle around them. */
  pixels: { shape: number; rect: PixelRect }[];
}

/** A joint that passed on more than it could bear, and has been removed. */
export interface JointBreak<User = unknown> extends Touch<User> {
  joint: Joint<User>;
  point: Vec2;
  force: Vec2;
  torque: number;
}

/** A kinematic body that passed into a dynamic one, since that had no room left to give way. */
export interface Crush<User = unknown> {
  body: Body<User>;
  by: Body<User>;
}

/** A step that is about to be taken, or has been. */
export interface Step {
  /** How many steps are done. */
  step: number;
  /** Whether it is being replayed, without events. */
  silent: boolean;
}

/** The events of a world, in the order in which a step delivers them. */
export interface WorldEvents<User = unknown> {
  /** The place for input and forces. It is called for silent steps too. */
  beforeStep: Step;
  /** For each contact of a shape whose `preSolve` is true: see {@link ShapeEvents.preSolve}. */
  preSolve: PreSolve<User>;
  wake: { body: Body<User> };
  begin: Touch<User>;
  shapeBegin: ShapeTouch<User>;
  hit: ShapeTouch<User> & Impact;
  shapeEnd: ShapeTouch<User>;
  /** If the touch ended because a body was removed, that body is stale. */
  end: Touch<User>;
  jointBreak: JointBreak<User>;
  crush: Crush<User>;
  /** A cut that was made since the step before, or by the script. */
  cut: Cut<User>;
  sleep: { body: Body<User> };
  /** It is called for silent steps too. */
  afterStep: Step;
}

/** The events of one body. */
export interface BodyEvents<User = unknown> {
  begin: { other: Body<User> };
  hit: { shape: LiveShape<User> } & Other<User> & Impact;
  end: { other: Body<User> };
  /** It is being crushed. */
  crush: Crush<User>;
  cut: Cut<User>;
  sleep: { body: Body<User> };
  wake: { body: Body<User> };
}

/** The events of one shape, for each shape that it meets. */
export interface ShapeEvents<User = unknown> {
  begin: Other<User>;
  hit: Other<User> & Impact;
  end: Other<User>;
  /** Lets a contact be cancelled or changed. It is called within the step, silent ones too, and cannot reach the world. */
  preSolve: PreSolve<User>;
}
