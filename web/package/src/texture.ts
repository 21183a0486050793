/** The images that sprites and masks are made from. */

import { check_image_size } from "../wasm/carom_wasm.js";
import { whole } from "./check.ts";
import type { Scene } from "./types.ts";

/** Four bytes to a pixel, row by row from the top, as in `ImageData`. This is the form to use in Node. */
export interface Pixels {
  readonly data: Uint8Array | Uint8ClampedArray;
  readonly width: number;
  readonly height: number;
}

/** A part of an atlas, as `[x, y, width, height]`. */
export type Frame = readonly [number, number, number, number];

/** Anything that has pixels. An image element must have loaded. */
export type ImageSource = Texture | Pixels | ImageBitmap | HTMLImageElement | HTMLCanvasElement | OffscreenCanvas;

/** A copy of an image's pixels, and the name by which scenes and saves refer to it. */
export class Texture implements Pixels {
  readonly name: string;
  readonly data: Uint8ClampedArray<ArrayBuffer>;
  readonly width: number;
  readonly height: number;
  #canvas: OffscreenCanvas | undefined;

  private constructor({ data, width, height }: Pixels, name: string | undefined) {
    this.data = new Uint8ClampedArray(data);
    this.width = width;
    this.height = height;
    this.name = name ?? `${width}x${height}-${fingerprint(this.data)}`;
  }

  /** Copies an image. Without a name it gets one from its pixels, so the same picture has the same name in every run. */
  static from(image: ImageSource, name?: string): Texture {
    if (image instanceof Texture && (name ?? image.name) === image.name) return image;
    return new Texture(pixelsOf(image), name);
  }

  /** Fetches and decodes an image, in a page or a worker. Its name is the URL as it was given, or the file's name. */
  static async load(from: string | URL | Blob, name = nameOf(from)): Promise<Texture> {
    try {
      if (typeof createImageBitmap === "undefined") throw new Error("there is no decoder here: use `Texture.from`");
      const bitmap = await createImageBitmap(from instanceof Blob ? from : await download(from));
      try {
        return Texture.from(bitmap, name);
      } finally {
        bitmap.close();
      }
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : String(cause);
      throw new Error(`cannot load ${name ?? "the image"}: ${reason}`, { cause });
    }
  }

  /** Loads every image that a scene names, for `World.fromScene`. `base` is the URL of the scene's file. */
  static loadAll(scene: Scene, base?: string | URL): Promise<Texture[]> {
    const entries = scene.script ?? [];
    const bodies = [...(scene.bodies ?? []), ...entries.map((entry) => entry.add)];
    const shapes = [...bodies.flatMap((body) => body?.shapes ?? []), ...entries.map((entry) => entry.carve?.shape)];
    const names = shapes.flatMap((shape) =>
      shape?.type === "sprite" && typeof shape.image === "string" ? shape.image : [],
    );
    const locate = (name: string) => (base === undefined ? name : new URL(name, new URL(base, location.href)));
    return Promise.all([...new Set(names)].map((name) => Texture.load(locate(name), name)));
  }

  /** The pixels on a canvas, for a renderer. */
  get canvas(): OffscreenCanvas {
    if (!this.#canvas) {
      this.#canvas = new OffscreenCanvas(this.width, this.height);
      this.#canvas.getContext("2d")?.putImageData(new ImageData(this.data, this.width), 0, 0);
    }
    return this.#canvas;
  }

  /** A scene that is written as JSON holds the name. */
  toJSON(): string {
    return this.name;
  }
}

/** @internal The checked pixels of an image, which may be its own. */
export function pixelsOf(image: ImageSource): Pixels {
  if (typeof image === "string") throw new Error("image: a URL has to be loaded first, with `await Texture.load(url)`");
  const { data, width, height } = "data" in image ? image : readPixels(image);
  check_image_size(whole("width", width), whole("height", height));
  if (data.length === 4 * width * height) return { data, width, height };
  throw new Error(`image: ${width} × ${height} pixels of RGBA are ${4 * width * height} bytes, not ${data.length}`);
}

/** @internal The alpha of an image or a frame of it, which is all that the engine needs. */
export function alphaOf(image: Pixels, [x, y, width, height]: Frame = [0, 0, image.width, image.height]): Uint8Array {
  const [alpha, { data }] = [new Uint8Array(width * height), image];
  for (let row = 0, to = 0; row < height; row++) {
    let from = 4 * ((y + row) * image.width + x) + 3;
    for (const end = to + width; to < end; to++, from += 4) alpha[to] = data[from] ?? 0;
  }
  return alpha;
}

function nameOf(from: string | URL | Blob): string | undefined {
  if (!(from instanceof Blob)) return String(from);
  return from instanceof File ? from.name : undefined;
}

async function download(url: string | URL): Promise<Blob> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.blob();
}

function readPixels(image: Exclude<ImageSource, Pixels>): Pixels {
  const [width, height] =
    "naturalWidth" in image ? [image.naturalWidth, image.naturalHeight] : [image.width, image.height];
  if ("complete" in image && !(image.complete && width > 0)) throw new Error(`image: ${image.src} has not loaded`);
  check_image_size(width, height);
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("image: the browser gave no canvas to read it with");
  context.drawImage(image, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/** 64 bits from two multiplicative hashes, so that no two of a game's images share a name by chance. */
function fingerprint(data: Uint8ClampedArray<ArrayBuffer>): string {
  let [low, high] = [1, 2];
  for (const pixel of new Int32Array(data.buffer)) {
    low = Math.imul(low ^ pixel, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + low, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}
