import type { Colour, DVec2, Equipment, Game, Stroke, View } from "./core.ts";
import { DEGREE, clamp, wrap } from "./maths.ts";

/** The highest that the butt is raised, in radians: enough for a massé. */
export const MAX_ELEVATION = 80 * DEGREE;
/** The gentlest stroke, as a share of the power control, so that a stroke always moves the ball. */
const LEAST_POWER = 0.04;

/** Where a cue speed is on the power control, from 0 to 1. Speed goes as its square, to leave room for soft strokes. */
export function powerOf(speed: number, equipment: Equipment): number {
  return Math.sqrt(speed / equipment.maxCueSpeed);
}

/** The balls that can be named. To name the ball on is to do without a free ball. */
export function nominees({ freeBall, on, nominations }: View): Colour[] {
  return freeBall && on ? [on, ...nominations] : nominations;
}

/** The stroke that a player is lining up. Every control changes it through here, and it stays within its limits. */
export class Cue {
  aim = 0;
  power = 0.5;
  elevation = 0;
  /** The tip's offset to the left and upward, in ball radii. */
  tip: DVec2 = [0, 0];
  nominate: Colour | null = null;
  /** Where the cue ball is, or has been put. */
  ball: DVec2 = [0, 0];
  inHand = false;
  /** The game, while a person is at the table. Otherwise the controls do nothing. */
  private game: Game | undefined;

  constructor(
    readonly equipment: Equipment,
    private readonly onChange: () => void,
  ) {}

  /** Whether a person is at the table. */
  get live(): boolean {
    return this.game !== undefined;
  }

  get stroke(): Stroke {
    const { aim, elevation, nominate } = this;
    const [side, top] = this.tip;
    const speed = this.power ** 2 * this.equipment.maxCueSpeed;
    return { strike: { speed, aim, elevation, side, top }, place: this.inHand ? this.ball : null, nominate };
  }

  /** Hands the cue to a player, lined up for `stroke`. `ball` is the cue ball unless that is in hand. */
  takeUp(game: Game, { strike, place, nominate }: Stroke, ball: DVec2 | null | undefined): void {
    this.game = game;
    this.aim = strike.aim;
    this.power = powerOf(strike.speed, this.equipment);
    this.elevation = strike.elevation ?? 0;
    this.tip = [strike.side ?? 0, strike.top ?? 0];
    this.nominate = nominate ?? null;
    this.inHand = !ball;
    this.ball = ball ?? place ?? this.ball;
  }

  putDown(): void {
    this.game = undefined;
  }

  /** The aim from the cue ball to a point. */
  bearing([x, y]: DVec2): number {
    return Math.atan2(y - this.ball[1], x - this.ball[0]);
  }

  setAim(aim: number): void {
    this.change(() => (this.aim = wrap(aim)));
  }

  /** Swings round to the next ball on. */
  aimAtNext(): void {
    const aims = [...(this.game?.aims(...this.ball) ?? [])];
    const current = aims.findIndex((aim) => Math.abs(wrap(aim - this.aim)) < 1e-9);
    this.setAim(aims[(current + 1) % aims.length] ?? this.aim);
  }

  setPower(power: number): void {
    this.change(() => (this.power = clamp(power, LEAST_POWER, 1)));
  }

  setElevation(elevation: number): void {
    this.change(() => (this.elevation = clamp(elevation, 0, MAX_ELEVATION)));
  }

  setTip([side, top]: DVec2): void {
    const excess = Math.max(1, Math.hypot(side, top) / this.equipment.maxOffset);
    this.change(() => (this.tip = [side / excess, top / excess]));
  }

  /** Names a ball, or takes its name back. */
  toggleNomination(colour: Colour): void {
    this.change(() => (this.nominate = this.nominate === colour ? null : colour));
  }

  /** Moves the ball in hand as near to a point as the rules allow. */
  place(wish: DVec2): void {
    const [x, y] = this.game?.place(...wish) ?? [];
    if (x !== undefined && y !== undefined) this.change(() => (this.ball = [x, y]));
  }

  private change(apply: () => unknown): void {
    if (!this.game) return;
    apply();
    this.onChange();
  }
}
