import { News, Report } from "../wasm/carom_wasm.js";
import type { Core } from "./core.ts";
import type { Emitter } from "./emitter.ts";
import type { BodyEvents, Cut, Impact, ShapeTouch, Touch, WorldEvents } from "./events.ts";
import { type Handle, keyOf } from "./roster.ts";
import { Tape } from "./tape.ts";

/** Two shapes as the engine names them. They are given objects only if a listener is to be told of them. */
interface Meeting<User> extends Touch<User> {
  handleA: Handle;
  handleB: Handle;
}

/**
 * Calls the listeners of one world. They may change it in any way, so a step's events are all read before any is told.
 *
 * A begin or a hit is not told once either body has been removed, so that their listeners never meet a stale body. A
 * pair that was not told of its begin is not told of its end.
 */
export class Herald<User> {
  readonly world: Emitter<WorldEvents<User>>;
  /** The pairs whose begin was held back. */
  unbegun = new Set<string>();
  readonly #core: Core<User>;
  #errors: unknown[] = [];

  constructor(world: Emitter<WorldEvents<User>>, core: Core<User>) {
    [this.world, this.#core] = [world, core];
  }

  /** Tells each listener, for as long as `holds`. One that throws does not stop the others. */
  tell<Events, Type extends keyof Events>(
    to: Emitter<Events> | undefined,
    type: Type,
    event: () => Events[Type],
    holds?: () => boolean,
  ): void {
    for (const listener of to?.listeners(type) ?? []) {
      try {
        if (holds?.() ?? true) listener(event());
      } catch (error) {
        this.keep(error);
      }
    }
  }

  /** Holds an error back until the steps that are due have been taken. */
  keep(error: unknown): void {
    this.#errors.push(error);
  }

  /** Throws the first error that was held back. */
  rethrow(): void {
    const errors = this.#errors.splice(0);
    if (errors.length > 0) throw errors[0];
  }

  /** Tells what happened in the step that gave this news. */
  report(news: number, cuts: Cut<User>[]): void {
    const { woke, begins, shapeBegins, hits, shapeEnds, ends, breaks, crushes, slept } = this.#read(news);
    for (const body of woke) this.#befall("wake", { body });
    for (const touch of begins) if (this.#begins(touch, bodiesKey)) this.#touch("begin", touch, () => areLiving(touch));
    for (const met of shapeBegins) if (this.#begins(met, shapesKey)) this.#meet("begin", met, () => areLiving(met));
    for (const [met, impact] of hits) this.#hit(met, impact);
    for (const met of shapeEnds) if (this.#ends(met, shapesKey)) this.#meet("end", met);
    for (const touch of ends) if (this.#ends(touch, bodiesKey)) this.#touch("end", touch);
    for (const broken of breaks) this.tell(this.world, "jointBreak", () => broken);
    for (const crush of crushes) this.#befall("crush", crush);
    for (const cut of cuts) {
      this.tell(this.world, "cut", () => cut);
      this.tell(cut.body, "cut", () => cut);
    }
    for (const body of slept) this.#befall("sleep", { body });
  }

  /** The events of each kind that there is news of, and that anyone has listened for. */
  #read(news: number) {
    const { engine, bodies, joints, heard } = this.#core;
    const list = <T>(bit: News, types: string[], report: Report, item: (tape: Tape) => T) =>
      news & bit && types.some((type) => heard.has(type)) ? new Tape(engine.report(report)).list(item) : [];
    const body = (tape: Tape) => bodies.read(tape);
    const pair = (tape: Tape) => ({ a: body(tape), b: body(tape) });
    const meeting = (tape: Tape) => ({ a: body(tape), b: body(tape), handleA: tape.handle(), handleB: tape.handle() });
    const impact = (tape: Tape) => ({
      point: tape.point(),
      normal: tape.point(),
      speed: tape.number(),
      impulse: tape.number(),
    });
    const snap = (tape: Tape) => ({
      joint: joints.read(tape),
      ...pair(tape),
      point: tape.point(),
      force: tape.point(),
      torque: tape.number(),
    });
    return {
      woke: list(News.Sleep, ["wake"], Report.Woke, body),
      begins: list(News.Touches, ["begin", "end"], Report.Begins, pair),
      shapeBegins: list(News.Touches, ["shapeBegin", "shapeEnd"], Report.ShapeBegins, meeting),
      hits: list(News.Hits, ["hit"], Report.Hits, (tape) => [meeting(tape), impact(tape)] as const),
      shapeEnds: list(News.Touches, ["shapeBegin", "shapeEnd"], Report.ShapeEnds, meeting),
      ends: list(News.Touches, ["begin", "end"], Report.Ends, pair),
      breaks: list(News.Damage, ["jointBreak"], Report.JointBreaks, snap),
      crushes: list(News.Damage, ["crush"], Report.Crushes, (tape) => ({ body: body(tape), by: body(tape) })),
      slept: list(News.Sleep, ["sleep"], Report.Slept, body),
    };
  }

  /** Whether a begin is to be told. */
  #begins<T extends Touch<User>>(touch: T, key: (touch: T) => string): boolean {
    if (!areLiving(touch)) this.unbegun.add(key(touch));
    return areLiving(touch);
  }

  /** Whether an end is to be told. */
  #ends<T extends Touch<User>>(touch: T, key: (touch: T) => string): boolean {
    return !(this.unbegun.size > 0 && this.unbegun.delete(key(touch)));
  }

  /** Tells of what has happened to one body, while it is living. */
  #befall<Type extends "sleep" | "wake" | "crush">(
    type: Type,
    event: WorldEvents<User>[Type] & BodyEvents<User>[Type],
  ): void {
    const { body } = event;
    for (const to of [this.world, body] as Emitter<Record<Type, typeof event>>[])
      this.tell(
        to,
        type,
        () => event,
        () => !body.removed,
      );
  }

  #touch(type: "begin" | "end", touch: Touch<User>, holds?: () => boolean): void {
    this.tell(this.world, type, () => touch, holds);
    this.tell(touch.a, type, () => ({ other: touch.b }), holds);
    this.tell(touch.b, type, () => ({ other: touch.a }), holds);
  }

  #meet(type: "begin" | "end", met: Meeting<User>, holds?: () => boolean): void {
    const { a, b, handleA, handleB } = met;
    this.tell(this.world, type === "begin" ? "shapeBegin" : "shapeEnd", () => withShapes(met), holds);
    this.tell(a.peekShape(handleA), type, () => ({ other: b, otherShape: b.shapeList.get(handleB) }), holds);
    this.tell(b.peekShape(handleB), type, () => ({ other: a, otherShape: a.shapeList.get(handleA) }), holds);
  }

  #hit(met: Meeting<User>, impact: Impact): void {
    const holds = () => areLiving(met);
    const forA = () => {
      const { b, shapeA, shapeB } = withShapes(met);
      return { other: b, shape: shapeA, otherShape: shapeB, ...impact };
    };
    const forB = () => {
      const { a, shapeA, shapeB } = withShapes(met);
      return {
        other: a,
        shape: shapeB,
        otherShape: shapeA,
        ...impact,
        normal: [-impact.normal[0], -impact.normal[1]] as const,
      };
    };
    this.tell(this.world, "hit", () => ({ ...withShapes(met), ...impact }), holds);
    this.tell(met.a, "hit", forA, holds);
    this.tell(met.b, "hit", forB, holds);
    this.tell(met.a.peekShape(met.handleA), "hit", forA, holds);
    this.tell(met.b.peekShape(met.handleB), "hit", forB, holds);
  }
}

function withShapes<User>({ a, b, handleA, handleB }: Meeting<User>): ShapeTouch<User> {
  return { a, b, shapeA: a.shapeList.get(handleA), shapeB: b.shapeList.get(handleB) };
}

function areLiving<User>({ a, b }: Touch<User>): boolean {
  return !a.removed && !b.removed;
}

function bodiesKey<User>({ a, b }: Touch<User>): string {
  return `${keyOf(a)} ${keyOf(b)}`;
}

function shapesKey<User>({ handleA, handleB }: Meeting<User>): string {
  return `shapes ${keyOf(handleA)} ${keyOf(handleB)}`;
}
