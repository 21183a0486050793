import { ShapeFact, type ShapeFields } from "../wasm/carom_wasm.js";
import { type Body, type Contact, readContacts } from "./body.ts";
import { record, whole } from "./check.ts";
import { Emitter } from "./emitter.ts";
import { stale } from "./error.ts";
import type { ShapeEvents } from "./events.ts";
import { Mask } from "./mask.ts";
import type { Handle } from "./roster.ts";
import { refuseStrayEdits } from "./strict.ts";
import { Tape } from "./tape.ts";
import type { Box, FormField, PixelRect, ShapeChanges, ShapeValues } from "./types.ts";

/** The fields of a shape's geometry, which may be long, and are fetched only when one of them is read. */
const FORM = {
  type: undefined,
  size: undefined,
  from: undefined,
  to: undefined,
  points: undefined,
  holes: undefined,
  loop: undefined,
  chunks: undefined,
  image: undefined,
  frame: undefined,
  threshold: undefined,
  pixelSize: undefined,
  mirrored: undefined,
  rows: undefined,
  cellSize: undefined,
  legend: undefined,
  radius: undefined,
} satisfies Record<FormField | "type", undefined>;

/** The other fields, with what each is when a description leaves it out. */
const DEFAULTS = {
  at: [0, 0],
  angle: 0,
  density: 1,
  friction: 0.6,
  restitution: 0,
  frictionMix: undefined,
  restitutionMix: undefined,
  rollingResistance: 0,
  conveyor: 0,
  sensor: false,
  oneWay: false,
  preSolve: false,
  field: undefined,
  layers: 1,
  collidesWith: 0xffffffff,
  group: 0,
  name: undefined,
  data: undefined,
  userData: undefined,
} satisfies Record<Exclude<keyof ShapeFields, keyof typeof FORM>, unknown>;

const EVENTS = ["begin", "hit", "end", "preSolve"] as const;

/** Some of a shape's fields, as they were at one revision of its body. */
interface Reading {
  revision: number;
  fields: Partial<Record<string, unknown>>;
}

/** A shape of a body: the fields of its description, each of which can be assigned to, and its calls. */
export type LiveShape<User = unknown> = ShapeHandle<User> & ShapeValues;

/**
 * The calls of a {@link LiveShape}. There is one such object for each shape, so it can be compared and used as a key.
 *
 * After `remove`, its own or its body's, its fields can still be read, and all else throws.
 */
export class ShapeHandle<User = unknown> extends Emitter<ShapeEvents<User>> {
  readonly #body: Body<User>;
  readonly #handle: Handle;
  #form: Reading | undefined;
  #rest: Reading | undefined;

  /** They are each shape's own, so that it can be spread and cloned as a description can. */
  static readonly #FIELDS = Object.fromEntries(
    Object.keys({ ...FORM, ...DEFAULTS }).map((name) => [name, this.#field(name)]),
  );

  static #field(name: string): PropertyDescriptor & ThisType<ShapeHandle> {
    const [isForm, usual] = [name in FORM, (DEFAULTS as Reading["fields"])[name]];
    return {
      enumerable: true,
      get() {
        const value = this.#fields(isForm)[name] ?? usual;
        if (typeof value !== "object") return value;
        // Points and `data` are copies, as a body's are. The rest is frozen.
        if (name === "data") return JSON.parse(JSON.stringify(value)) as unknown;
        return Array.isArray(value) && value.length === 2 && typeof value[0] === "number" ? value.slice() : value;
      },
      set(value: unknown) {
        this.set({ [name]: value });
      },
    };
  }

  static {
    refuseStrayEdits(this, "a shape has no such property");
  }

  /** @internal */
  constructor(body: Body<User>, handle: Handle) {
    super();
    [this.#body, this.#handle] = [body, handle];
    Object.defineProperties(this, ShapeHandle.#FIELDS);
  }

  /** @internal */
  protected get eventTypes(): typeof EVENTS {
    return EVENTS;
  }

  /** @internal */
  protected heed(type: string): void {
    if (type === "preSolve") this.set({ preSolve: true });
    this.#body.core.heard.add(type === "begin" || type === "end" ? "shapeBegin" : type);
  }

  /** The body that it is part of. */
  get body(): Body<User> {
    return this.#body;
  }

  /** Whether it or its body has been removed, cut away entirely, or undone by restoring a checkpoint. */
  get removed(): boolean {
    const body = this.#body;
    if (body.removed || body.shapeList.peek(this.#handle) !== (this as unknown)) return true;
    return !body.core.engine.has_shape(this.#handle.index, this.#handle.generation);
  }

  /** Its place in `body.shapes`, by which queries name it. It changes when an earlier shape is removed. */
  get index(): number {
    return this.#read(ShapeFact.Index).number();
  }

  /** The area that it fills. */
  get area(): number {
    return this.#read(ShapeFact.Area).number();
  }

  /** The tightest box around it in the world. */
  get bounds(): Box {
    return this.#read(ShapeFact.Bounds).box();
  }

  /** Changes any of its fields at once. `undefined` gives one its default, and another `type` replaces its form. */
  set(changes: ShapeChanges): void {
    const { core } = this.#body;
    const fields = Object.entries(record("changes", changes)).map(([name, value]) => [name, value ?? null]);
    core.engine.set_shape(...this.living, core.encode("changes", Object.fromEntries(fields) as object));
    this.#body.reshaped();
  }

  /** Takes it off its body. */
  remove(): void {
    const living = this.living;
    this.remember();
    this.#body.core.engine.remove_shape(...living);
    this.#body.shapeList.retire(this.#handle);
    this.#body.reshaped();
  }

  /** What it touches, or overlaps if one is a sensor, as of the last step. */
  contacts(): Contact<User>[] {
    return readContacts(this.#body.core, this.#read(ShapeFact.Contacts));
  }

  /**
   * A copy of the solid pixels of a sprite or a tile map, as cuts have left them, and the rectangle of its image that
   * the copy covers. Give the `rect` of a cut's `pixels` to copy no more than changed.
   */
  mask(rect?: PixelRect): { mask: Mask; rect: PixelRect } | undefined {
    const own = this.#read(ShapeFact.PixelRect).maybe((tape) => tape.rect());
    if (!own) return undefined;
    const { x, y, width, height } = rect === undefined ? own : record("rect", rect);
    const sides = [whole("x", x), whole("y", y), whole("width", width), whole("height", height)] as const;
    const mask = Mask.around(this.#body.core.engine.shape_mask(...this.living, ...sides));
    return { mask, rect: { x, y, width, height } };
  }

  /** @internal Reads all its fields, while there is still time. */
  remember(): void {
    this.#fields(true);
    this.#fields(false);
  }

  /** @internal Its handle, unless it has been removed. */
  get living(): [number, number] {
    if (this.removed) throw stale("shape");
    return [this.#handle.index, this.#handle.generation];
  }

  #read(fact: ShapeFact): Tape {
    return new Tape(this.#body.core.engine.shape_fact(...this.living, fact));
  }

  #fields(isForm: boolean): Reading["fields"] {
    const {
      revision,
      core: { engine },
    } = this.#body;
    const known = isForm ? this.#form : this.#rest;
    if (known && (known.revision === revision || this.removed)) return known.fields;
    const text = engine.shape_fields(...this.living, isForm);
    const reading = { revision, fields: frozen(JSON.parse(text) as Reading["fields"]) };
    return (isForm ? (this.#form = reading) : (this.#rest = reading)).fields;
  }
}

function frozen<T>(value: T): T {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}
