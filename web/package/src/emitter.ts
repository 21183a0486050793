import type { Core } from "./core.ts";

type Listener<Event> = (event: Event) => void;

/** Something that can be listened to. */
export abstract class Emitter<Events> {
  /** @internal */
  readonly core: Core;
  /** Each list is replaced and never altered, so that listeners may come and go while it is being called. */
  #listeners: { [Type in keyof Events]?: readonly Listener<Events[Type]>[] } = {};

  /** @internal */
  constructor(core: Core) {
    this.core = core;
  }

  /** @internal The names of its events. */
  protected abstract get eventTypes(): readonly (keyof Events)[];

  /** Calls `listener` with each event of this type. Returns a function that stops it. */
  on<Type extends keyof Events & string>(type: Type, listener: Listener<Events[Type]>): () => void {
    if (!this.eventTypes.includes(type))
      throw new Error(`no event is called \`${type}\`: try ${this.eventTypes.join(", ")}`);
    this.core.heard.add(type);
    this.#listeners[type] = [...this.listeners(type), listener];
    return () => this.off(type, listener);
  }

  /** Stops calling `listener`. */
  off<Type extends keyof Events>(type: Type, listener: Listener<Events[Type]>): void {
    this.#listeners[type] = this.listeners(type).filter((other) => other !== listener);
  }

  /** @internal */
  listeners<Type extends keyof Events>(type: Type): readonly Listener<Events[Type]>[] {
    return this.#listeners[type] ?? NONE;
  }
}

const NONE = [] as const;
