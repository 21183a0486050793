/** Reading the user's files. */

import { readDataUrl, readText } from "../site/read-text.ts";
import type { Source } from "./source.ts";

/** In bytes, as for the command. */
export const LARGEST_FILE = 256 * 2 ** 20;

export const isImage = (file: File) => file.type.startsWith("image/");

/** A scene or a save, with the images among `others`. */
export async function read(main: File, others: File[]): Promise<Source> {
  const large = [main, ...others].find(({ size }) => size > LARGEST_FILE);
  if (large) throw new Error(`${large.name} is larger than the limit of ${LARGEST_FILE / 2 ** 20} MiB`);
  const images = others.filter(isImage).map(async (file) => [file.name, await readDataUrl(file)] as const);
  const content = (await isSave(main)) ? new Uint8Array(await main.arrayBuffer()) : await readText(main);
  return { name: main.name, content, pictures: Object.fromEntries(await Promise.all(images)) };
}

/** By its name, so that a damaged one is called that, or by how it starts, since downloads get renamed. */
async function isSave(file: File): Promise<boolean> {
  return /\.carom$/i.test(file.name) || (await file.slice(1, 6).text()) === "CAROM";
}
