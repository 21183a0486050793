/** What the playground runs, be it a demo, an example, a file or a link, and how that becomes a world. */

import { World } from "carom";
import { art } from "./art.ts";
import { NOTE, type Note, noteBody, readNote } from "./note.ts";
import { Pictures } from "./pictures.ts";
import { restoreImages, survey } from "./scene-text.ts";

/** Plain data, which a link and the browser's history can hold. */
export interface Source {
  /** The name of its file, or the title of its demo. */
  name: string;
  /** The text of a scene, or the bytes of a save. */
  content: string | Uint8Array;
  /** Images that came with it, as `data:` URLs, by their paths or the names of their files. */
  pictures: Record<string, string>;
}

export interface Opened {
  /** As it was given, but with a scene's images out of its text, and only those that it uses. */
  source: Source;
  /** It no longer has the note's body. */
  world: World;
  note: Note;
  pictures: Pictures;
}

export async function open({ name, content, pictures: given }: Source): Promise<Opened> {
  const { note, images } = typeof content === "string" ? survey(content) : surveySave(content);
  const pictures = await gather(images, { ...given, ...note.pictures });
  const options = { images: pictures.textures.values() };
  if (typeof content === "string") content = restoreImages(content, note, pictures);
  const world = typeof content === "string" ? World.fromScene(content, options) : World.load(content, options);
  world.find(NOTE)?.remove();
  return { source: { name, content, pictures: pictures.files }, world, note, pictures };
}

/** A save of the world as it is, with a note in it. */
export function saveWithNote(world: World, note: Note): Uint8Array<ArrayBuffer> {
  return withCopy(world.save(), (copy) => {
    copy.add(noteBody(note));
    return copy.save();
  });
}

function surveySave(bytes: Uint8Array): ReturnType<typeof survey> {
  return withCopy(bytes, (world) => {
    const note = readNote(world.find(NOTE)?.data);
    const shapes = world.bodies.flatMap((body) => body.shapes);
    const shown = shapes.flatMap((shape) => ("image" in shape && typeof shape.image === "string" ? shape.image : []));
    // The script may have more sprites to add.
    return { note, images: [...shown, ...Object.keys(note.pictures ?? {})] };
  });
}

function withCopy<T>(save: Uint8Array, use: (copy: World) => T): T {
  const copy = World.load(save);
  try {
    return use(copy);
  } finally {
    copy.dispose();
  }
}

/** Finds each image among the files, or else in the playground's own art. The engine names any that a scene lacks. */
async function gather(images: string[], given: Record<string, string>): Promise<Pictures> {
  const [pictures, files] = [new Pictures(), new Map(Object.entries(given))];
  const loading = [...new Set(images)].map(async (path) => {
    const [file, painted] = [files.get(path) ?? files.get(path.split(/[\\/]/).pop() ?? ""), art.get(path)];
    if (file !== undefined) await pictures.load(path, file);
    else if (painted) pictures.textures.set(path, painted());
  });
  await Promise.all(loading);
  return pictures;
}
