import { News } from "../wasm/carom_wasm.js";
import type { Body } from "./body.ts";
import { Character, type CharacterOptions } from "./character.ts";
import { finite, point, whole } from "./check.ts";
import { Checkpoint } from "./checkpoint.ts";
import { Core } from "./core.ts";
import { Cutting } from "./cuts.ts";
import { type DebugLayers, type DebugShape, debugShapes, drawDebug } from "./debug.ts";
import { type Context, drawBodies, drawLinks, fitView } from "./draw.ts";
import { Herald, readCut } from "./events.ts";
import type { Joint } from "./joint.ts";
import { Tape } from "./tape.ts";
import type { Texture } from "./texture.ts";
import type { BodyDef, Box, JointDef, Scene, Settings, Vec2, YAxis } from "./types.ts";

/** How to draw a world. */
export interface DrawOptions {
  /** The part of the world to fit on the canvas. Without it, the context's own transform is used. */
  view?: Box;
  /** Whether to clear the canvas first. By default it is cleared. */
  clear?: boolean;
  /** A body's colour in place of its `data.color`, or null to leave it out. */
  color?: (body: Body) => string | null | undefined;
  /** Draws what the engine sees on top. */
  debug?: boolean | DebugLayers;
}

/** The images that a scene's sprites name, or that a save's are drawn with. */
export interface OpenOptions {
  images?: Iterable<Texture>;
}

const EVENTS = ["beforeStep", "begin", "hit", "end", "jointBreak", "cut", "afterStep"] as const;

/** Bodies and joints, and the time that passes for them. A call that throws has changed nothing. */
export class World extends Cutting {
  readonly #herald: Herald = new Herald(this);
  #isStepping = false;
  /** In ms: what `advanceTo` was last given. */
  #now: number | undefined;
  #firstView: Box | undefined;

  /** An empty world: by default in metres, with y up, the Earth's gravity and 60 steps a second. */
  constructor(settings?: Settings) {
    super(new Core());
    if (settings) this.core.engine.set_up(this.core.encode(settings));
  }

  /** The world that a scene describes, from its object or from the text of its file. */
  static fromScene(scene: Scene | string, options?: OpenOptions): World {
    return World.#open(options, (core) => {
      const isFile = typeof scene === "string";
      core.engine.open_scene(isFile ? scene.replace(/^\ufeff/, "") : core.encode(scene), isFile);
    });
  }

  /** The world of a save, from this package, the crate or the command. It goes on bit for bit as the original does. */
  static load(bytes: Uint8Array | ArrayBuffer, options?: OpenOptions): World {
    return World.#open(options, (core) => core.engine.load(new Uint8Array(bytes)));
  }

  static #open(options: OpenOptions | undefined, fill: (core: Core) => void): World {
    const world = new World();
    try {
      for (const texture of options?.images ?? []) world.core.addTexture(texture);
      fill(world.core);
    } catch (error) {
      world.dispose();
      throw error;
    }
    world.#resync();
    return world;
  }

  /** @internal */
  protected get eventTypes(): typeof EVENTS {
    return EVENTS;
  }

  /** Every body, in the order they were added. The list is never altered, so bodies may be removed in a loop over it. */
  get bodies(): readonly Body[] {
    return this.core.bodies.all;
  }

  /** Every joint. */
  get joints(): readonly Joint[] {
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

  /** The velocity and spin of each body, from `3 * body.index`. */
  get velocities(): Readonly<Float32Array> {
    return this.core.velocities.numbers;
  }

  /** How many steps have been taken. */
  get steps(): number {
    return this.core.engine.steps();
  }

  /** A copy of its settings. */
  get settings(): Settings & { hz: number; pixelsPerMeter: number; yAxis: YAxis } {
    return JSON.parse(this.core.engine.settings()) as World["settings"];
  }

  /** In units/s². Setting it wakes every body. */
  get gravity(): Vec2 {
    return new Tape(this.core.engine.gravity()).point();
  }

  set gravity(gravity: Vec2) {
    this.core.engine.set_gravity(...point("gravity", gravity));
  }

  /** Adds a body, which is dynamic unless its `type` says otherwise. */
  add(def: BodyDef): Body {
    const body = this.core.bodies.admit(new Tape(this.core.engine.add(this.core.encode(def))));
    this.core.moved(body);
    return body;
  }

  /** Adds a joint. Its bodies may be given as themselves or by name. */
  addJoint(def: JointDef): Joint {
    const { core } = this;
    const [[a, handleA], [b, handleB]] =
      def.type === "drag" ? [core.key(def.body), core.key(def.body)] : [core.key(def.a), core.key(def.b)];
    const named = def.type === "drag" ? { ...def, body: b } : { ...def, a, b };
    return core.joints.admit(new Tape(core.engine.add_joint(core.encode(named), handleA, handleB)));
  }

  /** The character that moves a kinematic body of one convex shape. The first call makes it. */
  character(body: Body, options?: CharacterOptions): Character {
    return new Character(this.core.own(body), options);
  }

  /** The body with this name. */
  find(name: string): Body | undefined {
    return new Tape(this.core.engine.find(name)).maybe((tape) => this.core.bodies.read(tape));
  }

  /**
   * Takes one step, and tells the listeners. If one throws, the rest are told first.
   *
   * A `silent` step, for a replay, calls only the listeners of `beforeStep` and `afterStep`.
   */
  step({ silent = false }: { silent?: boolean } = {}): void {
    this.#refuseInListener("step");
    this.#isStepping = true;
    try {
      this.#herald.tell(this, "beforeStep", () => ({ step: this.steps, silent }));
      this.#simulate(silent);
    } finally {
      this.#isStepping = false;
    }
    this.#herald.rethrow();
  }

  /** Lets real time pass, in whole steps, and returns how many were taken. A long gap is cut to an eighth of a second. */
  advance(seconds: number): number {
    this.#refuseInListener("advance");
    const due = this.core.engine.advance(seconds);
    for (let step = 0; step < due; step++) this.step();
    this.core.alpha = this.core.engine.alpha();
    this.core.drawnPoses.expire();
    return due;
  }

  /** As {@link advance}, up to a time in milliseconds such as `requestAnimationFrame` gives. */
  advanceTo(now: number): number {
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
  checkpoint(reuse?: Checkpoint): Checkpoint {
    reuse?.take(this.core, this.#herald);
    return reuse ?? new Checkpoint(this.core, this.#herald);
  }

  /** Goes back to a checkpoint. Bodies removed since come back, with their listeners, and those added since are stale. */
  restore(checkpoint: Checkpoint): void {
    this.#refuseInListener("restore");
    checkpoint.restore(this.core, this.#herald);
  }

  /** All that is simulated, as the bytes of a file that any later release opens. */
  save(): Uint8Array<ArrayBuffer> {
    return this.core.engine.save() as Uint8Array<ArrayBuffer>;
  }

  /** Draws the bodies at their {@link drawnPoses}, and the joints that have a length. */
  draw(context: Context, { view = this.#defaultView(context), clear = true, color, debug }: DrawOptions = {}): void {
    const transform = view ? new DOMMatrix(fitView(view, context.canvas, this.settings.yAxis)) : context.getTransform();
    context.save();
    try {
      context.resetTransform();
      if (clear) context.clearRect(0, 0, context.canvas.width, context.canvas.height);
      context.setTransform(transform);
      drawLinks(this.core, context);
      drawBodies(this.core, context, color);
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

  #simulate(silent: boolean): void {
    const { core } = this;
    core.bodies.age();
    core.joints.age();
    const news = core.engine.step();
    core.alpha = 1;
    core.allMoved();
    if (news & News.Script) this.#resync();
    if (news & News.Damage) core.joints.doubt();
    const cuts = news & News.Damage ? new Tape(core.engine.cuts()).list((tape) => readCut(core, tape, false)) : [];
    if (news & News.Script) for (const { body } of cuts) body.revise();
    if (news && !silent) this.#herald.report(news, cuts);
    this.#herald.tell(this, "afterStep", () => ({ step: this.steps, silent }));
    if (news & News.Script) core.engine.check_script();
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
    if (this.#isStepping) throw new Error(`\`${method}\` cannot be called from a listener, in the middle of a step`);
  }
}
