import type { Body } from "./body.ts";
import { type Handle, keyOf } from "./roster.ts";
import { type LiveShape, ShapeHandle } from "./shape.ts";

export type Added<User> = ReadonlyMap<number, LiveShape<User>>;

/** The one object that stands for each of a body's shapes. Most are never asked for, so each is made when it is. */
export class ShapeList<User> {
  readonly #body: Body<User>;
  /** Those that came with the body. They are kept once removed, since any checkpoint may bring them back. */
  readonly #found = new Map<number, LiveShape<User>>();
  /** Those that the game has added and not removed. It is replaced and not altered while a checkpoint shares it. */
  #added = new Map<number, LiveShape<User>>();
  #isShared = false;
  #listed: { revision: number; shapes: readonly LiveShape<User>[] } | undefined;

  constructor(body: Body<User>) {
    this.#body = body;
  }

  /** The object of a shape, if it has one yet. */
  peek(handle: Handle): LiveShape<User> | undefined {
    const key = keyOf(handle);
    return this.#added.get(key) ?? this.#found.get(key) ?? this.#body.core.goneShapes.get(key);
  }

  get(handle: Handle): LiveShape<User> {
    return this.peek(handle) ?? this.#make(handle, this.#found);
  }

  admit(handle: Handle): LiveShape<User> {
    return this.#make(handle, this.#ownAdded);
  }

  retire(handle: Handle): void {
    const key = keyOf(handle);
    const shape = this.#added.get(key);
    if (!shape) return;
    this.#ownAdded.delete(key);
    this.#body.core.goneShapes.add(key, shape);
  }

  /** The living, in order. `handles` is called only if the body has changed since they were last listed. */
  all(handles: () => Handle[]): readonly LiveShape<User>[] {
    const { revision } = this.#body;
    if (this.#listed?.revision !== revision) {
      this.#listed = { revision, shapes: Object.freeze(handles().map((handle) => this.get(handle))) };
    }
    return this.#listed.shapes;
  }

  /** Those that have an object, removed or not. */
  get known(): LiveShape<User>[] {
    return [...this.#found.values(), ...this.#added.values()];
  }

  snapshot(): Added<User> {
    this.#isShared = true;
    return this.#added;
  }

  /** Those added since stay stale, even once their handles are given out again. */
  restore(added: Added<User> = new Map()): void {
    [this.#added, this.#isShared] = [added as Map<number, LiveShape<User>>, true];
  }

  get #ownAdded(): Map<number, LiveShape<User>> {
    if (this.#isShared) [this.#added, this.#isShared] = [new Map(this.#added), false];
    return this.#added;
  }

  #make(handle: Handle, into: Map<number, LiveShape<User>>): LiveShape<User> {
    const shape = new ShapeHandle(this.#body, handle) as LiveShape<User>;
    into.set(keyOf(handle), shape);
    return shape;
  }
}
