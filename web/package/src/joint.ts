import { JointEdit, JointFact } from "../wasm/carom_wasm.js";
import type { Body } from "./body.ts";
import { list, point, real } from "./check.ts";
import type { Core } from "./core.ts";
import { stale } from "./error.ts";
import { encode } from "./json.ts";
import { refuseStrayEdits } from "./strict.ts";
import { Tape } from "./tape.ts";
import type { JointType, Motor, Point, Spring, Vec2 } from "./types.ts";

/**
 * A joint of a world. A setting that means nothing to its type is refused.
 *
 * Once the joint is removed, broken or has lost a body, all but `type`, `index` and `removed` throw.
 */
export class Joint<User = unknown> {
  readonly #core: Core<User>;
  readonly #index: number;
  readonly #generation: number;
  readonly #type: JointType;

  static {
    refuseStrayEdits(this, "a joint has no such property. It is changed by methods, such as `setMotorSpeed`");
  }

  /** @internal */
  constructor(core: Core<User>, index: number, generation: number) {
    [this.#core, this.#index, this.#generation] = [core, index, generation];
    this.#type = core.engine.joint_type(index, generation) as JointType;
  }

  /** A small number that no other living joint has. */
  get index(): number {
    return this.#index;
  }

  /** Tells it from those that had its index before. */
  get generation(): number {
    return this.#generation;
  }

  /** How it ties its bodies. */
  get type(): JointType {
    return this.#type;
  }

  /** Whether it is gone, for whatever reason. */
  get removed(): boolean {
    return this.#core.joints.slots[this.index] !== this || !this.#core.engine.has_joint(this.index, this.generation);
  }

  /** Bodies `a` and `b`. A drag joint gives its one body twice. */
  get bodies(): [Body<User>, Body<User>] {
    const tape = this.#read(JointFact.Bodies);
    return [this.#core.bodies.read(tape), this.#core.bodies.read(tape)];
  }

  /** Where it holds each body, in the world. A drag joint's first anchor is its target. */
  get anchors(): [Vec2, Vec2] {
    return this.#read(JointFact.Anchors).pair();
  }

  /** The same, in each body's own frame. */
  get localAnchors(): [Vec2, Vec2] {
    return this.#read(JointFact.LocalAnchors).pair();
  }

  /** The points through which to draw it: its anchors, and between them those of a pulley. */
  get path(): Vec2[] {
    return this.#read(JointFact.Path).points();
  }

  /** The angle of `b` against `a`, less the reference angle. */
  get angle(): number {
    return this.#read(JointFact.Angle).number();
  }

  /** What its limits, motor and spring act on: an angle, the travel along an axis, or a length. */
  get position(): number {
    return this.#read(JointFact.Position).number();
  }

  /** The force that it put on `b` in the last step. */
  get force(): Vec2 {
    return this.#read(JointFact.Force).point();
  }

  /** The torque that it put on `b` in the last step. */
  get torque(): number {
    return this.#read(JointFact.Torque).number();
  }

  /** Takes it out of the world. */
  remove(): void {
    this.#core.engine.remove_joint(this.#slot, this.generation);
    this.#core.joints.retire(this);
  }

  /** Sets its least and greatest position, or frees it. */
  setLimits(limits: readonly [number, number] | undefined): void {
    const [least, most] = limits === undefined ? [] : list("limits", limits, 2).map((end) => real("limits", end));
    this.#edit(JointEdit.Limits, least, most);
  }

  /** Sets its motor, or takes it away. */
  setMotor(motor: Motor | undefined): void {
    this.#edit(JointEdit.Motor, 0, 0, motor === undefined ? "null" : encode("motor", motor));
  }

  /** Sets the speed of its motor. If it has none, it gets one of unlimited strength. */
  setMotorSpeed(speed: number): void {
    this.#edit(JointEdit.MotorSpeed, real("speed", speed));
  }

  /** Sets its spring, or takes it away. */
  setSpring(spring: Spring | undefined): void {
    this.#edit(JointEdit.Spring, 0, 0, spring === undefined ? "null" : encode("spring", spring));
  }

  /** Sets the force under which it breaks, or lets it take any. */
  setBreakForce(force: number | undefined): void {
    this.#edit(JointEdit.BreakForce, force === undefined ? force : real("force", force));
  }

  /** Sets the torque under which it breaks, or lets it take any. */
  setBreakTorque(torque: number | undefined): void {
    this.#edit(JointEdit.BreakTorque, torque === undefined ? torque : real("torque", torque));
  }

  /** Sets the length of a distance joint, rope, spring or pulley. */
  setLength(length: number): void {
    this.#edit(JointEdit.Length, real("length", length));
  }

  /** Sets the point of the world to which a drag joint pulls, or that of `a` at which a servo's spring holds `b`. */
  setTarget(target: Point): void {
    this.#edit(JointEdit.Target, ...point("target", target));
  }

  /** Sets the most force that a drag joint or a servo gives. */
  setMaxForce(force: number): void {
    this.#edit(JointEdit.MaxForce, real("force", force));
  }

  /** Sets the most torque that a servo gives. */
  setMaxTorque(torque: number): void {
    this.#edit(JointEdit.MaxTorque, real("torque", torque));
  }

  /** Sets the velocity, in the frame of `a`, and the spin at which a servo drives `b`. */
  setVelocity(velocity: Point, spin = 0): void {
    this.#core.engine.set_joint_velocity(
      this.#slot,
      this.generation,
      ...point("velocity", velocity),
      real("spin", spin),
    );
  }

  /** Sets where it holds each body, in that body's own frame. */
  setLocalAnchors(onA: Point, onB: Point): void {
    this.#core.engine.set_local_anchors(
      this.#slot,
      this.generation,
      Float32Array.of(...point("onA", onA), ...point("onB", onB)),
    );
  }

  /** Sets the angle of `b` against `a` at which its own angle is zero. */
  setReferenceAngle(angle: number): void {
    this.#edit(JointEdit.ReferenceAngle, real("angle", angle));
  }

  /** Sets the ratio of a gear. */
  setRatio(ratio: number): void {
    this.#edit(JointEdit.Ratio, real("ratio", ratio));
  }

  /** Its index, unless it is known to be gone. */
  get #slot(): number {
    if (this.#core.joints.slots[this.index] !== this) throw stale("joint");
    return this.index;
  }

  #read(fact: JointFact): Tape {
    return new Tape(this.#core.engine.read_joint(this.#slot, this.generation, fact));
  }

  #edit(edit: JointEdit, x: number | undefined, y = NaN, object = ""): void {
    this.#core.engine.edit_joint(this.#slot, this.generation, edit, x, y, object);
  }
}
