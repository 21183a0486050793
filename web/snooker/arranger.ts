import type { DVec2 } from "./core.ts";
import type { Stage } from "./draw/stage.ts";
import type { Flow } from "./flow.ts";
import { distance } from "./maths.ts";

/** A ball that is held this far beyond a cushion, in metres, is taken off the table. */
const OFF = 0.06;

/** Moves the balls about in practice. A ball that is held is only shown so, until it is dropped. */
export class Arranger {
  /** The ball that was last picked, which the keys move. */
  private ball = 0;
  /** Where it is held: `null` is off the table. */
  private held: DVec2 | null | undefined;

  constructor(
    private readonly flow: Flow,
    private readonly stage: Stage,
  ) {}

  /** Whether balls are being placed. */
  get live(): boolean {
    return this.flow.activity.type === "arranging";
  }

  /** Picks the ball nearest to a point, if the point is on it or within `reach` metres, and says where it lies. */
  pick(point: DVec2, reach: number): DVec2 | undefined {
    const { balls } = this.flow.view;
    const distances = balls.map((at) => (at ? distance(at, point) : Infinity));
    const least = Math.min(...distances);
    if (!this.live || least > Math.max(reach, this.flow.equipment.ballRadius)) return undefined;
    this.select(distances.indexOf(least));
    return balls[this.ball] ?? undefined;
  }

  /** Picks the next ball on the table. */
  pickNext(): void {
    const present = this.flow.view.balls.flatMap((at, ball) => (at ? ball : []));
    this.select(present.find((ball) => ball > this.ball) ?? present[0] ?? 0);
  }

  /** Shows the ball as near to a point as there is room, or gone if the point is off the table. */
  hold(wish: DVec2): void {
    if (!this.live) return;
    const { size, lastBall } = this.flow.equipment;
    const isOff = wish.some((along, axis) => along < -OFF || along > (size[axis] ?? 0) + OFF);
    this.held = isOff && this.ball !== lastBall ? null : this.room(wish);
    this.stage.lay(this.flow.view.balls.with(this.ball, this.held), this.ball);
  }

  /** Leaves the ball where it is held. */
  drop(): void {
    if (this.live && this.held !== undefined) this.flow.arrange(this.ball, this.held);
    this.letGo();
  }

  /** Shows the balls as they really lie. */
  letGo(): void {
    this.held = undefined;
    if (this.live) this.stage.lay(this.flow.view.balls, this.ball);
  }

  /** Moves the ball by so many metres. */
  nudge([x, y]: DVec2): void {
    const at = this.flow.view.balls[this.ball];
    if (at) this.place(this.ball, [at[0] + x, at[1] + y]);
  }

  /** Takes the ball off the table, if the frame can do without it. */
  remove(): void {
    if (this.ball !== this.flow.equipment.lastBall) this.place(this.ball, [-Infinity, 0]);
  }

  /** Brings a ball back, to the middle of the table. */
  restore(ball: number): void {
    const [width, length] = this.flow.equipment.size;
    this.place(ball, [width / 2, length / 2]);
  }

  private place(ball: number, wish: DVec2): void {
    this.ball = ball;
    this.hold(wish);
    this.drop();
  }

  private select(ball: number): void {
    this.ball = ball;
    this.letGo();
  }

  private room(wish: DVec2): DVec2 | null {
    const [x, y] = this.flow.game.room(this.ball, ...wish) ?? [];
    return x === undefined || y === undefined ? null : [x, y];
  }
}
