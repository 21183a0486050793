import type { AnyStroke, DVec2, Equipment, Game, Guide, Nomination, View, Zone } from "./core.ts";
import { DEGREE, clamp, wrap } from "./maths.ts";

/** The highest that the butt is raised, in radians: enough for a massé. */
export const MAX_ELEVATION = 80 * DEGREE;
/** The gentlest stroke, as a share of the power control, so that a stroke always moves the ball. */
const LEAST_POWER = 0.04;

/** Where a cue speed is on the power control, from 0 to 1. Speed goes as its square, to leave room for soft strokes. */
export function powerOf(speed: number, equipment: Equipment): number {
  return Math.sqrt(speed / equipment.maxCueSpeed);
}

/** The stroke that a player is lining up. Every control changes it through here, and it stays within its limits. */
export class Cue {
  aim = 0;
  power = 0.5;
  elevation = 0;
  /** The tip's offset to the left and upward, in ball radii. */
  tip: DVec2 = [0, 0];
  nominate: Nomination | null = null;
  /** Where the cue ball is, or has been put. */
  ball: DVec2 = [0, 0];
  /** Where it may be put, if it is in hand. */
  zone: Zone | null = null;
  /** The game, while a person is at the table. Otherwise the controls do nothing. */
  private game: Game | undefined;

  constructor(
    public equipment: Equipment,
    private readonly onChange: () => void,
  ) {}

  /** Whether a person is at the table. */
  get live(): boolean {
    return this.game !== undefined;
  }

  get stroke(): AnyStroke {
    const { aim, elevation, nominate } = this;
    const [side, top] = this.tip;
    const speed = this.power ** 2 * this.equipment.maxCueSpeed;
    return { strike: { speed, aim, elevation, side, top }, place: this.zone ? this.ball : null, nominate };
  }

  /** What the stroke would do and declare: to the end if `full`. Someone must be at the table. */
  predict(full = false): Guide<Nomination> {
    if (!this.game) throw new Error("nobody is at the table");
    return this.game.guide(this.stroke, full);
  }

  /** Hands the cue to a player, lined up for a stroke. */
  takeUp(game: Game, { balls: [ball], zone }: View, { strike, place, nominate }: AnyStroke): void {
    this.game = game;
    this.aim = strike.aim;
    this.power = powerOf(strike.speed, this.equipment);
    this.elevation = strike.elevation ?? 0;
    this.tip = [strike.side ?? 0, strike.top ?? 0];
    this.nominate = nominate ?? null;
    this.zone = zone;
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

  /** Declares something, or with `null` leaves that to the aim. */
  setNomination(nomination: Nomination | null): void {
    this.change(() => (this.nominate = nomination));
  }

  /** Declares something, or takes it back. */
  toggleNomination(nomination: Nomination): void {
    this.setNomination(JSON.stringify(nomination) === JSON.stringify(this.nominate) ? null : nomination);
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
