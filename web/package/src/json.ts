/** Descriptions on their way into wasm. */

import { bits, finite } from "./check.ts";
import { Texture } from "./texture.ts";

/** Deeper than any description, so that an object that holds itself is refused. */
const MAX_DEPTH = 16;

/**
 * Writes a description as JSON. `JSON.stringify` would lose the sign of a zero, and turn a NaN into a null, which means
 * the default. A texture is written as its name, and shown to `onTexture`.
 */
export function encode(description: unknown, onTexture?: (texture: Texture) => void): string {
  const path: (string | number)[] = [];

  function inner(key: string | number, value: unknown): string {
    if (path.push(key) > MAX_DEPTH) throw new Error(`${format(path)}: this is not a plain description`);
    const text = key === "data" ? encodeData(value) : write(value, key);
    path.pop();
    return text;
  }

  function write(value: unknown, key?: string | number): string {
    if (typeof value === "number") {
      if (!Number.isFinite(value)) finite(format(path), value);
      if (key === "layers" || key === "collidesWith") return String(bits(format(path), value));
      return Object.is(value, -0) && key !== "group" ? "-0.0" : String(value);
    }
    if (typeof value === "string") return quote(value);
    if (typeof value === "boolean") return String(value);
    if (typeof value !== "object" || value === null) return encodeData(value);
    if (value instanceof Texture) {
      onTexture?.(value);
      return quote(value.name);
    }
    return Array.isArray(value) || ArrayBuffer.isView(value) ? list(value as ArrayLike<unknown>) : object(value);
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

  return write(description);
}

/** A user's own value. */
export function encodeData(value: unknown): string {
  // In a list, what JSON cannot hold is written as null.
  return JSON.stringify([value]).slice(1, -1);
}

/** Most strings are plain words, which `JSON.stringify` takes longer over than this test does. */
function quote(text: string): string {
  return /^\w*$/.test(text) ? `"${text}"` : JSON.stringify(text);
}

function format(path: (string | number)[]): string {
  return path.map((key, depth) => (typeof key === "number" ? `[${key}]` : depth ? `.${key}` : key)).join("");
}
