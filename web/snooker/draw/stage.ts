import { byId } from "../../site/by-id.ts";
import type { DVec2, Equipment, Guide, Playback, Script } from "../core.ts";
import { type Cue, powerOf } from "../cue.ts";
import { clamp } from "../maths.ts";
import type { Settings } from "../settings.ts";
import { backswing, drawCue, drawGuide, drawInHand } from "./aids.ts";
import { BallPainter } from "./balls.ts";
import { Camera } from "./camera.ts";
import { type Context, contextOf } from "./paint.ts";
import { Poses } from "./poses.ts";
import { RAIL, drawTable } from "./table.ts";

/** Seconds that the cue takes to come through to the ball, and then to fade. */
const [DELIVERY, FADE] = [0.12, 0.45];
/** How much of the table the close-up spans, in metres: five balls. */
const CLOSE_UP = 0.26;

/** A shot that is being shown. */
interface Showing {
  playback: Playback;
  script: Script;
  /** When the cue strikes, in milliseconds of the page's clock. */
  strikes: number;
  lead: number;
  /** Seconds into the shot that the poses are at. */
  time: number;
  cueBall: DVec2;
  done: () => void;
}

/** The picture of the table. It draws only while something changes, and the table itself only when resized. */
export class Stage {
  camera: Camera;
  readonly canvas = byId("table", HTMLCanvasElement);
  private readonly front = contextOf(this.canvas);
  private readonly back = contextOf(byId("furniture", HTMLCanvasElement));
  private readonly lens = contextOf(byId("close-up", HTMLCanvasElement));
  private readonly poses: Poses;
  private painters: { table: BallPainter; closeUp: BallPainter } | undefined;
  private lensSize = 0;
  private showing: Showing | undefined;
  private requested = false;

  /** `predict` gives the guide for the stroke that `cue` is lining up. */
  constructor(
    private readonly equipment: Equipment,
    private readonly cue: Cue,
    private readonly settings: Settings,
    private readonly predict: () => Guide,
  ) {
    this.poses = new Poses(equipment.balls.length);
    this.camera = this.fit();
    new ResizeObserver(() => this.resize()).observe(this.canvas);
    // A move to a screen of another density changes no element's size.
    addEventListener("resize", () => this.resize());
  }

  /** Rests the balls, and drops any shot that is being shown. */
  lay(balls: (DVec2 | null)[]): void {
    this.showing?.playback.free();
    this.showing = undefined;
    balls.forEach((at, ball) => this.poses.put(ball, at));
    this.redraw();
  }

  /** Shows a shot whose cue strikes `lead` seconds from now, and then calls `done`, which must `lay` the balls. */
  show(playback: Playback, script: Script, lead: number, done: () => void): void {
    this.showing?.playback.free();
    this.poses.follow(playback, 0, 0);
    const [x, y] = this.poses.get(0);
    this.showing = { playback, script, strikes: performance.now() + 1000 * lead, lead, time: 0, cueBall: [x, y], done };
    this.redraw();
  }

  /** Ends the shot now. */
  skip(): void {
    this.showing?.done();
  }

  /** Asks for a frame. */
  redraw(): void {
    if (this.requested) return;
    this.requested = true;
    requestAnimationFrame((now) => {
      this.requested = false;
      this.draw(now);
    });
  }

  private fit(): Camera {
    const { width, height } = this.canvas.getBoundingClientRect();
    return Camera.fitting([width, height], this.equipment.size, RAIL + 0.01);
  }

  private resize(): void {
    const camera = (this.camera = this.fit());
    this.lensSize = Math.max(1, this.lens.canvas.clientWidth);
    this.painters = {
      table: new BallPainter(this.equipment, camera.scale),
      closeUp: new BallPainter(this.equipment, this.lensSize / CLOSE_UP),
    };
    camera.prepare(this.back);
    drawTable(this.back, camera, this.equipment);
    this.draw(performance.now());
  }

  private draw(now: number): void {
    if (!this.painters) return;
    const { front, camera, showing } = this;
    camera.prepare(front);
    if (showing) {
      this.drawShot(showing, (now - showing.strikes) / 1000, this.painters.table);
    } else if (this.cue.live) {
      const guide = this.predict();
      this.poses.put(0, this.cue.ball);
      this.drawAim(front, camera, this.painters.table, guide);
      const closeUp = new Camera([this.lensSize, this.lensSize], guide.ghost, this.lensSize / CLOSE_UP, camera.upright);
      closeUp.prepare(this.lens);
      drawTable(this.lens, closeUp, this.equipment);
      this.drawAim(this.lens, closeUp, this.painters.closeUp, guide);
    } else {
      this.painters.table.draw(front, camera, this.poses, this.settings.numbers);
    }
  }

  private drawAim(ctx: Context, camera: Camera, painter: BallPainter, guide: Guide): void {
    const { cue, equipment, settings } = this;
    if (cue.inHand) drawInHand(ctx, camera, equipment, cue.ball);
    if (settings.guide !== "off") drawGuide(ctx, camera, equipment, guide);
    painter.draw(ctx, camera, this.poses, settings.numbers);
    drawCue(ctx, camera, equipment.ballRadius, cue.ball, cue.stroke.strike, backswing(cue.power));
  }

  private drawShot(showing: Showing, time: number, painter: BallPainter): void {
    const { front, camera, equipment } = this;
    const { strike } = showing.script.stroke;
    const reached = clamp(time, showing.time, showing.script.duration);
    this.poses.follow(showing.playback, showing.time, reached);
    showing.time = reached;
    painter.draw(front, camera, this.poses, this.settings.numbers);
    if (time < FADE) {
      const drawnBack = backswing(powerOf(strike.speed, equipment));
      front.globalAlpha = clamp(1 - time / FADE, 0, 1);
      drawCue(front, camera, equipment.ballRadius, showing.cueBall, strike, drawnBack * swing(time, showing.lead));
      front.globalAlpha = 1;
    }
    if (time < showing.script.duration) this.redraw();
    else showing.done();
  }
}

/** How far back the cue is, from 0 to 1, `time` seconds after the strike: a slow draw, then the delivery. */
function swing(time: number, lead: number): number {
  if (time >= -DELIVERY || lead <= DELIVERY) return clamp(-time / DELIVERY, 0, 1);
  return Math.sin((Math.PI / 2) * clamp((time + lead) / (lead - DELIVERY), 0, 1)) ** 2;
}
