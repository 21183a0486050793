import { callback } from "./check.ts";
import { CaromError } from "./error.ts";

type Listener<Event> = (event: Event) => void;

/** Something that can be listened to. */
export abstract class Emitter<Events> {
  /** Each list is replaced and never altered, so that listeners may come and go while it is being called. */
  #listeners: Partial<Record<keyof Events, readonly Listener<never>[]>> = {};

  /** @internal The names of its events. */
  protected abstract get eventTypes(): readonly (keyof Events)[];

  /** @internal Is told when the first listener of a type comes, and when the last one goes. */
  protected abstract heed(type: keyof Events, isHeard: boolean): void;

  /** Calls `listener` with each event of this type. Returns a function that stops it. */
  on<Type extends keyof Events & string>(type: Type, listener: Listener<Events[Type]>): () => void {
    this.#check(type, listener);
    this.#replace(type, [...this.listeners(type), listener]);
    return () => this.off(type, listener);
  }

  /** Stops calling `listener`. */
  off<Type extends keyof Events>(type: Type, listener: Listener<Events[Type]>): void {
    this.#check(type, listener);
    this.#replace(
      type,
      this.listeners(type).filter((other) => other !== listener),
    );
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

  #replace(type: keyof Events, listeners: readonly Listener<never>[]): void {
    const isHeard = listeners.length > 0;
    if (isHeard !== this.listeners(type).length > 0) this.heed(type, isHeard);
    this.#listeners[type] = listeners;
  }
}

const NONE = [] as const;
