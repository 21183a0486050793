import { callback } from "./check.ts";
import { CaromError } from "./error.ts";

type Listener<Event> = (event: Event) => void;

/** Something that can be listened to. */
export abstract class Emitter<Events> {
  /** Each list is replaced and never altered, so that listeners may come and go while it is being called. */
  #listeners: Partial<Record<keyof Events, readonly Listener<never>[]>> = {};

  /** @internal The names of its events. */
  protected abstract get eventTypes(): readonly (keyof Events)[];

  /** @internal Is told before a listener of this type is added. */
  protected abstract heed(type: keyof Events): void;

  /** Calls `listener` with each event of this type. Returns a function that stops it. */
  on<Type extends keyof Events & string>(type: Type, listener: Listener<Events[Type]>): () => void {
    this.#check(type, listener);
    this.heed(type);
    this.#listeners[type] = [...this.listeners(type), listener];
    return () => this.off(type, listener);
  }

  /** Stops calling `listener`. */
  off<Type extends keyof Events>(type: Type, listener: Listener<Events[Type]>): void {
    this.#check(type, listener);
    this.#listeners[type] = this.listeners(type).filter((other) => other !== listener);
  }

  /** @internal */
  listeners<Type extends keyof Events>(type: Type): readonly Listener<Events[Type]>[] {
    return (this.#listeners[type] ?? NONE) as readonly Listener<Events[Type]>[];
  }

  #check(type: keyof Events, listener: Listener<never>): void {
    if (!this.eventTypes.includes(type)) {
      const name = typeof type === "string" ? `\`${type}\`` : "that";
      throw new CaromError("invalid", `no event is called ${name}: try ${this.eventTypes.join(", ")}`);
    }
    callback("listener", listener);
  }
}

const NONE = [] as const;
