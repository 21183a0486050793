import { MaskQuestion, PairQuestion, RawMask } from "../wasm/carom_wasm.js";
import { finite, list, mustBe, options, point, rayNumbers, reach, record, regionNumbers, whole } from "./check.ts";
import { invalid } from "./error.ts";
import type { Bytes } from "./platform.ts";
import { Tape } from "./tape.ts";
import { alphaOf, type Frame, type ImageSource, pixelsOf } from "./texture.ts";
import { guarded, guardMethods } from "./traps.ts";
import type { PixelRect, Point, Polygon, Ray, RayHit, Region, Vec2 } from "./types.ts";

/** Where a mask lies: its point `p` goes to `at + rotate(angle) * (scale * (p - pivot))`. A negative scale flips. */
export interface Placement {
  at?: Point;
  angle?: number;
  scale?: Point;
  pivot?: Point;
}

/** Which pixels of an image a mask takes. */
export interface MaskOptions {
  /** The alpha at or above which a pixel is solid. By default 128. */
  threshold?: number;
  /** A part of an atlas, as `[x, y, width, height]`. */
  frame?: Frame;
}

guardMethods(RawMask);
const newMask = guarded((...given: ConstructorParameters<typeof RawMask>) => new RawMask(...given));

/**
 * Which pixels of an image are solid, for exact tests without a world. Pixel (i, j) is the square from [i, j] to
 * [i + 1, j + 1], and y grows down the image.
 *
 * A test of two masks takes the placement of the other, and of this one if that has one too.
 */
export class Mask {
  readonly width: number;
  readonly height: number;
  readonly #raw: RawMask;

  constructor(image: ImageSource, which?: MaskOptions) {
    this.#raw = (image as unknown) instanceof RawMask ? (image as unknown as RawMask) : rawMask(image, which);
    [this.width, this.height] = this.#ask(MaskQuestion.Size).point();
    Object.freeze(this);
  }

  /** @internal */
  static around(raw: RawMask): Mask {
    return new Mask(raw as unknown as ImageSource);
  }

  /** The number of solid pixels. */
  count(): number {
    return this.#ask(MaskQuestion.Count).number();
  }

  /** The number of groups of solid pixels that are joined side to side. */
  islandCount(): number {
    return this.#ask(MaskQuestion.Islands).number();
  }

  /** The number of empty areas that are enclosed. */
  holeCount(): number {
    return this.#ask(MaskQuestion.Holes).number();
  }

  /** The tightest rectangle around the solid pixels, if there are any. */
  bounds(): PixelRect | undefined {
    return this.#ask(MaskQuestion.Bounds).maybe((tape) => tape.rect());
  }

  /** A byte for each pixel, row by row from the top: 255 if it is solid, and otherwise 0. */
  alpha(): Bytes {
    return this.#raw.alpha() as Bytes;
  }

  /** A smooth outline of the solid pixels. */
  trace(): Required<Polygon>[] {
    return this.#ask(MaskQuestion.Trace).region();
  }

  /** Whether the pixel under a point is solid. */
  contains(at: Point): boolean {
    return this.#ask(MaskQuestion.Contains, point("at", at)).flag();
  }

  /** The closest point of any solid pixel, if one is within `range`. */
  closestPoint(at: Point, range?: number): Vec2 | undefined {
    return this.#ask(MaskQuestion.ClosestPoint, [...point("at", at), reach("range", range)]).maybe((tape) =>
      tape.point(),
    );
  }

  /** Whether a solid pixel shares area with a circle. */
  overlapsCircle(center: Point, radius: number): boolean {
    return this.#ask(MaskQuestion.OverlapsCircle, [...point("center", center), finite("radius", radius)]).flag();
  }

  /** Where a ray first meets a solid pixel. */
  castRay(ray: Ray): RayHit | undefined {
    return this.#ask(MaskQuestion.CastRay, rayNumbers(ray)).maybe((tape) => tape.rayHit());
  }

  /** Whether a solid pixel shares area with one of `other`. Touching edges is no overlap. */
  overlaps(other: Mask, theirs?: Placement, own?: Placement): boolean {
    return this.#compare(PairQuestion.Overlaps, other, theirs, own).flag();
  }

  /** How many of this mask's solid pixels share area with one of `other`. */
  overlapCount(other: Mask, theirs?: Placement, own?: Placement): number {
    return this.#compare(PairQuestion.Count, other, theirs, own).number();
  }

  /** Those pixels, and the rectangle around them. */
  overlap(other: Mask, theirs?: Placement, own?: Placement): { rect: PixelRect; pixels: Vec2[] } | undefined {
    const answer = this.#compare(PairQuestion.Pixels, other, theirs, own);
    return answer.maybe((tape) => ({ rect: tape.rect(), pixels: tape.points() }));
  }

  /** The unit vector, in this mask's frame, along which moving `other` shrinks the overlap fastest. */
  overlapNormal(other: Mask, theirs?: Placement, own?: Placement): Vec2 | undefined {
    return this.#compare(PairQuestion.Normal, other, theirs, own).maybe((tape) => tape.point());
  }

  /** Empties the pixels whose centres are in a region, and returns the rectangle around those that changed. */
  clear(region: Region): PixelRect | undefined {
    return this.#paint(region, false);
  }

  /** The opposite of {@link clear}. */
  fill(region: Region): PixelRect | undefined {
    return this.#paint(region, true);
  }

  #paint(region: Region, solid: boolean): PixelRect | undefined {
    return new Tape(this.#raw.paint(regionNumbers(region), solid)).maybe((tape) => tape.rect());
  }

  #ask(question: MaskQuestion, numbers: readonly number[] = []): Tape {
    return new Tape(this.#raw.ask(question, new Float32Array(numbers)));
  }

  #compare(question: PairQuestion, other: Mask, theirs?: Placement, own?: Placement): Tape {
    if (!(other instanceof Mask)) throw mustBe("other", "a mask", other);
    return new Tape(this.#raw.compare(other.#raw, question, numbers(own).concat(numbers(theirs))));
  }
}

function rawMask(image: ImageSource, which: MaskOptions | undefined): RawMask {
  const { threshold = 128, frame } = options(which, ["threshold", "frame"]);
  const pixels = pixelsOf(image);
  const [x, y, width, height] = frame === undefined ? [0, 0, pixels.width, pixels.height] : list("frame", frame, 4);
  for (const number of [x, y, width, height]) whole("frame", number);
  if (x + width > pixels.width || y + height > pixels.height) {
    throw invalid("frame", `it reaches outside the image, which is ${pixels.width} × ${pixels.height} pixels`);
  }
  // Only the frame crosses into wasm, so that its cost does not grow with the atlas.
  return newMask(alphaOf(pixels, [x, y, width, height]), width, height, whole("threshold", threshold, 255));
}

const [ZERO, ONE] = [
  [0, 0],
  [1, 1],
] as const;

function numbers(placement: Placement = {}): number[] {
  const { at = ZERO, angle = 0, scale = ONE, pivot = ZERO } = record("placement", placement);
  const [a, s, p] = [point("at", at), point("scale", scale), point("pivot", pivot)];
  return [a[0], a[1], finite("angle", angle), s[0], s[1], p[0], p[1]];
}
