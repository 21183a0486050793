/** Small helpers for the 2D canvas. */

import { make } from "../../site/dom.ts";
import type { DVec2 } from "../core.ts";
import { TURN } from "../maths.ts";

export type Context = CanvasRenderingContext2D;

/** The drawing context of a canvas. */
export function contextOf(canvas: HTMLCanvasElement): Context {
  const ctx = canvas.getContext("2d");
  if (!ctx) throw new Error("this browser cannot draw on a canvas");
  return ctx;
}

/** A square picture, drawn once. */
export function sprite(pixels: number, draw: (ctx: Context) => void): HTMLCanvasElement {
  const canvas = make("canvas", { width: pixels, height: pixels });
  draw(contextOf(canvas));
  return canvas;
}

/** Gives a gradient its colours, by their offsets. */
export function shade(gradient: CanvasGradient, ...stops: [number, string][]): CanvasGradient {
  for (const stop of stops) gradient.addColorStop(...stop);
  return gradient;
}

/** Starts a path that is one circle. */
export function circle(ctx: Context, [x, y]: DVec2, radius: number): void {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, TURN);
}

/** Fills a circle. */
export function disc(ctx: Context, at: DVec2, radius: number, fill: string | CanvasGradient): void {
  circle(ctx, at, radius);
  ctx.fillStyle = fill;
  ctx.fill();
}

/** Starts a path through some points. */
export function polyline(ctx: Context, points: DVec2[]): void {
  ctx.beginPath();
  for (const point of points) ctx.lineTo(...point);
}
