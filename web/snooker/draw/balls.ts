import { IVORY, type Look, lookOf } from "../colours.ts";
import type { DVec2, Equipment } from "../core.ts";
import { TURN } from "../maths.ts";
import type { Camera } from "./camera.ts";
import { type Context, disc, shade, sprite } from "./paint.ts";
import type { Pose, Poses } from "./poses.ts";

/** The radius of a ball's six marks, in ball radii. */
const MARK = 0.2;
/** The radius of the two white caps of a striped ball, and of the patch of colour that it always shows. */
const [CAP, PATCH] = [0.92, 0.62];
/** A ball of a smaller radius, in pixels, has its number beside it and not on it. */
const LEGIBLE = 6;
/** The sprites' half-width, in ball radii: room for the shadow. */
const REACH = 1.7;

/** A sprite drawn in ball radii about its centre. */
function ballSprite(radius: number, draw: (ctx: Context) => void): HTMLCanvasElement {
  // Twice the screen's density, so that it stays sharp between pixels.
  const half = Math.ceil(2 * REACH * radius * devicePixelRatio);
  return sprite(2 * half, (ctx) => {
    ctx.setTransform(half / REACH, 0, 0, half / REACH, half, half);
    draw(ctx);
  });
}

/** Draws the balls at one size. Each is a flat colour, marks that turn with it, and the lamp's light, which does not. */
export class BallPainter {
  private readonly radius: number;
  private readonly shadow: HTMLCanvasElement;
  private readonly light: HTMLCanvasElement;

  constructor(
    private readonly equipment: Equipment,
    scale: number,
  ) {
    this.radius = equipment.ballRadius * scale;
    this.shadow = ballSprite(this.radius, (ctx) => {
      const blur = ctx.createRadialGradient(0.2, 0.3, 0.6, 0.2, 0.3, 1.35);
      disc(ctx, [0.2, 0.3], 1.35, shade(blur, [0, "#001006b0"], [1, "#00100600"]));
    });
    this.light = ballSprite(this.radius, (ctx) => {
      const round = ctx.createRadialGradient(-0.3, -0.35, 0, -0.1, -0.12, 1.16);
      disc(ctx, [0, 0], 1, shade(round, [0, "#ffffff48"], [0.4, "#ffffff00"], [0.55, "#00000000"], [1, "#00000090"]));
      const glint = ctx.createRadialGradient(-0.42, -0.48, 0, -0.42, -0.48, 0.28);
      disc(ctx, [0, 0], 1, shade(glint, [0.3, "#fffffff0"], [1, "#ffffff00"]));
    });
  }

  draw(ctx: Context, camera: Camera, poses: Poses, numbers: boolean): void {
    const balls = this.equipment.balls.flatMap((name, index) => {
      const pose = poses.get(index);
      const [x, y, dropped] = pose;
      return dropped < 1 ? { look: lookOf(name), at: camera.toScreen([x, y]), pose, dropped, cue: index === 0 } : [];
    });
    camera.usePixels(ctx);
    for (const { at, dropped } of balls) if (!dropped) stamp(ctx, this.shadow, at, this.radius);
    for (const { look, at, pose, dropped, cue } of balls) {
      const [radius, opacity] = [this.radius * (1 - 0.3 * dropped), 1 - dropped ** 2];
      ctx.globalAlpha = opacity;
      disc(ctx, at, radius, look.fill);
      if (look.striped) {
        drawCaps(ctx, camera, at, radius, pose, look);
        disc(ctx, at, PATCH * radius, look.fill);
      } else {
        ctx.globalAlpha = opacity * (cue ? 1 : 0.26);
        drawMarks(ctx, camera, at, radius, pose, look);
      }
      ctx.globalAlpha = opacity;
      stamp(ctx, this.light, at, radius);
    }
    ctx.globalAlpha = 1;
    if (numbers)
      this.drawNumbers(
        ctx,
        balls.filter(({ look, dropped }) => look.label && !dropped),
      );
  }

  private drawNumbers(ctx: Context, balls: { look: Look; at: DVec2 }[]): void {
    const fits = this.radius >= LEGIBLE;
    const [size, offset] = fits ? [(this.equipment.pool ? 1.05 : 1.4) * this.radius, 0] : [9, this.radius + 2.5];
    ctx.font = `700 ${size}px system-ui, "Liberation Sans", sans-serif`;
    ctx.textAlign = "center";
    for (const { look, at } of balls) {
      ctx.fillStyle = fits ? look.ink : "#ffffffe0";
      ctx.fillText(look.label, at[0] + offset, at[1] - offset + 0.36 * size, fits ? this.radius : size);
    }
  }
}

function stamp(ctx: Context, picture: HTMLCanvasElement, [x, y]: DVec2, radius: number): void {
  const half = REACH * radius;
  ctx.drawImage(picture, x - half, y - half, 2 * half, 2 * half);
}

type Axis = [across: number, along: number, up: number];

/** A ball's own three axes, as directions over the table. */
function axesOf([, , , x, y, z, w]: Pose): [Axis, Axis, Axis] {
  return [
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
    [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
    [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
  ];
}

/**
 * A cap is at both ends of one axis. From above, its rim is an ellipse, and where it passes over the ball's edge it
 * also covers the segment beyond that ellipse. Of the lower cap, only that segment less the ellipse shows.
 */
function drawCaps(ctx: Context, camera: Camera, at: DVec2, radius: number, pose: Pose, look: Look): void {
  const [[across, along, up]] = axesOf(pose);
  const [dx, dy] = camera.turn([across, along]);
  const [lean, height] = [Math.hypot(dx, dy), Math.sqrt(1 - CAP * CAP)];
  for (const upper of [false, true]) {
    const bearing = Math.atan2(dy, dx) + (upper === up > 0 ? 0 : Math.PI);
    const half = lean > height ? Math.acos(height / lean) : 0;
    ctx.beginPath();
    ctx.arc(...at, radius, bearing - half, bearing + half);
    ctx.fillStyle = IVORY;
    ctx.fill();
    const reach = radius * height * lean;
    const rim: DVec2 = [at[0] + reach * Math.cos(bearing), at[1] + reach * Math.sin(bearing)];
    ctx.beginPath();
    ctx.ellipse(...rim, CAP * radius * Math.abs(up), CAP * radius, bearing, 0, TURN);
    ctx.fillStyle = upper ? IVORY : look.fill;
    ctx.fill();
  }
}

/** A mark is at both ends of each of the ball's own axes. The upper one is drawn, foreshortened. */
function drawMarks(ctx: Context, camera: Camera, at: DVec2, radius: number, pose: Pose, look: Look): void {
  ctx.fillStyle = look.ink;
  for (const [across, along, up] of axesOf(pose)) {
    const reach = Math.sign(up) * radius * Math.sqrt(1 - MARK * MARK);
    const [dx, dy] = camera.turn([across * reach, along * reach]);
    ctx.beginPath();
    ctx.ellipse(at[0] + dx, at[1] + dy, MARK * radius * Math.abs(up), MARK * radius, Math.atan2(dy, dx), 0, TURN);
    ctx.fill();
  }
}
