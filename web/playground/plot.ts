import { make } from "../site/dom.ts";

/** Seconds across the plot. */
const SPAN = 10;

/** A value over the last few seconds of a world's time, which may run backward. */
export class Plot {
  readonly canvas: HTMLCanvasElement;
  #samples: { time: number; value: number }[] = [];

  constructor(label: string) {
    this.canvas = make("canvas", { className: "plot", width: 600, height: 160, role: "img", ariaLabel: label });
  }

  /** Draws up to this sample, and forgets any later ones. */
  show(now: number, value: number): void {
    this.#samples = [...this.#samples.filter(({ time }) => time < now && time > now - SPAN), { time: now, value }];
    const context = this.canvas.getContext("2d");
    if (!context) return;
    const { width, height } = this.canvas;
    const start = this.#samples[0]?.time ?? now;
    const top = 1.3 * Math.max(...this.#samples.map((sample) => sample.value), Number.MIN_VALUE);
    const x = (time: number) => (width * (time - start)) / SPAN;
    context.reset();
    for (const sample of this.#samples) context.lineTo(x(sample.time), height * (1 - sample.value / top));
    Object.assign(context, { strokeStyle: "#f0c05a", fillStyle: "#f0c05a22", lineWidth: 4 });
    context.stroke();
    context.lineTo(x(now), height);
    context.lineTo(0, height);
    context.fill();
  }
}
