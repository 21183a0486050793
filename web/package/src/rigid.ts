import { BodyEdit, BodyFact } from "../wasm/carom_wasm.js";
import { choice, finite, flag, point, real } from "./check.ts";
import type { Core } from "./core.ts";
import { Emitter } from "./emitter.ts";
import type { BodyEvents } from "./events.ts";
import { Tape } from "./tape.ts";
import type { BodyType, Point, Vec2 } from "./types.ts";

const TYPES: readonly BodyType[] = ["dynamic", "fixed", "kinematic"];
const ZERO: Vec2 = [0, 0];

/** The part of a body that moves: its pose, its motion, its mass and what pushes it. */
export abstract class Rigid<User> extends Emitter<BodyEvents<User>> {
  readonly #core: Core<User>;
  readonly #index: number;
  readonly #generation: number;

  /** @internal */
  constructor(core: Core<User>, index: number, generation: number) {
    super();
    [this.#core, this.#index, this.#generation] = [core, index, generation];
  }

  /** @internal */
  get core(): Core<User> {
    return this.#core;
  }

  /** A small number that no other living body has. Its pose is at `3 * index` in `world.poses`. */
  get index(): number {
    return this.#index;
  }

  /** Tells it from those that had its index before. */
  get generation(): number {
    return this.#generation;
  }

  /** Whether it has been removed, cut away entirely, or undone by restoring a checkpoint. */
  get removed(): boolean {
    return this.#core.bodies.slots[this.#index] !== (this as Rigid<User>);
  }

  /** What moves it. Changing that keeps its pose and its joints. */
  get type(): BodyType {
    return this.read(BodyFact.Type).choice(TYPES);
  }

  set type(type: BodyType) {
    this.#change(BodyEdit.Type, [choice("type", type, TYPES), 0]);
  }

  /** Whether it takes part in contacts, queries and time. Disable a body to keep it in a pool. */
  get enabled(): boolean {
    return this.read(BodyFact.Enabled).flag();
  }

  set enabled(enabled: boolean) {
    this.#change(BodyEdit.Enabled, [Number(flag("enabled", enabled)), 0]);
  }

  /** Whether it is at rest, and not simulated until something disturbs it. All that it touches sleeps and wakes too. */
  get asleep(): boolean {
    return this.read(BodyFact.Asleep).flag();
  }

  set asleep(asleep: boolean) {
    this.edit(flag("asleep", asleep) ? BodyEdit.Sleep : BodyEdit.Wake, ZERO);
    if (asleep) this.#core.allMoved();
  }

  /** Whether it never turns. */
  get lockRotation(): boolean {
    return this.read(BodyFact.LockRotation).flag();
  }

  set lockRotation(lock: boolean) {
    this.edit(BodyEdit.LockRotation, [Number(flag("lockRotation", lock)), 0]);
  }

  /** Whether its centre of mass is held still along the world's x axis. */
  get lockX(): boolean {
    return this.read(BodyFact.LockAxes).flag();
  }

  set lockX(lock: boolean) {
    this.edit(BodyEdit.LockAxes, [Number(flag("lockX", lock)), Number(this.lockY)]);
  }

  /** The same along y. */
  get lockY(): boolean {
    return this.read(BodyFact.LockAxes).skip(1).flag();
  }

  set lockY(lock: boolean) {
    this.edit(BodyEdit.LockAxes, [Number(this.lockX), Number(flag("lockY", lock))]);
  }

  /** In kg, or zero unless it is dynamic. Setting `undefined` lets its shapes decide again, as for the next two. */
  get mass(): number {
    return this.read(BodyFact.Mass).number();
  }

  set mass(mass: number | undefined) {
    this.#change(BodyEdit.Mass, [optional("mass", mass), 0]);
  }

  /** About its centre of mass, or zero unless it is dynamic. */
  get inertia(): number {
    return this.read(BodyFact.Inertia).number();
  }

  set inertia(inertia: number | undefined) {
    this.#change(BodyEdit.Inertia, [optional("inertia", inertia), 0]);
  }

  /** Where its centre of mass is in its own frame. */
  get centerOfMass(): Vec2 {
    return this.read(BodyFact.CenterOfMass).point();
  }

  set centerOfMass(center: Point | undefined) {
    this.#change(BodyEdit.CenterOfMass, center === undefined ? [NaN, NaN] : point("centerOfMass", center));
  }

  /** Where its centre of mass is in the world. */
  get center(): Vec2 {
    return this.read(BodyFact.Center).point();
  }

  /** How strongly gravity pulls it. */
  get gravityScale(): number {
    return this.read(BodyFact.GravityScale).number();
  }

  set gravityScale(scale: number) {
    this.setGravityScale(scale);
  }

  /** The rate at which its velocity decays, in 1/s. */
  get linearDamping(): number {
    return this.read(BodyFact.Damping).number();
  }

  set linearDamping(rate: number) {
    this.setDamping(rate, this.angularDamping);
  }

  /** The rate at which its spin decays, in 1/s. */
  get angularDamping(): number {
    return this.read(BodyFact.Damping).skip(1).number();
  }

  set angularDamping(rate: number) {
    this.setDamping(this.linearDamping, rate);
  }

  /** The speed below which it may fall asleep, if it was given one. 0 means never. */
  get sleepSpeed(): number | undefined {
    return this.read(BodyFact.SleepSpeed).maybe((tape) => tape.number());
  }

  set sleepSpeed(speed: number | undefined) {
    this.edit(BodyEdit.SleepSpeed, [optional("sleepSpeed", speed), 0]);
  }

  /** ½ m v² + ½ I ω². */
  get kineticEnergy(): number {
    return this.read(BodyFact.KineticEnergy).number();
  }

  /** The sum of the forces that have been applied for the next step. */
  get force(): Vec2 {
    return this.read(BodyFact.Load).point();
  }

  /** The torque that has been applied for the next step. */
  get torque(): number {
    return this.read(BodyFact.Load).skip(2).number();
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
    this.#change(BodyEdit.At, point("at", at));
  }

  /** In radians from +x toward +y, from -π to π. */
  get angle(): number {
    return this.#pose(2);
  }

  set angle(angle: number) {
    this.#change(BodyEdit.Angle, [real("angle", angle), 0]);
  }

  /** The velocity of its centre of mass. */
  get velocity(): Vec2 {
    return this.read(BodyFact.Motion).point();
  }

  set velocity(velocity: Point) {
    this.edit(BodyEdit.Velocity, point("velocity", velocity));
  }

  /** In radians a second. */
  get spin(): number {
    return this.read(BodyFact.Motion).skip(2).number();
  }

  set spin(spin: number) {
    this.edit(BodyEdit.Spin, [real("spin", spin), 0]);
  }

  /** Wakes it, with everything that it touches or is joined to. */
  wake(): void {
    this.edit(BodyEdit.Wake, ZERO);
  }

  /** Sets its velocity and spin so that the next step brings it to a pose: the way to steer a kinematic body. */
  moveTo(at: Point, angle = this.angle): void {
    this.edit(BodyEdit.MoveTo, point("at", at), [real("angle", angle), 0]);
  }

  /** Puts it at a pose at once, and moves every dynamic body that is joined to it as if they were one. */
  moveAssembly(at: Point, angle = this.angle): void {
    this.#core.engine.move_assembly(this.slot, this.#generation, ...point("at", at), real("angle", angle));
    this.#core.allMoved();
  }

  /** Pushes it throughout the next step, at a point of the world or else at its centre of mass. */
  applyForce(force: Point, at?: Point): void {
    if (at === undefined) this.edit(BodyEdit.Force, point("force", force));
    else this.edit(BodyEdit.ForceAt, point("force", force), point("at", at));
  }

  /** Twists it throughout the next step. */
  applyTorque(torque: number): void {
    this.edit(BodyEdit.Torque, [real("torque", torque), 0]);
  }

  /** Changes its momentum at once, at a point of the world or else at its centre of mass. */
  applyImpulse(impulse: Point, at?: Point): void {
    if (at === undefined) this.edit(BodyEdit.Impulse, point("impulse", impulse));
    else this.edit(BodyEdit.ImpulseAt, point("impulse", impulse), point("at", at));
  }

  /** Changes its angular momentum at once. */
  applyAngularImpulse(impulse: number): void {
    this.edit(BodyEdit.AngularImpulse, [real("impulse", impulse), 0]);
  }

  /** Sets how strongly gravity pulls it. */
  setGravityScale(scale: number): void {
    this.edit(BodyEdit.GravityScale, [real("scale", scale), 0]);
  }

  /** Sets the rates at which its velocity and its spin decay, in 1/s. */
  setDamping(linear: number, angular: number): void {
    this.edit(BodyEdit.Damping, [real("linear", linear), real("angular", angular)]);
  }

  /** The velocity of the point of it that is at `at` in the world. */
  velocityAt(at: Point): Vec2 {
    return new Tape(this.core.engine.velocity_at(this.slot, this.generation, ...point("at", at))).point();
  }

  /** Takes back the forces and torques that have been applied for the next step. */
  clearForces(): void {
    this.edit(BodyEdit.ClearForces, ZERO);
  }

  /** @internal Its index, if it is living. */
  protected get slot(): number {
    return this.removed ? this.#core.own(this).index : this.#index;
  }

  /** @internal */
  protected read(fact: BodyFact): Tape {
    return new Tape(this.#core.engine.read(this.slot, this.#generation, fact));
  }

  /** @internal */
  protected edit(edit: BodyEdit, vector: Vec2, at = ZERO): void {
    this.#core.engine.edit(this.slot, this.#generation, edit, vector[0], vector[1], at[0], at[1]);
    this.#core.pushed(this.#index, this.#generation);
  }

  /** An edit after which it may be drawn elsewhere. */
  #change(edit: BodyEdit, vector: Vec2): void {
    this.edit(edit, vector);
    this.#core.moved(this);
  }

  #pose(field: number): number {
    return this.#core.poses.numbers[3 * this.slot + field] ?? NaN;
  }
}

/** A number that may be left out, which the engine then gets as a NaN. */
function optional(name: string, value: number | undefined): number {
  return value === undefined ? NaN : finite(name, value);
}
