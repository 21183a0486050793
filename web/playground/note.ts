/**
 * What a file needs beyond its world, to open here as it was left. It is the `data` of a fixed body with no shapes, so
 * the file stays an ordinary scene or save that the command and the package open too.
 */

import type { BodyDef, Box, Shape } from "carom";

/** The name of that body. */
export const NOTE = "carom playground";

/** Which pixels a sprite is made of. */
export type SpriteSource = { image: string } & Pick<Shape<"sprite">, "frame" | "threshold">;

export interface Note {
  /** The demo that plays in this world, in its tall layout or its wide one, and that demo's state. */
  demo?: string;
  tall?: boolean;
  state?: object;
  /** Of a moment: the part of the world that was shown, and whether time stood still. */
  view?: Box;
  paused?: boolean;
  /** The file of each image as a `data:` URL, by its name. */
  pictures?: Record<string, string>;
  /** Of a scene: for each sprite in turn, the image that its `rows` stand in for, if any. */
  sprites?: (SpriteSource | null)[];
}

const EXAMPLE: Required<Note> = {
  demo: "",
  tall: false,
  state: {},
  view: { min: [0, 0], max: [0, 0] },
  paused: false,
  pictures: {},
  sprites: [],
};

export function noteBody(data: Note): BodyDef {
  return { name: NOTE, type: "fixed", data };
}

/** The note in a body's `data`, which anyone may have edited. */
export function readNote(data: unknown): Note {
  return conforming(NOTE, data ?? {}, EXAMPLE);
}

/** `value`, if it has each field of `example` with the same kind of JSON, or not at all. */
export function conforming<T>(path: string, value: unknown, example: T): Partial<T> {
  const kindOf = (json: unknown) => (Array.isArray(json) ? "list" : json === null ? "null" : typeof json);
  if (kindOf(value) !== kindOf(example)) throw new Error(`${path}: expected ${kindOf(example)}, not ${kindOf(value)}`);
  const fields = kindOf(value) === "object" ? Object.entries(example as object) : [];
  for (const [key, field] of fields) {
    const given = (value as Record<string, unknown>)[key];
    if (given !== undefined) conforming(`${path}.${key}`, given, field);
  }
  return value as Partial<T>;
}
