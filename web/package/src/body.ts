import { BodyEdit, BodyFact } from "../wasm/carom_wasm.js";
import { bits, finite, flag, options, point, rayNumbers, real, whole } from "./check.ts";
import type { Core } from "./core.ts";
import { Emitter } from "./emitter.ts";
import type { BodyEvents } from "./events.ts";
import { CREDIT } from "./gallery.ts";
import { encodeData } from "./json.ts";
import { refuseStrayEdits } from "./strict.ts";
import { Tape } from "./tape.ts";
import type { BodyType, Box, Point, Polygon, Ray, RayHit, Shape, ShapeOptions, Vec2 } from "./types.ts";

/** Triangles that cover a body, in the body's frame. */
export interface Mesh {
  /** The x and y of each corner. */
  vertices: Float32Array;
  /** Each corner's place in a texture, from 0 to 1. It stays with the corner's piece when the body is cut. */
  uvs: Float32Array;
  /** Three corners for each triangle. */
  indices: Uint32Array;
  /** For each of the body's shapes, its run of `indices`. */
  shapes: { start: number; end: number }[];
}

/** A pixel of a sprite, or a cell of a tile map. */
export interface Pixel {
  /** The index of the shape in its body. */
  shape: number;
  x: number;
  /** The row, from the top. */
  y: number;
  solid: boolean;
}

/** A shape of one body that touches a shape of another. */
export interface Contact<User = unknown> {
  other: Body<User>;
  shape: number;
  otherShape: number;
  /** Where, which way and how hard the other body pushes this one. A sensor has none. */
  press: { point: Vec2; normal: Vec2; force: number } | undefined;
}

const TYPES: readonly BodyType[] = ["dynamic", "fixed", "kinematic"];
const EVENTS = ["begin", "hit", "end", "cut"] as const;
const ZERO: Vec2 = [0, 0];

let revisions = 0;

/**
 * A body of a world. There is one such object for each body, so it can be compared and used as a key.
 *
 * Once the body is removed, all but `name`, `userData`, `index`, `revision` and `removed` throw.
 */
export class Body<User = unknown> extends Emitter<BodyEvents<User>> {
  readonly #core: Core<User>;
  readonly #index: number;
  readonly #generation: number;
  readonly #name: string | undefined;
  #userData: User | undefined;
  #revision = ++revisions;

  static {
    refuseStrayEdits(this, "a body has no such property. Materials are its shapes', and your own go in `userData`");
  }

  /** @internal */
  constructor(core: Core<User>, index: number, generation: number) {
    super();
    [this.#core, this.#index, this.#generation] = [core, index, generation];
    this.#name = core.engine.name(index, generation);
  }

  /** @internal */
  get core(): Core<User> {
    return this.#core;
  }

  /** @internal */
  protected get eventTypes(): typeof EVENTS {
    return EVENTS;
  }

  /** @internal */
  protected heed(type: string): void {
    this.core.heard.add(type);
  }

  /** A small number that no other living body has. Its pose is at `3 * index` in `world.poses`. */
  get index(): number {
    return this.#index;
  }

  /** Tells it from those that had its index before. */
  get generation(): number {
    return this.#generation;
  }

  /** The name that it was given, if any. */
  get name(): string | undefined {
    return this.#name;
  }

  /** Any value of your own, by reference. Pieces inherit it. Unlike {@link data}, it is in no checkpoint or save. */
  get userData(): User | undefined {
    return this.#userData;
  }

  set userData(userData: User | undefined) {
    this.#userData = userData;
  }

  /** Whether it has been removed, cut away entirely, or undone by restoring a checkpoint. */
  get removed(): boolean {
    return this.core.bodies.slots[this.index] !== this;
  }

  /** A number that changes when its shapes or its data do: a renderer's cue to make its mesh again. */
  get revision(): number {
    return this.#revision;
  }

  /** @internal */
  revise(revision = ++revisions): void {
    this.#revision = revision;
  }

  /** Where its origin is, as simulated. Setting a pose moves it at once, whatever is in the way. */
  get x(): number {
    return this.#pose(0);
  }

  set x(x: number) {
    this.at = [finite("x", x), this.y];
  }

  get y(): number {
    return this.#pose(1);
  }

  set y(y: number) {
    this.at = [this.x, finite("y", y)];
  }

  /** `[x, y]`. */
  get at(): Vec2 {
    return [this.x, this.y];
  }

  set at(at: Point) {
    this.#edit(BodyEdit.At, point("at", at));
    this.core.moved(this);
  }

  /** In radians from +x toward +y, from -π to π. */
  get angle(): number {
    return this.#pose(2);
  }

  set angle(angle: number) {
    this.#edit(BodyEdit.Angle, [real("angle", angle), 0]);
    this.core.moved(this);
  }

  /** The velocity of its centre of mass. */
  get velocity(): Vec2 {
    return this.#read(BodyFact.Motion).point();
  }

  set velocity(velocity: Point) {
    this.#edit(BodyEdit.Velocity, point("velocity", velocity));
  }

  /** In radians a second. */
  get spin(): number {
    return this.#read(BodyFact.Motion).skip(2).number();
  }

  set spin(spin: number) {
    this.#edit(BodyEdit.Spin, [real("spin", spin), 0]);
  }

  /** What moves it. */
  get type(): BodyType {
    return this.#read(BodyFact.Type).choice(TYPES);
  }

  /** Where its centre of mass is. */
  get center(): Vec2 {
    return this.#read(BodyFact.Center).point();
  }

  /** In kg, or zero unless it is dynamic. */
  get mass(): number {
    return this.#read(BodyFact.Mass).number();
  }

  /** About its centre of mass, or zero unless it is dynamic. */
  get inertia(): number {
    return this.#read(BodyFact.Inertia).number();
  }

  /** The sum of the areas of its shapes. */
  get area(): number {
    return this.#read(BodyFact.Area).number();
  }

  /** Whether it is at rest, and not simulated until something disturbs it. */
  get asleep(): boolean {
    return this.#read(BodyFact.Asleep).flag();
  }

  /** The tightest box around its shapes. */
  get bounds(): Box {
    return this.#read(BodyFact.Bounds).box();
  }

  /** If it has been cut or is a piece: the name of its first ancestor. */
  get origin(): string | undefined {
    return this.core.engine.origin(this.#slot, this.generation);
  }

  /** A copy of its shapes, as they were given or as cuts have left them. */
  get shapes(): Shape[] {
    return JSON.parse(this.core.engine.shapes(this.#slot, this.generation)) as Shape[];
  }

  /** A copy of any JSON of your own, which pieces, checkpoints and saves keep. To change it, assign to it. */
  get data(): unknown {
    return JSON.parse(this.core.engine.data(this.#slot, this.generation)) as unknown;
  }

  set data(data: unknown) {
    this.core.engine.set_data(this.#slot, this.generation, encodeData(data));
    this.revise();
  }

  /** Takes it out of the world, with its joints. */
  remove(): void {
    this.core.engine.remove(this.#slot, this.generation);
    this.core.bodies.retire(this);
    this.core.joints.doubt();
    this.core.tidy(CREDIT.removal);
  }

  /** Wakes it, with everything that it touches or is joined to. */
  wake(): void {
    this.#edit(BodyEdit.Wake, ZERO);
  }

  /** Sets its velocity and spin so that the next step brings it to a pose: the way to steer a kinematic body. */
  moveTo(at: Point, angle = this.angle): void {
    this.#edit(BodyEdit.MoveTo, point("at", at), [real("angle", angle), 0]);
  }

  /** Pushes it throughout the next step, at a point of the world or else at its centre of mass. */
  applyForce(force: Point, at?: Point): void {
    if (at === undefined) this.#edit(BodyEdit.Force, point("force", force));
    else this.#edit(BodyEdit.ForceAt, point("force", force), point("at", at));
  }

  /** Twists it throughout the next step. */
  applyTorque(torque: number): void {
    this.#edit(BodyEdit.Torque, [real("torque", torque), 0]);
  }

  /** Changes its momentum at once, at a point of the world or else at its centre of mass. */
  applyImpulse(impulse: Point, at?: Point): void {
    if (at === undefined) this.#edit(BodyEdit.Impulse, point("impulse", impulse));
    else this.#edit(BodyEdit.ImpulseAt, point("impulse", impulse), point("at", at));
  }

  /** Changes its angular momentum at once. */
  applyAngularImpulse(impulse: number): void {
    this.#edit(BodyEdit.AngularImpulse, [real("impulse", impulse), 0]);
  }

  /** Sets how strongly gravity pulls it. */
  setGravityScale(scale: number): void {
    this.#edit(BodyEdit.GravityScale, [real("scale", scale), 0]);
  }

  /** Sets the rates at which its velocity and its spin decay, in 1/s. */
  setDamping(linear: number, angular: number): void {
    this.#edit(BodyEdit.Damping, [real("linear", linear), real("angular", angular)]);
  }

  /** Sets the speed at which the surface of all its shapes runs, clockwise on screen. */
  setConveyor(speed: number): void {
    this.#edit(BodyEdit.Conveyor, [real("speed", speed), 0]);
  }

  /** Gives all its shapes this filter. What is left out takes its default. */
  setFilter(filter: Pick<ShapeOptions, "layers" | "collidesWith" | "group">): void {
    const { layers = 1, collidesWith = -1, group = 0 } = options(filter, ["layers", "collidesWith", "group"], "filter");
    const masks = [bits("layers", layers), bits("collidesWith", collidesWith)] as const;
    this.core.engine.set_filter(this.#slot, this.generation, ...masks, whole("group", group, 2 ** 31 - 1, -(2 ** 31)));
  }

  /** Makes a cell of its tile map solid or empty. `y` counts from the top. */
  setTile(x: number, y: number, solid: boolean): void {
    this.core.engine.set_tile(this.#slot, this.generation, whole("x", x), whole("y", y), flag("solid", solid));
    this.core.moved(this);
    this.revise();
  }

  /** The velocity of the point of it that is at `at` in the world. */
  velocityAt(at: Point): Vec2 {
    return new Tape(this.core.engine.velocity_at(this.#slot, this.generation, ...point("at", at))).point();
  }

  /** What it touches, as of the last step. */
  contacts(): Contact<User>[] {
    return this.#read(BodyFact.Contacts).list((tape) => ({
      other: this.core.bodies.read(tape),
      shape: tape.number(),
      otherShape: tape.number(),
      press: tape.maybe(() => ({ point: tape.point(), normal: tape.point(), force: tape.number() })),
    }));
  }

  /** The area that its shapes fill together, in its own frame. */
  outline(): Required<Polygon>[] {
    return this.#read(BodyFact.Outline).region();
  }

  /** Triangles that cover it, in its own frame, with texture coordinates. */
  mesh(): Mesh {
    const tape = new Tape(this.core.engine.mesh(this.#slot, this.generation));
    return {
      vertices: Float32Array.from(tape.run(2)),
      uvs: Float32Array.from(tape.run(2)),
      indices: Uint32Array.from(tape.run(1)),
      shapes: tape.list(() => ({ start: tape.number(), end: tape.number() })),
    };
  }

  /** The pixel or tile under a point of the world, solid or not. */
  pixelAt(at: Point): Pixel | undefined {
    const tape = new Tape(this.core.engine.pixel_at(this.#slot, this.generation, ...point("at", at)));
    return tape.maybe(() => ({ shape: tape.number(), x: tape.number(), y: tape.number(), solid: tape.flag() }));
  }

  /** Whether one of its solid pixels shares area with one of another body's. */
  pixelsOverlap(other: Body<User>): boolean {
    return this.core.engine.pixels_overlap(this.#slot, this.generation, this.core.own(other).index, other.generation);
  }

  /** Whether one of its solid pixels shares area with a circle in the world. */
  pixelsOverlapCircle(center: Point, radius: number): boolean {
    const circle = [...point("center", center), finite("radius", radius)] as const;
    return this.core.engine.pixels_overlap_circle(this.#slot, this.generation, ...circle);
  }

  /** Where a ray in the world first meets one of its solid pixels. */
  castRayAtPixels(ray: Ray): RayHit | undefined {
    const numbers = Float32Array.from(rayNumbers(ray));
    return new Tape(this.core.engine.cast_ray_at_pixels(this.#slot, this.generation, numbers)).maybe((tape) =>
      tape.rayHit(),
    );
  }

  /** Its index, if it is living. */
  get #slot(): number {
    return this.core.own(this).index;
  }

  #pose(field: number): number {
    return this.core.poses.numbers[3 * this.#slot + field] ?? NaN;
  }

  #read(fact: BodyFact): Tape {
    return new Tape(this.core.engine.read(this.#slot, this.generation, fact));
  }

  #edit(edit: BodyEdit, vector: Vec2, at = ZERO): void {
    this.core.engine.edit(this.#slot, this.generation, edit, vector[0], vector[1], at[0], at[1]);
    this.core.pushed(this.index, this.generation);
  }
}
