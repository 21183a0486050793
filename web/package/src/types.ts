/**
 * Descriptions of worlds, bodies, shapes and joints: the objects of a scene file.
 *
 * Their fields are generated from the Rust types. Rust reads a shape or a joint as one flat object, so all that is said
 * here is which fields go with which `type`.
 */

import type * as rust from "../wasm/carom_wasm.js";
import type { Body } from "./body.ts";
import type { Texture } from "./texture.ts";

export type { BodyType, Mix, Motor, Spring, Vec2, YAxis } from "../wasm/carom_wasm.js";

/** A point or a vector as it may be given: `[x, y]`, or anything with an `x` and a `y`. */
export type Point = rust.Vec2 | { readonly x: number; readonly y: number };

/** An axis-aligned box. */
export interface Box<P extends Point = rust.Vec2> {
  min: P;
  max: P;
}

/** The points `origin + t * direction`, for `t` from 0 to `limit`. */
export interface Ray {
  origin: Point;
  direction: Point;
  /** By default there is none. */
  limit?: number;
}

/** Where a ray or a moving shape first meets something. */
export interface RayHit {
  /** How far it went, in lengths of the ray's direction or of the shape's shift. */
  t: number;
  point: rust.Vec2;
  /** The unit vector out of the surface, or zero if it started inside. */
  normal: rust.Vec2;
}

/** One connected area: an outline, and the outlines of its holes. A `polygon` shape is one. */
export interface Polygon<P extends Point = rust.Vec2> {
  points: readonly P[];
  holes?: readonly (readonly P[])[];
}

/** A filled area: one polygon or many. Outlines may wind either way, and cross themselves. */
export type Region = Polygon<Point> | readonly Polygon<Point>[];

/** Whole pixels, counted from the top left of an image. */
export interface PixelRect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Accepts lists that are read-only, as well as those that are not, and points in either form. */
type Lenient<T> = T extends [number, number]
  ? Readonly<T>
  : T extends rust.Vec2
    ? Point
    : T extends (infer Item)[]
      ? number extends T["length"]
        ? readonly Lenient<Item>[]
        : Readonly<T>
      : T;
type Fields<T> = { [Key in keyof T]: Lenient<T[Key]> };
type With<T, Changes> = Fields<Omit<T, keyof Changes>> & Changes;

/** The object of one `type`, from the flat object of all. */
type Variant<
  Flat extends { type: string },
  Type extends Flat["type"],
  Need extends keyof Flat,
  May extends keyof Flat,
> = {
  type: Type;
} & Required<Pick<Flat, Need>> &
  Pick<Flat, May>;

type FlatField = Fields<rust.FieldFields>;

/** What a sensor does to the dynamic bodies in it. */
export type Field =
  | Variant<FlatField, "liquid", never, "density" | "drag" | "flow">
  | Variant<FlatField, "attraction", "strength", never>
  | Variant<FlatField, "acceleration", "vector", never>;

type FlatShape = With<rust.ShapeFields, { image?: string | Texture; field?: Field }>;
/** The fields of a shape that give its geometry. */
export type FormField = "radius" | "size" | "from" | "to" | "points" | "holes" | "loop" | "chunks" | PixelField;
type PixelField = "image" | "frame" | "threshold" | "pixelSize" | "mirrored" | "rows" | "cellSize" | "legend";

/** What any shape may have: a place in its body, a material and a filter. */
export type ShapeOptions = Omit<FlatShape, "type" | FormField>;

type Form<Type extends rust.ShapeType, Need extends FormField, May extends FormField = never> = ShapeOptions &
  Variant<FlatShape, Type, Need, May>;

interface Shapes {
  circle: Form<"circle", "radius">;
  rect: Form<"rect", "size", "radius">;
  capsule: Form<"capsule", "from" | "to" | "radius">;
  segment: Form<"segment", "from" | "to">;
  chain: Form<"chain", "points", "loop">;
  polygon: Form<"polygon", "points", "holes" | "radius">;
  region: Form<"region", "chunks">;
  sprite: Form<"sprite", never, Exclude<PixelField, "cellSize" | "legend">>;
  tiles: Form<"tiles", "rows", "cellSize" | "mirrored"> & { legend?: Readonly<Record<string, readonly Shape[]>> };
}

/** A piece of a body. `Shape<"circle">` is one kind. A kind that Rust has and `Shapes` lacks does not compile. */
export type Shape<Type extends rust.ShapeType = rust.ShapeType> = Shapes[Type];

/** Any fields of a shape, to change. */
export type ShapeChanges = Partial<FlatShape>;

/** Points as they come back: always pairs. */
type Returned<T> = T extends rust.Vec2
  ? T
  : T extends Point
    ? never
    : T extends readonly (infer Item)[]
      ? number extends T["length"]
        ? readonly Returned<Item>[]
        : T
      : T;
type Always =
  | "at"
  | "angle"
  | "density"
  | "friction"
  | "restitution"
  | "rollingResistance"
  | "conveyor"
  | "sensor"
  | "oneWay"
  | "preSolve"
  | "layers"
  | "collidesWith"
  | "group";
type Values<T> = T extends Shape ? { [Key in keyof T]: Returned<T[Key]> } : never;

/** The fields of a body's shape, as they are read. Those of its material have their defaults filled in. */
export type ShapeValues = Values<Shape> & Required<Pick<rust.ShapeFields, Always>>;

/** Gravity, step rate and units. */
export type Settings = Fields<rust.Settings>;

/** A push on all that is around a point. */
export type Explosion = Fields<rust.Explosion>;

/** A body to add to a world. */
export type BodyDef = With<rust.Body, { shapes?: readonly Shape[] }>;

/** A body, or its name. */
export type BodyKey<User = unknown> = Body<User> | string;

type FlatJoint<Key> = With<rust.JointFields, { a?: Key; b?: Key; body?: Key }>;
type JointField = keyof rust.JointFields;
type Held = "at" | "anchorB" | "localB" | "breakForce" | "breakTorque";
type Tie<Key, Type extends rust.JointType, Need extends JointField, May extends JointField> = Variant<
  FlatJoint<Key>,
  Type,
  "a" | "b" | Need,
  Held | "anchorA" | "localA" | "collide" | May
>;
type Driven = "limits" | "motor" | "spring";

interface Joints<Key> {
  hinge: Tie<Key, "hinge", never, Driven | "referenceAngle">;
  weld: Tie<Key, "weld", never, "spring" | "referenceAngle">;
  slider: Tie<Key, "slider", "axis", Driven | "referenceAngle">;
  wheel: Tie<Key, "wheel", never, Driven | "axis">;
  distance: Tie<Key, "distance", never, Driven | "length">;
  rope: Tie<Key, "rope", never, "length" | "motor">;
  spring: Tie<Key, "spring", never, "length" | "limits" | "spring">;
  gear: Tie<Key, "gear", never, "ratio">;
  pulley: Tie<Key, "pulley", "overA" | "overB", "ratio" | "length">;
  servo: Tie<
    Key,
    "servo",
    never,
    "target" | "velocity" | "spin" | "maxForce" | "maxTorque" | "spring" | "referenceAngle"
  >;
  rack: Tie<Key, "rack", "axis" | "radius", never>;
  drag: Variant<FlatJoint<Key>, "drag", "body", Held | "target" | "maxForce" | "spring">;
}

/** How a joint ties its bodies. */
export type JointType = rust.JointType;

/** A joint to add to a world. In a scene its bodies can only be names. */
export type JointDef<Key = BodyKey> = Joints<Key>[JointType];

/** A cut along a path. It acts on dynamic bodies unless told otherwise. */
export type Slice<Key = BodyKey> = With<rust.Slice, { body?: Key }>;

/** The removal of all that a shape covers. It acts on every type of body unless told otherwise. */
export type Carve<Key = BodyKey> = With<rust.Carve, { shape: Shape; body?: Key }>;

/** The breaking of a body into pieces. */
export type Fracture<Key = BodyKey> = With<rust.Fracture, { body: Key }>;

/** One change that a scene makes to itself, once `step` steps are done. */
export type ScriptEntry = With<
  rust.EntryFields,
  {
    add?: BodyDef;
    explode?: Explosion;
    addJoint?: JointDef<string>;
    addShape?: With<rust.AddShape, { shape: Shape }>;
    setShape?: With<rust.SetShape, { to: ShapeChanges }>;
    set?: Fields<rust.SetBody>;
    slice?: Slice<string>;
    carve?: Carve<string>;
    fill?: With<rust.Fill, { shape: Shape }>;
    fracture?: Fracture<string>;
  }
>;

/** A whole world as data: what a scene file holds. */
export type Scene = With<
  rust.Scene,
  {
    world?: Settings;
    bodies?: readonly BodyDef[];
    joints?: readonly JointDef<string>[];
    script?: readonly ScriptEntry[];
  }
>;
