import { News, Report } from "../wasm/carom_wasm.js";
import type { Body } from "./body.ts";
import { Character, type CharacterOptions } from "./character.ts";
import { callback, finite, flag, mustBe, options, point, real, record, text, whole } from "./check.ts";
import { Checkpoint } from "./checkpoint.ts";
import { Core } from "./core.ts";
import { bequeath, Cutting, readCut } from "./cuts.ts";
import { type DebugLayers, type DebugShape, debugShapes, drawDebug } from "./debug.ts";
import { type Context, drawBodies, drawLinks, fitView } from "./draw.ts";
import { CaromError, invalid } from "./error.ts";
import type { Cut } from "./events.ts";
import { CREDIT } from "./gallery.ts";
import { Herald } from "./herald.ts";
import { Hook } from "./hook.ts";
import type { Joint } from "./joint.ts";
import { encode } from "./json.ts";
import type { Bytes } from "./platform.ts";
import { type LiveSettings, liveSettings } from "./settings.ts";
import { refuseStrayEdits } from "./strict.ts";
import { Tape } from "./tape.ts";
import { Texture } from "./texture.ts";
import type { BodyDef, BodyKey, Box, JointDef, Point, Scene, Settings, Vec2 } from "./types.ts";

/** How to draw a world. */
export interface DrawOptions<User = unknown> {
  /** The part of the world to fit on the canvas. Without it, the context's own transform is used. */
  view?: Box<Point>;
  /** Whether to clear the canvas first. By default it is cleared. */
  clear?: boolean;
  /** A body's colour in place of its `data.color`, or null to leave it out. */
  color?: (body: Body<User>) => string | null | undefined;
  /** Draws what the engine sees on top. */
  debug?: boolean | DebugLayers;
}

/** The images that a scene's sprites name, or that a save's are drawn with. */
export interface OpenOptions {
  images?: Iterable<Texture>;
}

const EVENTS = [
  "beforeStep",
  "preSolve",
  "wake",
  "begin",
  "shapeBegin",
  "hit",
  "shapeEnd",
  "end",
  "jointBreak",
  "crush",
  "cut",
  "sleep",
  "afterStep",
] as const;

/**
 * Bodies and joints, and the time that passes for them. A call that throws has changed nothing.
 *
 * `User` is the type of its bodies' `userData`.
 */
export class World<User = unknown> extends Cutting<User> {
  readonly #core = new Core<User>();
  readonly #herald: Herald<User> = new Herald(this, this.#core);
  readonly #hook = new Hook(this.#core, this.#herald);
  readonly #settings = liveSettings(this.#core);
  #isStepping = false;
  /** In ms: what `advanceTo` was last given. */
  #now: number | undefined;
  #firstView: Box | undefined;

  static {
    refuseStrayEdits(this, "a world has no such property. Its settings are in `settings`");
  }

  /** An empty world: by default in metres, with y up, the Earth's gravity and 60 steps a second. */
  constructor(settings?: Settings) {
    super();
    if (settings !== undefined) this.core.engine.set_up(this.core.encode("settings", settings));
  }

  /** The world that a scene describes, from its object or from the text of its file. */
  static fromScene<User = unknown>(scene: Scene | string, options?: OpenOptions): World<User> {
    return World.#open(options, (core) => {
      if (typeof scene === "string") core.engine.open_scene(scene.replace(/^\ufeff/, ""), true);
      else
        core.engine.open_scene(
          encode("scene", scene, (texture) => core.gallery.pin(texture)),
          false,
        );
    });
  }

  /** The world of a save, from this package, the crate or the command. It goes on bit for bit as the original does. */
  static load<User = unknown>(bytes: Uint8Array | ArrayBuffer, options?: OpenOptions): World<User> {
    const isBytes = /Uint8|ArrayBuffer/.test(Object.prototype.toString.call(bytes));
    if (!isBytes) throw mustBe("bytes", "a Uint8Array or an ArrayBuffer", bytes);
    return World.#open(options, (core) => core.engine.load(new Uint8Array(bytes)));
  }

  static #open<User>(how: OpenOptions | undefined, fill: (core: Core<User>) => void): World<User> {
    const { images = [] } = options(how, ["images"]);
    if (!(Symbol.iterator in Object(images)) || typeof images === "string")
      throw mustBe("images", "a list of textures", images);
    const world = new World<User>();
    try {
      for (const texture of images) {
        if (!(texture instanceof Texture)) throw mustBe("images", "textures", texture);
        world.core.gallery.pin(texture);
      }
      fill(world.core);
    } catch (error) {
      world.dispose();
      throw error;
    }
    world.#resync();
    return world;
  }

  /** @internal */
  get core(): Core<User> {
    return this.#core;
  }

  /** @internal */
  protected heed(type: string): void {
    this.core.heard.add(type);
  }

  /** @internal */
  protected get eventTypes(): typeof EVENTS {
    return EVENTS;
  }

  /** Every body, in the order they were added. The list is never altered, so bodies may be removed in a loop over it. */
  get bodies(): readonly Body<User>[] {
    return this.core.bodies.all;
  }

  /** Each body that moved in the last step, or was teleported since. The cost follows their number. */
  get moved(): Body<User>[] {
    return this.#listed(Report.Moved);
  }

  /** Every joint. */
  get joints(): readonly Joint<User>[] {
    return this.core.joints.all;
  }

  /** The x, y and angle of each body, from `3 * body.index`. Ask for it again after a step or a change. */
  get poses(): Readonly<Float32Array> {
    return this.core.poses.numbers;
  }

  /** As {@link poses}, but between the last two steps, where {@link advanceTo} left off: the ones to draw. */
  get drawnPoses(): Readonly<Float32Array> {
    return this.core.drawnPoses.numbers;
  }

  /** From 0 to 1: how much of a step {@link advance} has left over, and so how far through the last one to draw. */
  get alpha(): number {
    return this.core.engine.alpha();
  }

  /** The velocity and spin of each body, from `3 * body.index`. */
  get velocities(): Readonly<Float32Array> {
    return this.core.velocities.numbers;
  }

  /** How many steps have been taken. */
  get steps(): number {
    return this.core.engine.steps();
  }

  /** Its settings, which can be assigned to: `world.settings.hz = 120`. */
  get settings(): LiveSettings {
    return this.#settings;
  }

  /** In units/s². Setting it wakes every body. */
  get gravity(): Vec2 {
    return new Tape(this.core.engine.gravity()).point();
  }

  set gravity(gravity: Point) {
    this.core.engine.set_gravity(...point("gravity", gravity));
  }

  /** Adds a body, which is dynamic unless its `type` says otherwise. */
  add(def: Omit<BodyDef, "userData"> & { userData?: User }): Body<User> {
    const plain = "userData" in record("body", def) ? { ...def, userData: undefined } : def;
    const body = this.core.bodies.admit(new Tape(this.core.engine.add(this.core.encode("body", plain))));
    if (def.userData !== undefined) body.userData = def.userData;
    this.core.moved(body);
    return body;
  }

  /** Adds a joint. Its bodies may be given as themselves or by name. */
  addJoint(def: JointDef<BodyKey<User>>): Joint<User> {
    const { core } = this;
    record("joint", def);
    const [[a, handleA], [b, handleB]] =
      def.type === "drag" ? [core.key(def.body), core.key(def.body)] : [core.key(def.a), core.key(def.b)];
    const named = def.type === "drag" ? { ...def, body: b } : { ...def, a, b };
    return core.joints.admit(new Tape(core.engine.add_joint(core.encode("joint", named), handleA, handleB)));
  }

  /** The character that moves a kinematic body of one convex shape. The first call makes it. */
  character(body: Body<User>, options?: CharacterOptions): Character<User> {
    return new Character(this.core.own(body), options);
  }

  /** Lets two bodies pass through each other, or with `false` collide again. */
  ignore(a: Body<User>, b: Body<User>, isIgnored = true): void {
    this.core.engine.set_ignored(this.core.pair(a, b), flag("isIgnored", isIgnored));
  }

  /** Whether two bodies pass through each other, by {@link ignore}. */
  isIgnored(a: Body<User>, b: Body<User>): boolean {
    return this.core.engine.is_ignored(this.core.pair(a, b));
  }

  /** The body with this name. */
  find(name: string): Body<User> | undefined {
    return new Tape(this.core.engine.find(text("name", name))).maybe((tape) => this.core.bodies.read(tape));
  }

  /**
   * Takes one step, and tells the listeners. If one throws, the rest are told first.
   *
   * A `silent` step, for a replay, calls only the listeners of `beforeStep`, `preSolve` and `afterStep`.
   */
  step(how?: { silent?: boolean }): void {
    if (typeof how === "number") {
      throw invalid(
        "step",
        "it takes no time, since a step is 1 / `hz` long. To let time pass, call `advance(seconds)`",
      );
    }
    const { silent = false } = options(how, ["silent"]);
    this.#refuseInListener("step");
    this.#takeSteps(1, flag("silent", silent));
    this.#herald.rethrow();
  }

  /**
   * Lets real time pass, in whole steps, and returns how many were taken. A long gap is cut to an eighth of a second.
   * If a listener throws, all the steps are taken first.
   */
  advance(seconds: number): number {
    this.#refuseInListener("advance");
    const due = this.core.engine.advance(real("seconds", seconds));
    this.#takeSteps(due, false);
    this.core.alpha = this.core.engine.alpha();
    this.core.drawnPoses.expire();
    this.#herald.rethrow();
    return due;
  }

  /** As {@link advance}, up to a time in milliseconds such as `requestAnimationFrame` gives. */
  advanceTo(now: number): number {
    this.#refuseInListener("advanceTo");
    const passed = Math.max(0, finite("now", now) - (this.#now ?? now));
    this.#now = now;
    return this.advance(passed / 1000);
  }

  /** A number from 0 to 1, from a generator that checkpoints and saves keep the place of. */
  random(): number {
    return this.core.engine.random();
  }

  /** Starts {@link random} afresh. */
  seed(seed: number): void {
    this.core.engine.seed(BigInt(whole("seed", seed, Number.MAX_SAFE_INTEGER)));
  }

  /** Sixteen hex digits that cover all that is simulated. The crate and the command give the same. */
  hash(): string {
    return this.core.engine.hash().toString(16).padStart(16, "0");
  }

  /** How much it holds. `parts` are the convex parts of all shapes. */
  counts(): Record<"bodies" | "awakeBodies" | "parts" | "joints" | "contacts", number> {
    const [bodies = 0, awakeBodies = 0, parts = 0, joints = 0, contacts = 0] = this.core.engine.counts();
    return { bodies, awakeBodies, parts, joints, contacts };
  }

  /** Keeps this moment. Give it a checkpoint that is no longer needed, and it uses that one's memory. */
  checkpoint(reuse?: Checkpoint<User>): Checkpoint<User> {
    if (reuse === undefined) return new Checkpoint(this.core, this.#herald);
    checked(reuse).take(this.core, this.#herald);
    return reuse;
  }

  /** Goes back to a checkpoint. Bodies removed since come back, with their listeners, and those added since are stale. */
  restore(checkpoint: Checkpoint<User>): void {
    this.#refuseInListener("restore");
    checked(checkpoint).restore(this.core, this.#herald);
  }

  /** All that is simulated, as the bytes of a file that any later release opens. */
  save(): Bytes {
    return this.core.engine.save() as Bytes;
  }

  /** Draws the bodies at their {@link drawnPoses}, and the joints that have a length. */
  draw(context: Context, how?: DrawOptions<User>): void {
    if (typeof (context as Partial<Context> | undefined)?.getTransform !== "function") {
      throw mustBe("context", "the 2D context of a canvas", context);
    }
    const {
      view = this.#defaultView(context),
      clear = true,
      color,
      debug,
    } = options(how, ["view", "clear", "color", "debug"]);
    const transform = view ? new DOMMatrix(fitView(view, context.canvas, this.settings.yAxis)) : context.getTransform();
    context.save();
    try {
      context.resetTransform();
      if (flag("clear", clear)) context.clearRect(0, 0, context.canvas.width, context.canvas.height);
      context.setTransform(transform);
      drawLinks(this.core, context);
      drawBodies(this.core, context, color === undefined ? color : callback("color", color));
      if (debug) drawDebug(this.core, context, debug === true ? {} : debug);
    } finally {
      context.restore();
    }
  }

  /** What the engine sees, for any renderer. */
  debugShapes(layers?: DebugLayers): DebugShape[] {
    return debugShapes(this.core, layers);
  }

  /** The box around all its bodies, and a margin of a twentieth: a view for {@link draw}. */
  overview(): Box {
    const boxes = this.bodies.map((body) => body.bounds);
    const span = (axis: 0 | 1): Vec2 => [
      boxes.reduce((least, box) => Math.min(least, box.min[axis]), boxes[0]?.min[axis] ?? 0),
      boxes.reduce((most, box) => Math.max(most, box.max[axis]), boxes[0]?.max[axis] ?? 0),
    ];
    const [[left, right], [low, high]] = [span(0), span(1)];
    const margin = Math.max(right - left, high - low) / 20 || 1;
    return { min: [left - margin, low - margin], max: [right + margin, high + margin] };
  }

  /** Gives its memory back now. Without this, that happens some time after nothing refers to it. */
  dispose(): void {
    this.#refuseInListener("dispose");
    this.core.dispose();
  }

  #takeSteps(count: number, silent: boolean): void {
    this.#isStepping = true;
    try {
      for (let left = count; left > 0; left--) {
        this.#herald.tell(this, "beforeStep", () => ({ step: this.steps, silent }));
        this.#simulate(silent);
      }
    } finally {
      this.#isStepping = false;
    }
  }

  #simulate(silent: boolean): void {
    const { core } = this;
    core.bodies.age();
    core.joints.age();
    core.tidy(CREDIT.step);
    core.goneShapes.age();
    // Before the step, so that a pre-solve listener cannot read an old pose.
    core.allMoved();
    const news = core.engine.step(core.heard.has("preSolve") ? this.#hook : undefined);
    core.alpha = 1;
    if (news & News.Script) this.#resync();
    if (news & News.Damage) core.joints.doubt();
    const cuts =
      news & News.Damage ? new Tape(core.engine.report(Report.Cuts)).list((tape) => readCut(core, tape, false)) : [];
    if (news & News.Script) this.#followScript(cuts);
    if (news && !silent) this.#herald.report(news, cuts);
    this.#herald.tell(this, "afterStep", () => ({ step: this.steps, silent }));
  }

  /** Catches up with what the script has changed, and notes what it was refused. */
  #followScript(cuts: Cut<User>[]): void {
    for (const cut of cuts) bequeath(cut);
    for (const body of this.#listed(Report.Scripted)) body.revise();
    const refusal = this.core.engine.take_script_error() as unknown;
    if (refusal) this.#herald.keep(refusal);
  }

  #listed(report: Report): Body<User>[] {
    return new Tape(this.core.engine.report(report)).list((tape) => this.core.bodies.read(tape));
  }

  #resync(): void {
    this.core.bodies.sync();
    this.core.joints.sync();
  }

  /** A world in metres would be a speck in the corner of a bare canvas, so it is shown whole, as it first was. */
  #defaultView(context: Context): Box | undefined {
    const { pixelsPerMeter, yAxis } = this.settings;
    const isBare =
      pixelsPerMeter === 1 && yAxis === "up" && context.getTransform().isIdentity && this.bodies.length > 0;
    return isBare ? (this.#firstView ??= this.overview()) : undefined;
  }

  #refuseInListener(method: string): void {
    if (this.#isStepping)
      throw new CaromError("busy", `\`${method}\` cannot be called from a listener, in the middle of a step`);
  }
}

function checked<User>(checkpoint: Checkpoint<User>): Checkpoint<User> {
  if (checkpoint instanceof Checkpoint) return checkpoint;
  throw mustBe("checkpoint", "a checkpoint", checkpoint);
}
