/** Descriptions on their way into wasm. */

import { bits, finite, isRecord, mustBe } from "./check.ts";
import { invalid, reasonOf } from "./error.ts";
import { Texture } from "./texture.ts";

/** Deeper than any description, so that an object that holds itself is refused. */
const MAX_DEPTH = 16;

/** The fields that hold no points, so that an `x` and a `y` in them are mistakes for the engine to name. */
const NOT_POINTS = new Set<unknown>([undefined, "bodies", "shapes", "shape", "add", "frame", "a", "b", "body"]);

type Key = string | number;

/**
 * Writes a description as JSON. `JSON.stringify` would lose the sign of a zero, and turn a NaN into a null, which means
 * the default. A point is written as a pair, and a texture as the name that `nameOf` gives it.
 */
export function encode(name: string, description: object, nameOf = (texture: Texture) => texture.name): string {
  const path: Key[] = [];

  function inner(key: Key, value: unknown): string {
    if (path.push(key) > MAX_DEPTH) throw invalid(format(path), "this is not a plain description");
    const text = key === "data" ? encodeData(value) : write(value, key);
    path.pop();
    return text;
  }

  function write(value: unknown, key: Key): string {
    if (typeof value === "number") {
      if (!Number.isFinite(value)) finite(format(path), value);
      if (key === "layers" || key === "collidesWith") return String(bits(format(path), value));
      return Object.is(value, -0) && key !== "group" ? "-0.0" : String(value);
    }
    if (typeof value === "string") return quote(value);
    if (typeof value === "boolean" || value === null) return String(value);
    if (Array.isArray(value) || ArrayBuffer.isView(value)) return list(value as ArrayLike<unknown>);
    if (value instanceof Texture) return quote(nameOf(value));
    if (typeof value === "object" && "x" in value && "y" in value && typeof value.x === "number") {
      if (!NOT_POINTS.has(path.findLast((step) => typeof step === "string"))) return list([value.x, value.y]);
    }
    if (isRecord(value)) return object(value);
    throw mustBe(format(path), "a plain value", value);
  }

  // These two add to a string, which is three times as fast as mapping and joining.
  function list(items: ArrayLike<unknown>): string {
    let text = "";
    for (let index = 0; index < items.length; index++) text += (text && ",") + inner(index, items[index]);
    return `[${text}]`;
  }

  function object(fields: object): string {
    let text = "";
    for (const name of Object.keys(fields)) {
      const field = fields[name as keyof object] as unknown;
      if (field !== undefined) text += `${text && ","}${quote(name)}:${inner(name, field)}`;
    }
    return `{${text}}`;
  }

  if (!isRecord(description)) throw mustBe(name, "an object", description);
  return object(description);
}

/** A user's own value. */
export function encodeData(value: unknown): string {
  if (typeof value === "function" || typeof value === "symbol") throw mustBe("data", "JSON", value);
  try {
    return JSON.stringify(value ?? null);
  } catch (error) {
    throw invalid("data", `must be JSON, and any other object goes in \`userData\`: ${reasonOf(error)}`);
  }
}

/** Most strings are plain words, which `JSON.stringify` takes longer over than this test does. */
function quote(text: string): string {
  return /^\w*$/.test(text) ? `"${text}"` : JSON.stringify(text);
}

function format(path: Key[]): string {
  return path.map((key, depth) => (typeof key === "number" ? `[${key}]` : depth ? `.${key}` : key)).join("");
}
