/**
 * Why a call failed.
 *
 * - `invalid`: an argument has the wrong type, is out of range or makes no sense.
 * - `parse`, `save`: the text is not a scene, or the bytes are not a save that this release opens.
 * - `stale`: the body, shape or joint has been removed.
 * - `disposed`: the world has been disposed of.
 * - `busy`: the call cannot be made from a listener.
 * - `image`: an image could not be loaded, or the browser hides its pixels.
 * - `notLoaded`: `carom/async` was used before `init()` had finished.
 * - `outOfMemory`, `crash`: the engine ran out of memory or met a fault of its own, and that world is lost.
 */
export type ErrorCode =
  "invalid" | "parse" | "save" | "stale" | "disposed" | "busy" | "image" | "notLoaded" | "outOfMemory" | "crash";

/** All that the package throws. The message names the cause for people, and the code for programs. */
export class CaromError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }

  static {
    this.prototype.name = "CaromError";
  }
}

/** @internal The error for a bad argument or field. */
export function invalid(name: string, problem: string): CaromError {
  return new CaromError("invalid", `${name}: ${problem}`);
}

/** @internal The error for the use of something that has been removed. */
export function stale(what: string): CaromError {
  return new CaromError("stale", `stale handle: the ${what} has been removed`);
}

/** @internal What a thrown value says. */
export function reasonOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
