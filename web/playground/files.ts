/** Reading the user's files. */

import { readDataUrl, readText } from "../site/read-text.ts";
import { convertLevel } from "./levels.ts";
import type { Source } from "./source.ts";

/** In bytes, as for the command. */
export const LARGEST_FILE = 256 * 2 ** 20;

/** An SVG is a level. */
export const isImage = ({ type }: File) => type.startsWith("image/") && type !== "image/svg+xml";

/** What a level refers to: tilesets, templates, and LDtk's separate levels. */
const PART_OF_LEVEL = /\.(tsx|tsj|tx|tj|ldtkl)$/i;

/** The scene, save or level among some files, with the rest as its images and parts. An error names the file. */
export async function read(files: File[]): Promise<Source> {
  const large = files.find(({ size }) => size > LARGEST_FILE);
  if (large) throw new Error(`${large.name}: the file is larger than the limit of ${LARGEST_FILE / 2 ** 20} MiB`);
  const loading = files.filter(isImage).map(async (file) => [file.name, await readDataUrl(file)] as const);
  const pictures = Object.fromEntries(await Promise.all(loading));
  const candidates = files.filter((file) => !isImage(file) && !PART_OF_LEVEL.test(file.name));
  for (const file of candidates) {
    const content = (await isSave(file)) ? new Uint8Array(await file.arrayBuffer()) : await convertLevel(file, files);
    if (content) return { name: file.name, content, pictures };
  }
  const [scene] = candidates;
  if (!scene) throw new Error(`${files[0]?.name ?? ""} is part of a level: choose the level too`);
  return { name: scene.name, content: await readText(scene), pictures };
}

/** By its name, so that a damaged one is called that, or by how it starts, since downloads get renamed. */
async function isSave(file: File): Promise<boolean> {
  return /\.carom$/i.test(file.name) || (await file.slice(1, 6).text()) === "CAROM";
}
