import type { DVec2 } from "../core.ts";

/** A view of the table on a canvas. It turns metres into CSS pixels and back. */
export class Camera {
  private readonly toPixels: DOMMatrix;

  /** Puts `center` in the middle of a box of `size` pixels. Baulk is at the bottom if `upright`, or else on the left. */
  constructor(
    readonly size: DVec2,
    readonly center: DVec2,
    /** Pixels to the metre. */
    readonly scale: number,
    readonly upright: boolean,
  ) {
    const turned = upright ? [scale, 0, 0, -scale] : [0, scale, scale, 0];
    this.toPixels = new DOMMatrix([...turned, size[0] / 2, size[1] / 2]).translate(-center[0], -center[1]);
  }

  /** The largest view, either way up, of a table with a border of so many metres all round. */
  static fitting(size: DVec2, [width, length]: DVec2, border: number): Camera {
    const scaleFor = (across: number, along: number) =>
      Math.min(across / (width + 2 * border), along / (length + 2 * border));
    const [upright, lying] = [scaleFor(size[0], size[1]), scaleFor(size[1], size[0])];
    // A window can be too small to leave the table any room.
    return new Camera(size, [width / 2, length / 2], Math.max(upright, lying, 1), upright > lying);
  }

  /** Whether another shows just the same. */
  matches(other: Camera): boolean {
    return String([this.size, this.toPixels]) === String([other.size, other.toPixels]);
  }

  toScreen([x, y]: DVec2): DVec2 {
    const { a, b, c, d, e, f } = this.toPixels;
    return [a * x + c * y + e, b * x + d * y + f];
  }

  toTable([x, y]: DVec2): DVec2 {
    const point = this.toPixels.inverse().transformPoint({ x, y });
    return [point.x, point.y];
  }

  /** A direction on the screen, as a direction on the table of the same length. Either view is its own inverse. */
  turn([x, y]: DVec2): DVec2 {
    return this.upright ? [x, -y] : [y, x];
  }

  /** Sizes a canvas for the screen's density, and clears it. */
  prepare(ctx: CanvasRenderingContext2D): void {
    const [width, height] = [Math.round(this.size[0] * devicePixelRatio), Math.round(this.size[1] * devicePixelRatio)];
    if (ctx.canvas.width !== width || ctx.canvas.height !== height) Object.assign(ctx.canvas, { width, height });
    ctx.resetTransform();
    ctx.clearRect(0, 0, width, height);
  }

  /** Makes `ctx` draw in CSS pixels. */
  usePixels(ctx: CanvasRenderingContext2D): void {
    ctx.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  }

  /** Makes `ctx` draw in the table's metres. */
  useMetres(ctx: CanvasRenderingContext2D): void {
    const { a, b, c, d, e, f } = this.toPixels;
    this.usePixels(ctx);
    ctx.transform(a, b, c, d, e, f);
  }
}
