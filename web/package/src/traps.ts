/** Turns what can go wrong on the way into wasm, such as a trap, into an error that names its cause. */

import { CaromError } from "./error.ts";

let isLoaded = false;
/** The message and place of a panic whose trap is on its way. */
let panic: string | undefined;

export function noteLoaded(): void {
  isLoaded = true;
}

/** Called by the engine's panic hook. */
export function notePanic(message: string): void {
  panic = message;
}

/** The same function, with its failures explained. `onTrap` is told when it was cut short, and left its `this` unsound. */
export function guarded<This, Arguments extends unknown[], Result>(
  call: (this: This, ...given: Arguments) => Result,
  onTrap?: (self: This, error: CaromError) => void,
): typeof call {
  return function (...given) {
    try {
      return call.apply(this, given);
    } catch (cause) {
      if (!isLoaded) throw new CaromError("notLoaded", "the engine is not loaded: `await init()` before anything else");
      if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
      const error = explain(cause);
      onTrap?.(this, error);
      throw error;
    }
  };
}

/** Guards every method of a class of the engine. */
export function guardMethods<T extends object>(
  { prototype }: { prototype: T },
  onTrap?: (self: T, error: CaromError) => void,
): void {
  const methods = prototype as Record<string, (this: T) => unknown>;
  for (const name of Object.getOwnPropertyNames(methods)) {
    const method = methods[name];
    if (method && name !== "constructor") methods[name] = guarded(method, onTrap);
  }
}

function explain(cause: Error): CaromError {
  const message = panic;
  panic = undefined;
  // Rust aborts without a panic only when an allocation fails.
  return message === undefined && cause.message.toLowerCase().includes("unreachable")
    ? new CaromError("outOfMemory", "the engine ran out of memory: dispose of the worlds that are done with", { cause })
    : new CaromError("crash", `a fault in Carom, which is worth reporting: ${message ?? cause.message}`, { cause });
}
