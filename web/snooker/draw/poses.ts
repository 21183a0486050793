import type { DVec2, Playback } from "../core.ts";

/** Numbers for each ball, as `Playback.advance` lays them out. */
const STRIDE = 7;

/** Where a ball is, how far it has dropped (1 is out of sight), and its turn as a quaternion. */
export type Pose = [x: number, y: number, dropped: number, qx: number, qy: number, qz: number, qw: number];

/** The balls as they are drawn. Each keeps its turn from one shot to the next. */
export class Poses {
  private readonly numbers: Float64Array;

  constructor(count: number) {
    this.numbers = new Float64Array(count * STRIDE);
    for (let ball = 0; ball < count; ball++) {
      // Any turn will do, so long as the balls of a rack do not all match.
      const turn = [1, 2, 3, 4].map((axis) => Math.sin(axis * (ball + 1) * 2.4));
      this.numbers.set([0, 0, 1, ...turn.map((part) => part / Math.hypot(...turn))], ball * STRIDE);
    }
  }

  get(ball: number): Pose {
    return [...this.numbers.subarray(ball * STRIDE, (ball + 1) * STRIDE)] as Pose;
  }

  /** Where a ball is, whether or not it has dropped. */
  placeOf(ball: number): DVec2 {
    const [x, y] = this.get(ball);
    return [x, y];
  }

  /** Rests a ball at a point, or takes it off the table. */
  put(ball: number, at: DVec2 | null): void {
    this.numbers.set(at ? [...at, 0] : [0, 0, 1], ball * STRIDE);
  }

  /** Follows a shot from one time to another. */
  follow(playback: Playback, from: number, to: number): void {
    playback.advance(from, to, this.numbers);
  }
}
