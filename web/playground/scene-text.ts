/** Scenes as text: writing them, and carrying their sprites' images inside them. */

import type { BodyDef, Scene, Texture } from "carom";
import stringify from "json-stringify-pretty-compact";
import { NOTE, type Note, noteBody, readNote, type SpriteSource } from "./note.ts";
import type { Pictures } from "./pictures.ts";

type Sprite = Partial<SpriteSource> & { rows?: string[] };

/** Characters in a line: what the editor shows without wrapping. */
const LINE = 72;

export function sceneText(scene: Scene): string {
  return `${stringify(scene, { maxLength: LINE })}\n`;
}

/** The scene with another note, or with none if that is empty. */
export function withNote(scene: Scene, note: Note): Scene {
  const bodies = (scene.bodies ?? []).filter(({ name }) => name !== NOTE);
  return { ...scene, bodies: JSON.stringify(note) === "{}" ? bodies : [...bodies, noteBody(note)] };
}

/** The note of a scene, and the images that it names. Text that is no scene has neither: the engine will say why. */
export function survey(text: string): { note: Note; images: string[] } {
  const images: string[] = [];
  let body: BodyDef | undefined;
  try {
    const scene = mapSprites(text, (sprite) => {
      if (typeof sprite.image === "string") images.push(sprite.image);
      return sprite;
    });
    body = scene.bodies?.find(({ name }) => name === NOTE);
  } catch {
    return { note: {}, images };
  }
  const note = readNote(body?.data);
  return { note, images: [...images, ...(note.sprites ?? []).flatMap((sprite) => sprite?.image ?? [])] };
}

/** A scene that needs no other file: each sprite has its solid pixels as `rows`, and the images are in the note. */
export function embedImages(text: string, pictures: Pictures): string {
  const sprites: Note["sprites"] = [];
  const scene = mapSprites(text, (sprite) => {
    const { image = "", frame, threshold, ...rest } = sprite;
    const rows = rowsOf(pictures.textures.get(image), sprite);
    sprites.push(rows ? { image, frame, threshold } : null);
    return rows ? { ...rest, rows } : sprite;
  });
  if (!sprites.some(Boolean)) return text;
  return sceneText(withNote(scene, { ...survey(text).note, sprites, pictures: pictures.files }));
}

/** Undoes {@link embedImages}, but for sprites whose rows have been edited since. */
export function restoreImages(text: string, note: Note, { textures }: Pictures): string {
  if (!note.sprites) return text;
  const sources = [...note.sprites];
  const scene = mapSprites(text, (sprite) => {
    const [source, { rows, ...rest }] = [sources.shift(), sprite];
    return source && rows && rowsOf(textures.get(source.image), source)?.join() === rows.join()
      ? { ...rest, ...source }
      : sprite;
  });
  return sceneText(withNote(scene, { ...note, sprites: undefined, pictures: undefined }));
}

function mapSprites(text: string, map: (sprite: Sprite) => Sprite): Scene {
  const isSprite = (value: unknown) => (value as { type?: unknown } | null)?.type === "sprite";
  return JSON.parse(text, (_, value: unknown) => (isSprite(value) ? map(value as Sprite) : value)) as Scene;
}

function rowsOf(texture: Texture | undefined, { frame, threshold = 128 }: Sprite): string[] | undefined {
  if (!texture) return undefined;
  const [left, top, width, height] = frame ?? [0, 0, texture.width, texture.height];
  const alpha = (x: number, y: number) => texture.data[4 * ((top + y) * texture.width + left + x) + 3] ?? 0;
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => (alpha(x, y) >= threshold ? "#" : ".")).join(""),
  );
}
