import { BodyEdit, BodyFact } from "../wasm/carom_wasm.js";
import { bits, finite, mustBe, options, point, rayNumbers, real, text, whole } from "./check.ts";
import type { Core } from "./core.ts";
import { CREDIT } from "./gallery.ts";
import type { Joint } from "./joint.ts";
import { encodeData } from "./json.ts";
import { Rigid } from "./rigid.ts";
import type { Handle } from "./roster.ts";
import type { LiveShape } from "./shape.ts";
import { type Added, ShapeList } from "./shape-list.ts";
import { refuseStrayEdits } from "./strict.ts";
import { Tape } from "./tape.ts";
import type { BodyDef, Box, Point, Polygon, Ray, RayHit, Shape, ShapeOptions, Vec2 } from "./types.ts";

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

const EVENTS = ["wake", "begin", "hit", "end", "crush", "cut", "sleep"] as const;

let revisions = 0;

/**
 * A body of a world. There is one such object for each body, so it can be compared and used as a key.
 *
 * Once the body is removed, all but `name`, `userData`, `index`, `revision` and `removed` throw.
 */
export class Body<User = unknown> extends Rigid<User> {
  readonly #name: string | undefined;
  #userData: User | undefined;
  #revision = ++revisions;
  #shapeList: ShapeList<User> | undefined;

  static {
    refuseStrayEdits(this, "a body has no such property. Materials are its shapes', and your own go in `userData`");
  }

  /** @internal */
  constructor(core: Core<User>, index: number, generation: number) {
    super(core, index, generation);
    this.#name = core.engine.name(index, generation);
    this.#userData = (core.engine.user_data(index, generation) || undefined) as User | undefined;
  }

  /** @internal */
  protected get eventTypes(): typeof EVENTS {
    return EVENTS;
  }

  /** @internal */
  protected heed(type: string): void {
    this.core.heard.add(type);
  }

  /** The name that it was given, if any. */
  get name(): string | undefined {
    return this.#name;
  }

  /**
   * Any value of your own, by reference. Pieces inherit it. Unlike {@link data}, it is in no checkpoint or save. A body of
   * a scene or a save starts with the number that it has there.
   */
  get userData(): User | undefined {
    return this.#userData;
  }

  set userData(userData: User | undefined) {
    this.#userData = userData;
  }

  /** A number that changes when its shapes or its data do: a renderer's cue to make its mesh again. */
  get revision(): number {
    return this.#revision;
  }

  /** @internal */
  revise(): void {
    this.#revision = ++revisions;
  }

  /** @internal Notes a change of its shapes, which may have moved its centre of mass. */
  reshaped(): void {
    this.revise();
    this.core.moved(this);
  }

  /** @internal */
  get shapeList(): ShapeList<User> {
    return (this.#shapeList ??= new ShapeList(this));
  }

  /** @internal */
  peekShape(handle: Handle): LiveShape<User> | undefined {
    return this.#shapeList?.peek(handle);
  }

  /** @internal What a checkpoint needs to know of its shapes. */
  get addedShapes(): Added<User> | undefined {
    return this.#shapeList?.snapshot();
  }

  /** @internal Goes back to a checkpoint. Listeners outlast that, so a shape that has gained one must still be asked. */
  rewind(revision: number | undefined, added: Added<User> | undefined): void {
    this.#shapeList?.restore(added);
    if (revision === undefined || revision === this.#revision) return;
    this.#revision = revision;
    for (const shape of this.#shapeList?.known ?? []) {
      if (shape.listeners("preSolve").length > 0 && !shape.removed && !shape.preSolve) shape.preSolve = true;
    }
  }

  /** The sum of the areas of its shapes. */
  get area(): number {
    return this.read(BodyFact.Area).number();
  }

  /** The tightest box around its shapes. */
  get bounds(): Box {
    return this.read(BodyFact.Bounds).box();
  }

  /** If it has been cut or is a piece: the name of its first ancestor. */
  get origin(): string | undefined {
    return this.core.engine.origin(this.slot, this.generation);
  }

  /** Its shapes, as they were given or as edits and cuts have left them. Each is always the same object. */
  get shapes(): readonly LiveShape<User>[] {
    return this.core.own(this).shapeList.all(() => this.read(BodyFact.Shapes).list((tape) => tape.handle()));
  }

  /** Its joints. */
  get joints(): Joint<User>[] {
    return this.read(BodyFact.Joints).list((tape) => this.core.joints.read(tape));
  }

  /** A copy of any JSON of your own, which pieces, checkpoints and saves keep. To change it, assign to it. */
  get data(): unknown {
    return JSON.parse(this.core.engine.data(this.slot, this.generation)) as unknown;
  }

  set data(data: unknown) {
    this.core.engine.set_data(this.slot, this.generation, encodeData(data));
    this.revise();
  }

  /** Adds a shape after its others. */
  addShape(shape: Shape): LiveShape<User> {
    const { core } = this;
    const added = this.shapeList.admit(
      new Tape(core.engine.add_shape(this.slot, this.generation, core.encode("shape", shape))).handle(),
    );
    this.reshaped();
    return added;
  }

  /** Its first shape with this name. */
  findShape(name: string): LiveShape<User> | undefined {
    const found = new Tape(this.core.engine.find_shape(this.slot, this.generation, text("name", name)));
    return found.maybe((tape) => this.shapeList.get(tape.handle()));
  }

  /** Stretches it about its origin, along its own axes. A negative factor mirrors it, to face the other way. */
  scale(x: number, y = x): void {
    this.edit(BodyEdit.Scale, [real("x", x), real("y", y)]);
    this.reshaped();
  }

  /** A description of it as it is now, from which to add a copy. That needs another name, if it has one. */
  describe(): BodyDef {
    return JSON.parse(this.core.engine.describe(this.slot, this.generation)) as BodyDef;
  }

  /** Takes it out of the world, with its joints. */
  remove(): void {
    for (const shape of this.#shapeList?.known ?? []) if (!shape.removed) shape.remember();
    this.core.engine.remove(this.slot, this.generation);
    this.core.bodies.retire(this);
    this.core.joints.doubt();
    this.core.tidy(CREDIT.removal);
  }

  /** Sets the speed at which the surface of all its shapes runs, clockwise on screen. */
  setConveyor(speed: number): void {
    this.edit(BodyEdit.Conveyor, [real("speed", speed), 0]);
    this.revise();
  }

  /** Gives all its shapes this filter. What is left out takes its default. */
  setFilter(filter: Pick<ShapeOptions, "layers" | "collidesWith" | "group">): void {
    const { layers = 1, collidesWith = -1, group = 0 } = options(filter, ["layers", "collidesWith", "group"], "filter");
    const masks = [bits("layers", layers), bits("collidesWith", collidesWith)] as const;
    this.core.engine.set_filter(this.slot, this.generation, ...masks, whole("group", group, 2 ** 31 - 1, -(2 ** 31)));
    this.revise();
  }

  /** The symbol in a cell of its tile map, unless that is empty. `y` counts from the top. */
  tile(x: number, y: number): string | undefined {
    return this.core.engine.tile(this.slot, this.generation, whole("x", x), whole("y", y));
  }

  /** Puts a tile of its map's legend in a cell, or makes the cell solid or empty. `y` counts from the top. */
  setTile(x: number, y: number, tile: string | boolean): void {
    const symbol = typeof tile === "boolean" ? (tile ? "#" : ".") : tile;
    if (!/^.$/su.test(text("tile", symbol))) throw mustBe("tile", "one character, true or false", tile);
    this.core.engine.put_tile(this.slot, this.generation, whole("x", x), whole("y", y), symbol);
    this.reshaped();
  }

  /** What it touches, as of the last step. */
  contacts(): Contact<User>[] {
    return readContacts(this.core, this.read(BodyFact.Contacts));
  }

  /** The area that its shapes fill together, in its own frame. */
  outline(): Required<Polygon>[] {
    return this.read(BodyFact.Outline).region();
  }

  /** Triangles that cover it, in its own frame, with texture coordinates. */
  mesh(): Mesh {
    const tape = new Tape(this.core.engine.mesh(this.slot, this.generation));
    return {
      vertices: Float32Array.from(tape.run(2)),
      uvs: Float32Array.from(tape.run(2)),
      indices: Uint32Array.from(tape.run(1)),
      shapes: tape.list(() => ({ start: tape.number(), end: tape.number() })),
    };
  }

  /** The pixel or tile under a point of the world, solid or not. */
  pixelAt(at: Point): Pixel | undefined {
    const tape = new Tape(this.core.engine.pixel_at(this.slot, this.generation, ...point("at", at)));
    return tape.maybe(() => ({ shape: tape.number(), x: tape.number(), y: tape.number(), solid: tape.flag() }));
  }

  /** Whether one of its solid pixels shares area with one of another body's. */
  pixelsOverlap(other: Body<User>): boolean {
    return this.core.engine.pixels_overlap(this.slot, this.generation, this.core.own(other).index, other.generation);
  }

  /** Whether one of its solid pixels shares area with a circle in the world. */
  pixelsOverlapCircle(center: Point, radius: number): boolean {
    const circle = [...point("center", center), finite("radius", radius)] as const;
    return this.core.engine.pixels_overlap_circle(this.slot, this.generation, ...circle);
  }

  /** Where a ray in the world first meets one of its solid pixels. */
  castRayAtPixels(ray: Ray): RayHit | undefined {
    const numbers = Float32Array.from(rayNumbers(ray));
    return new Tape(this.core.engine.cast_ray_at_pixels(this.slot, this.generation, numbers)).maybe((tape) =>
      tape.rayHit(),
    );
  }
}

/** @internal */
export function readContacts<User>(core: Core<User>, contacts: Tape): Contact<User>[] {
  return contacts.list((tape) => ({
    other: core.bodies.read(tape),
    shape: tape.number(),
    otherShape: tape.number(),
    press: tape.maybe(() => ({ point: tape.point(), normal: tape.point(), force: tape.number() })),
  }));
}
