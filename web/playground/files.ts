/** Opening and saving scene files and saves. */

import { type Scene, Texture, World } from "carom";
import { readText } from "../site/read-text.ts";

/** In MiB, as for the command. */
const LARGEST_FILE = 256;

/** A world from a file, with the text of that file if it is a scene. */
export interface Opened {
  name: string;
  text: string | undefined;
  open: () => World;
}

/** `images` may hold any that a scene names, by their paths or the names of their files. */
export async function read(name: string, file: Blob, images: ReadonlyMap<string, Blob | string>): Promise<Opened> {
  if (file.size > LARGEST_FILE * 2 ** 20) throw new Error(`the file is larger than the limit of ${LARGEST_FILE} MiB`);
  if (name.endsWith(".carom")) {
    const bytes = await file.arrayBuffer();
    return { name, text: undefined, open: () => World.load(bytes) };
  }
  const text = await readText(file);
  const loading = [...imagePaths(text)].flatMap((path) => {
    const image = images.get(path) ?? images.get(path.split(/[\\/]/).pop() ?? "");
    return image ? Texture.load(image, path) : [];
  });
  const textures = await Promise.all(loading);
  return { name, text, open: () => World.fromScene(text, { images: textures }) };
}

/** The images that a scene names. */
function imagePaths(text: string): Set<string> {
  const paths = new Set<string>();
  try {
    JSON.parse(text, (key, value: unknown) => {
      if (key === "image" && typeof value === "string") paths.add(value);
    });
  } catch {
    // The engine will say what is wrong, and on which line.
  }
  return paths;
}

/** A scene as a file that stands alone: a sprite's solid pixels are written into it, in place of its image. */
export function sceneText(scene: Scene): string {
  const inline = (_: string, value: unknown) => {
    const { image, ...rest } = (value ?? {}) as { image?: unknown };
    return image instanceof Texture ? { ...rest, rows: rowsOf(image) } : value;
  };
  const list = (items: readonly unknown[]) =>
    `[\n${items.map((item) => `    ${JSON.stringify(item, inline)}`).join(",\n")}\n  ]`;
  const fields = Object.entries({ version: 2, ...scene });
  return `{\n${fields.map(([key, value]) => `  "${key}": ${Array.isArray(value) ? list(value) : JSON.stringify(value)}`).join(",\n")}\n}\n`;
}

function rowsOf({ data, width, height }: Texture): string[] {
  const cell = (x: number, y: number) => ((data[4 * (y * width + x) + 3] ?? 0) >= 128 ? "#" : ".");
  return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => cell(x, y)).join(""));
}
