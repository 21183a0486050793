import { byId } from "../../site/by-id.ts";
import type { Cue } from "../cue.ts";
import type { Stage } from "../draw/stage.ts";
import type { Activity, Flow } from "../flow.ts";
import { DEGREE } from "../maths.ts";
import { onDrag } from "./drag.ts";
import { guard, refuses } from "./guard.ts";

/** Radians of aim for each pixel that the fine wheel is dragged. */
const FINE_AIM = 0.01 * DEGREE;
/** A tip this near to the centre line, in ball radii, is put on it. */
const SNAP = 0.04;
/** Pad radii for each ball radius. The pad shows the middle of the ball, where the tip can go. */
const PAD_ZOOM = 1.55;

/** The controls beside the table: zoom, fine aim, tip, power, elevation and the button that plays. */
export class Deck {
  private readonly root = byId("deck", HTMLElement);
  private readonly fine = byId("fine", HTMLElement);
  private readonly tip = byId("tip", HTMLElement);
  private readonly power = byId("power", HTMLInputElement);
  private readonly elevation = byId("elevation", HTMLInputElement);
  private readonly play = byId("play", HTMLButtonElement);
  /** What was going on when the button was last labelled. */
  private activity: Activity | undefined;
  /** The keys for its buttons. */
  readonly shortcuts = {
    " ": () => refuses(this.play) || this.flow.play(),
    z: () => this.stage.toggleZoom(),
  };

  constructor(
    private readonly cue: Cue,
    private readonly flow: Flow,
    private readonly stage: Stage,
  ) {
    byId("zoom", HTMLElement).onclick = this.shortcuts.z;
    this.power.oninput = () => cue.setPower(this.power.valueAsNumber / 100);
    this.elevation.oninput = () => cue.setElevation(this.elevation.valueAsNumber * DEGREE);
    this.play.onclick = () => flow.play();
    onDrag(this.fine, (press) => {
      const { aim } = cue;
      return { move: (event) => cue.setAim(aim - FINE_AIM * (event.clientX - press.clientX)) };
    });
    const move = (event: PointerEvent) => {
      const offset = (pixels: number) => {
        const radii = (1 - (2 * pixels) / this.tip.clientWidth) / PAD_ZOOM;
        return Math.abs(radii) < SNAP ? 0 : radii;
      };
      cue.setTip([offset(event.offsetX), offset(event.offsetY)]);
    };
    onDrag(this.tip, () => ({ move, lift: move }));
  }

  /** Guards the button whenever it has come to mean something else. */
  followActivity(): void {
    const [before, now] = [this.activity, (this.activity = this.flow.activity)];
    if (!before) return;
    if (now.type === "aiming" ? !now.nominating : before.type === "aiming") this.guard();
  }

  /** Keeps the button from a press that was meant for something else. Hurried presses may skip, but never play. */
  guard(): void {
    guard(byId("trigger", HTMLElement), this.flow.activity.type === "aiming");
  }

  /** Shows the stroke that is lined up. */
  update(): void {
    const { aim, power, elevation, tip, live } = this.cue;
    const showing = this.flow.activity.type === "showing";
    this.root.classList.toggle("idle", !live);
    this.power.disabled = this.elevation.disabled = !live;
    this.play.ariaDisabled = String(!live && !showing);
    this.play.textContent = showing ? "Skip" : "Play";
    this.play.classList.toggle("primary", live);
    setSlider(this.power, 100 * power, "%");
    setSlider(this.elevation, elevation / DEGREE, "°");
    this.fine.style.backgroundPositionX = `${-aim / FINE_AIM}px`;
    this.fine.ariaValueNow = (aim / DEGREE).toFixed(2);
    this.tip.style.setProperty("--x", `${50 - 50 * PAD_ZOOM * tip[0]}%`);
    this.tip.style.setProperty("--y", `${50 - 50 * PAD_ZOOM * tip[1]}%`);
    const [side, top] = tip;
    const spin = [top > 0.005 && "top", top < -0.005 && "screw", side > 0.005 && "left", side < -0.005 && "right"];
    byId("tip-value", HTMLElement).textContent = spin.filter(Boolean).join(" ") || "no spin";
  }
}

function setSlider(slider: HTMLInputElement, value: number, unit: string): void {
  slider.valueAsNumber = value;
  slider.style.setProperty("--filled", `${(100 * value) / Number(slider.max)}%`);
  byId(`${slider.id}-value`, HTMLElement).textContent = `${Math.round(value)}${unit}`;
}
