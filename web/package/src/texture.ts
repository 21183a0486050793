/** The images that sprites and masks are made from. */

import { check_image_size } from "../wasm/carom_wasm.js";
import { mustBe, record, text, whole } from "./check.ts";
import { CaromError, invalid, reasonOf } from "./error.ts";
import type { ClampedBytes, Global } from "./platform.ts";
import { readBack } from "./readback.ts";
import { guarded } from "./traps.ts";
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
export type ImageSource =
  Texture | Pixels | Global<"ImageBitmap" | "HTMLImageElement" | "HTMLCanvasElement" | "OffscreenCanvas">;

const checkSize = guarded(check_image_size);

/** A copy of an image's pixels, and the name by which scenes and saves refer to it. */
export class Texture implements Pixels {
  readonly name: string;
  readonly data: ClampedBytes;
  readonly width: number;
  readonly height: number;
  /** @internal If its name is automatic: a name from all its bytes, which no other picture has. */
  readonly fingerprint: string | undefined;
  #canvas: OffscreenCanvas | undefined;

  private constructor(image: ImageSource, name: string | undefined) {
    const { data, width, height } = pixelsOf(image);
    this.data = new Uint8ClampedArray(data);
    this.width = width;
    this.height = height;
    this.fingerprint = name === undefined ? nameFrom(this, RGBA) : undefined;
    // Browsers agree on a file's alpha, but each manages and rounds its colours in its own way.
    const isDecoded = "naturalWidth" in image || "close" in image;
    this.name = name ?? (isDecoded ? undefined : this.fingerprint) ?? nameFrom(this, ALPHA);
    Object.freeze(this);
  }

  /** Copies an image. Without a name it gets one from its pixels, which is the same in every run and every browser. */
  static from(image: ImageSource, name?: string): Texture {
    if (name !== undefined) text("name", name);
    return image instanceof Texture && (name ?? image.name) === image.name ? image : new Texture(image, name);
  }

  /** Fetches and decodes an image, in a page or a worker. Its name is the URL as it was given, or the file's name. */
  static async load(from: string | Global<"URL" | "Blob">, name = nameOf(from)): Promise<Texture> {
    const isSource = typeof from === "string" || from instanceof URL || (from as unknown) instanceof Blob;
    if (!isSource) throw mustBe("from", "a URL or a Blob", from);
    if (name !== undefined) text("name", name);
    try {
      if (typeof createImageBitmap === "undefined") throw new Error("there is no decoder here: use `Texture.from`");
      const bitmap = await createImageBitmap(from instanceof Blob ? from : await download(from));
      try {
        return Texture.from(bitmap, name);
      } finally {
        bitmap.close();
      }
    } catch (cause) {
      const code = cause instanceof CaromError ? cause.code : "image";
      throw new CaromError(code, `cannot load ${name ?? "the image"}: ${reasonOf(cause)}`, { cause });
    }
  }

  /** Loads every image that a scene names, for `World.fromScene`. `base` is the URL of the scene's file. */
  static async loadAll(scene: Scene, base?: string | Global<"URL">): Promise<Texture[]> {
    if (base !== undefined && !(base instanceof URL)) text("base", base);
    const locate = (name: string) => {
      const path = name.replaceAll("\\", "/");
      return base === undefined ? path : new URL(path, new URL(base, location.href));
    };
    return Promise.all(
      [...new Set(imageNames(record("scene", scene)))].map((name) => Texture.load(locate(name), name)),
    );
  }

  /** The pixels on a canvas, for a renderer. */
  get canvas(): Global<"OffscreenCanvas"> {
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
  if (typeof image === "string") throw invalid("image", "a URL has to be loaded first, with `await Texture.load(url)`");
  if (typeof (image as Partial<Pixels> | undefined)?.width !== "number") throw mustBe("image", "an image", image);
  const { data, width, height } = "data" in image ? image : drawnPixels(image);
  checkSize(whole("width", width), whole("height", height));
  if (!ArrayBuffer.isView(data) || data.BYTES_PER_ELEMENT !== 1) throw mustBe("image.data", "a Uint8Array", data);
  if (data.length === 4 * width * height) return { data, width, height };
  throw invalid("image", `${width} × ${height} pixels of RGBA are ${4 * width * height} bytes, not ${data.length}`);
}

/** @internal The alpha of a frame of an image, which is all that the engine needs. */
export function alphaOf(image: Pixels, [x, y, width, height]: Frame): Uint8Array {
  const [alpha, { data }] = [new Uint8Array(width * height), image];
  for (let row = 0, to = 0; row < height; row++) {
    let from = 4 * ((y + row) * image.width + x) + 3;
    for (const end = to + width; to < end; to++, from += 4) alpha[to] = data[from] ?? 0;
  }
  return alpha;
}

/** The images that are named anywhere in a description. */
function imageNames(value: unknown): string[] {
  if (typeof value !== "object" || value === null || value instanceof Texture) return [];
  if ("image" in value && typeof value.image === "string") return [value.image];
  return Object.entries(value).flatMap(([key, inner]) => (key === "data" ? [] : imageNames(inner)));
}

function nameOf(from: string | URL | Blob): string | undefined {
  if (typeof from === "string" || from instanceof URL) return String(from);
  return (from as Partial<File> | undefined)?.name;
}

async function download(url: string | URL): Promise<Blob> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.blob();
}

function drawnPixels(image: Exclude<ImageSource, Pixels>): Pixels {
  if (Object.getPrototypeOf(image) === Object.prototype) throw invalid("image", "it has no `data`");
  const [width, height] =
    "naturalWidth" in image ? [image.naturalWidth, image.naturalHeight] : [image.width, image.height];
  if ("complete" in image && !(image.complete && width > 0)) {
    throw new CaromError("image", `image: ${image.src} has not loaded`);
  }
  checkSize(width, height);
  return readBack(image, width, height);
}

/** The bits of a pixel that a name is made from. */
const [RGBA, ALPHA] = [~0, 0xff << 24];

/** The size, and 64 bits from two multiplicative hashes, so that no two of a game's images share a name by chance. */
function nameFrom({ data, width, height }: Texture, channels: number): string {
  let [low, high] = [1, 2];
  for (const pixel of new Int32Array(data.buffer)) {
    low = Math.imul(low ^ (pixel & channels), 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + low, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return `${width}x${height}-${[high, low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("")}`;
}
