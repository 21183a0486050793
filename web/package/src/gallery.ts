import { alphaOf, type Texture } from "./texture.ts";

/** What a step, a removal and a new texture's pixel pay toward a sweep, which costs 1 for each body and texture. */
export const CREDIT = { step: 1, removal: 8, pixel: 1 / 16 };

/**
 * The textures of one world, by the names that its sprites have for them. The engine keeps only masks: it asks here for
 * the pixels of a sprite as it makes one.
 *
 * Those that no sprite uses are swept out, each time that enough has changed to pay for the search.
 */
export class Gallery {
  /** It is replaced and not altered while a checkpoint shares it. */
  #textures = new Map<string, Texture>();
  #isShared = false;
  /** Those that the world was opened with, which its game or its script may name at any time. */
  readonly #pinned = new Map<string, Texture>();
  /** The names given to pictures whose automatic name was taken, by their fingerprints. */
  readonly #twins = new Map<string, string>();
  #twinCount = 1;
  #credit = 0;

  get(name: string): Texture | undefined {
    return this.#textures.get(name) ?? this.#pinned.get(name);
  }

  /** Takes a texture in, and returns the name that it has in this world. */
  add(texture: Texture): string {
    const name = this.#nameFor(texture);
    if (this.get(name) === texture) return name;
    if (this.#isShared) [this.#textures, this.#isShared] = [new Map(this.#textures), false];
    this.#textures.set(name, texture);
    this.#credit += CREDIT.pixel * texture.width * texture.height;
    return name;
  }

  /** Keeps a texture for as long as the world lasts, and returns its name. A save may know it by its fingerprint. */
  pin(texture: Texture): string {
    const name = this.#nameFor(texture);
    this.#pinned.set(name, texture);
    if (texture.fingerprint !== undefined) this.#pinned.set(texture.fingerprint, texture);
    return name;
  }

  /** Adds to the credit, and sweeps if that now covers it. */
  tidy(credit: number, bodies: number, namesInUse: () => string[]): void {
    if (this.#textures.size === 0 || (this.#credit += credit) < bodies + this.#textures.size) return;
    const used = new Set(namesInUse());
    this.#textures = new Map([...this.#textures].filter(([name]) => used.has(name)));
    for (const [fingerprint, name] of this.#twins) if (!this.get(name)) this.#twins.delete(fingerprint);
    [this.#credit, this.#isShared] = [0, false];
  }

  snapshot(): ReadonlyMap<string, Texture> {
    this.#isShared = true;
    return this.#textures;
  }

  restore(textures: ReadonlyMap<string, Texture>): void {
    [this.#textures, this.#isShared] = [textures as Map<string, Texture>, true];
  }

  clear(): void {
    this.restore(new Map());
    this.#pinned.clear();
  }

  /** For the engine: the width and height of an image, if there is one of this name. */
  size(name: string): number[] | undefined {
    const texture = this.get(name);
    return texture && [texture.width, texture.height];
  }

  /** For the engine: the alpha of a frame of an image. */
  alpha(name: string, x: number, y: number, width: number, height: number): Uint8Array | undefined {
    const texture = this.get(name);
    return texture && alphaOf(texture, [x, y, width, height]);
  }

  /** Pictures that differ only in colour may have one automatic name, and are then numbered in the order they come. */
  #nameFor({ name, fingerprint }: Texture): string {
    if (fingerprint === undefined) return name;
    const twin = this.#twins.get(fingerprint);
    if (twin !== undefined) return twin;
    if ((this.get(name)?.fingerprint ?? fingerprint) === fingerprint) return name;
    const numbered = `${name}-${++this.#twinCount}`;
    this.#twins.set(fingerprint, numbered);
    return numbered;
  }
}
