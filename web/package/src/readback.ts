/** Getting the pixels of what a browser has drawn or decoded. */

import { CaromError } from "./error.ts";
import type { Pixels } from "./texture.ts";

/** The side of a test picture that has each of the 256 alphas once. */
const PROBE_SIDE = 16;

export function readBack(image: CanvasImageSource, width: number, height: number): Pixels {
  if (!isAlphaTrue()) {
    throw new CaromError(
      "image",
      "image: this browser falsifies what is read from a canvas, to resist fingerprinting. " +
        "Allow this site to read canvas data, or give the pixels as { data, width, height }",
    );
  }
  const context = blankCanvas(width, height);
  context.drawImage(image, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/** Whether known alphas come back as they went in. Noise in the colours alone changes no body. */
function isAlphaTrue(): boolean {
  const [context, known] = [blankCanvas(PROBE_SIDE, PROBE_SIDE), new ImageData(PROBE_SIDE, PROBE_SIDE)];
  known.data.forEach((_, index) => (known.data[index] = index >> 2));
  context.putImageData(known, 0, 0);
  const { data } = context.getImageData(0, 0, PROBE_SIDE, PROBE_SIDE);
  return data.every((byte, index) => index % 4 !== 3 || byte === index >> 2);
}

function blankCanvas(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (context) return context;
  throw new CaromError("image", "image: the browser gave no canvas to read it with");
}
