import { Texture } from "carom";
import { readDataUrl } from "../site/read-text.ts";

/** The images of one world. Each keeps its file, as a `data:` URL, so that it can go into saves and links. */
export class Pictures {
  readonly textures = new Map<string, Texture>();
  readonly #files = new Map<string, string>();

  /** In order of name: they finish decoding in any order, and the same world must give the same file. */
  get files(): Record<string, string> {
    return Object.fromEntries([...this.#files].sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  /** Decodes an image that a scene or a save names. */
  async load(name: string, file: unknown): Promise<void> {
    // Any other address would have a shared link call on a stranger's server.
    if (typeof file !== "string" || !file.startsWith("data:")) throw new Error(`${name}: expected a data: URL`);
    this.#keep(await Texture.load(file, name), file);
  }

  /** Decodes a new image, and gives it a name that no other has. */
  async add(file: File): Promise<Texture> {
    const [decoded, url] = await Promise.all([Texture.load(file), readDataUrl(file)]);
    let name = file.name;
    for (let copy = 2; this.textures.has(name) && this.#files.get(name) !== url; copy++)
      name = `${file.name} (${copy})`;
    return this.#keep(Texture.from(decoded, name), url);
  }

  #keep(texture: Texture, file: string): Texture {
    this.textures.set(texture.name, texture);
    this.#files.set(texture.name, file);
    return texture;
  }
}
