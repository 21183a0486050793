import { byId } from "../../site/by-id.ts";
import type { DVec2, Equipment, Guide, Nomination, Playback, Script } from "../core.ts";
import { type Cue, powerOf } from "../cue.ts";
import { clamp } from "../maths.ts";
import type { Settings } from "../settings.ts";
import { backswing, drawCue, drawGuide, drawHandle, drawNomination, drawZone } from "./aids.ts";
import { BallPainter } from "./balls.ts";
import { Camera } from "./camera.ts";
import { type Context, contextOf } from "./paint.ts";
import { Poses } from "./poses.ts";
import { drawTable } from "./table.ts";
import { Zoom } from "./zoom.ts";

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

/** The picture of the table. It draws only while something changes, and the table itself only when the view does. */
export class Stage {
  camera: Camera;
  readonly canvas = byId("table", HTMLCanvasElement);
  private readonly front = contextOf(this.canvas);
  private readonly back = contextOf(byId("furniture", HTMLCanvasElement));
  private readonly lens = contextOf(byId("close-up", HTMLCanvasElement));
  private readonly zoom = new Zoom();
  private poses: Poses;
  /** The view of the whole table. */
  private whole: Camera;
  /** For `camera`, once the table has been painted for it. */
  private painters: { table: BallPainter; closeUp: BallPainter } | undefined;
  private lensSize = 0;
  private showing: Showing | undefined;
  /** The ball that is ringed while balls are being placed. */
  private picked: number | undefined;
  /** Whether the stroke has changed since a zoomed view last followed it. */
  private strayed = false;
  /** Whether a pointer is down on the table, which must then hold still under it. */
  private pressed = false;
  private requested = false;

  constructor(
    private equipment: Equipment,
    private readonly cue: Cue,
    private readonly settings: Settings,
  ) {
    this.poses = new Poses(equipment.balls.length);
    this.camera = this.whole = this.fit();
    new ResizeObserver(() => this.resize()).observe(this.canvas);
    // A move to a screen of another density changes no element's size.
    addEventListener("resize", () => this.resize());
    for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
      this.canvas.addEventListener(type, () => {
        this.pressed = type === "pointerdown";
        this.redraw();
      });
    }
  }

  /** Changes the table and the balls for those of another match. They have then to be laid. */
  furnish(equipment: Equipment): void {
    this.zoom.forget();
    [this.equipment, this.poses] = [equipment, new Poses(equipment.balls.length)];
    [this.whole, this.painters] = [this.fit(), undefined];
  }

  /** Rests the balls, and drops any shot that is being shown. `picked` is the ball that is being placed, if one is. */
  lay(balls: (DVec2 | null)[], picked?: number): void {
    this.showing?.playback.free();
    if (this.showing) this.zoom.forget();
    [this.showing, this.picked] = [undefined, picked];
    balls.forEach((at, ball) => this.poses.put(ball, at));
    this.redraw();
  }

  /** Draws a stroke that has changed, and keeps it in view. */
  follow(): void {
    this.strayed = true;
    this.redraw();
  }

  toggleZoom(): void {
    this.zoom.toggle(this.whole, this.equipment);
    this.follow();
  }

  /** Zooms by `ratio` between two fingers, which have moved from one pixel to another. */
  pinch(from: DVec2, to: DVec2, ratio: number): void {
    this.zoom.pinch(this.whole, from, to, ratio);
    this.strayed = false;
    this.redraw();
  }

  /** Shows a shot whose cue strikes `lead` seconds from now, and then calls `done`, which must `lay` the balls. */
  show(playback: Playback, script: Script, lead: number, done: () => void): void {
    this.showing?.playback.free();
    this.poses.follow(playback, 0, 0);
    const cueBall = this.poses.placeOf(0);
    this.showing = { playback, script, strikes: performance.now() + 1000 * lead, lead, time: 0, cueBall, done };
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
    return Zoom.whole([width, height], this.equipment);
  }

  private resize(): void {
    [this.whole, this.painters] = [this.fit(), undefined];
    this.lensSize = Math.max(1, this.lens.canvas.clientWidth);
    this.draw(performance.now());
  }

  /** Paints the table, if the view is not the one that it was painted for. */
  private look(camera: Camera): NonNullable<Stage["painters"]> {
    if (this.painters && camera.matches(this.camera)) return this.painters;
    this.camera = camera;
    camera.prepare(this.back);
    drawTable(this.back, camera, this.equipment);
    return (this.painters = {
      table: new BallPainter(this.equipment, camera.scale),
      closeUp: new BallPainter(this.equipment, this.lensSize / CLOSE_UP),
    });
  }

  private draw(now: number): void {
    if (!this.lensSize) return;
    const { front, showing, cue, zoom, picked } = this;
    const guide = cue.live ? cue.predict(this.settings.guide === "full") : undefined;
    if (guide && this.strayed && !this.pressed) {
      zoom.follow(this.whole, cue.ball, guide.ghost);
      this.strayed = false;
    }
    byId("zoom", HTMLElement).ariaPressed = String(zoom.isOn);
    // Only a person at the table looks closely. A shot is seen whole.
    const painters = this.look(guide || (picked !== undefined && !showing) ? zoom.of(this.whole) : this.whole);
    const { camera } = this;
    camera.prepare(front);
    if (showing) {
      this.drawShot(showing, (now - showing.strikes) / 1000, painters.table);
    } else if (guide) {
      this.poses.put(0, cue.ball);
      this.drawAim(front, camera, painters.table, guide);
      const closeUp = new Camera([this.lensSize, this.lensSize], guide.ghost, this.lensSize / CLOSE_UP, camera.upright);
      closeUp.prepare(this.lens);
      drawTable(this.lens, closeUp, this.equipment);
      this.drawAim(this.lens, closeUp, painters.closeUp, guide);
    } else {
      painters.table.draw(front, camera, this.poses, this.settings.numbers);
      if (picked !== undefined && !this.poses.get(picked)[2])
        drawHandle(front, camera, this.equipment.ballRadius, this.poses.placeOf(picked));
    }
  }

  private drawAim(ctx: Context, camera: Camera, painter: BallPainter, guide: Guide<Nomination>): void {
    const { cue, equipment, settings } = this;
    if (cue.zone) {
      drawZone(ctx, camera, cue.zone);
      drawHandle(ctx, camera, equipment.ballRadius, cue.ball);
    }
    if (settings.guide !== "off") drawGuide(ctx, camera, equipment, guide);
    drawNomination(ctx, camera, equipment, guide.nomination, (ball) => this.poses.placeOf(ball));
    painter.draw(ctx, camera, this.poses, settings.numbers);
    drawCue(ctx, camera, equipment.ballRadius, cue.ball, cue.stroke.strike, backswing(cue.power));
  }

  private drawShot(showing: Showing, time: number, painter: BallPainter): void {
    const { front, camera, equipment } = this;
    const { strike } = showing.script;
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
