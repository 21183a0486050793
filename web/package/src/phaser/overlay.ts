import type Phaser from "phaser";
import type { DebugShape } from "../index.ts";

/** px: the side of the square that marks a point. */
const DOT = 4;

/** Draws what the engine sees, in place of what was there. */
export function drawOverlay(graphics: Phaser.GameObjects.Graphics, shapes: readonly DebugShape[]): void {
  graphics.clear();
  for (const { color, points } of shapes) {
    const [rgb, alpha] = [parseInt(color.slice(1, 7), 16), parseInt(color.slice(7) || "ff", 16) / 0xff];
    const [[x, y] = [0, 0], ...rest] = points;
    if (rest.length === 0) {
      graphics.fillStyle(rgb, alpha).fillRect(x - DOT / 2, y - DOT / 2, DOT, DOT);
      continue;
    }
    graphics.lineStyle(1, rgb, alpha).beginPath().moveTo(x, y);
    for (const point of rest) graphics.lineTo(...point);
    if (rest.length > 1) graphics.closePath();
    graphics.strokePath();
  }
}
