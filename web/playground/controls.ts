import { make, setText } from "../site/dom.ts";

interface Range {
  min: number;
  max: number;
  step: number;
  value: number;
  unit?: string;
}

/** Samples in a plot: ten seconds, at one for every third step. */
const PLOT_LENGTH = 200;

/** The panel of one demo. */
export class Controls {
  readonly #root: HTMLElement;
  readonly #keys: Set<string>;
  readonly #refreshers: (() => void)[] = [];

  constructor(root: HTMLElement, keys: Set<string>) {
    this.#root = root;
    this.#keys = keys;
    root.replaceChildren();
  }

  /** Brings readouts and plots up to date. */
  refresh(): void {
    for (const refresh of this.#refreshers) refresh();
  }

  /** Returns a function that reads it. `input` is called as it moves, and `change` when it is let go. */
  slider(label: string, range: Range, on: { input?: (value: number) => void; change?: (value: number) => void } = {}) {
    const { min, max, step, value, unit = "" } = range;
    const input = make("input", { type: "range", min: `${min}`, max: `${max}`, step: `${step}`, ariaLabel: label });
    input.valueAsNumber = value;
    const shown = make("b", {}, `${value}${unit}`);
    input.oninput = () => {
      shown.textContent = `${input.value}${unit}`;
      on.input?.(input.valueAsNumber);
    };
    input.onchange = () => on.change?.(input.valueAsNumber);
    this.#root.append(make("label", { className: "row" }, make("span", {}, label), shown, input));
    return () => input.valueAsNumber;
  }

  /** A row of buttons. If one is `chosen`, they are alternatives, and the last to be pressed stays lit. */
  buttons(actions: Record<string, () => void>, chosen?: string): void {
    const buttons = Object.entries(actions).map(([label, onclick]) => make("button", { onclick }, label));
    const light = (label: string | null) =>
      buttons.forEach((button) => (button.ariaPressed = String(button.textContent === label)));
    if (chosen) light(chosen);
    for (const button of chosen ? buttons : []) button.addEventListener("click", () => light(button.textContent));
    this.#root.append(make("div", { className: "buttons" }, ...buttons));
  }

  /** Buttons that stand in for keys, by their codes, for as long as they are held. */
  keys(codes: Record<string, string>): void {
    const buttons = Object.entries(codes).map(([label, code]) => {
      const button = make("button", { className: "held" }, label);
      const release = () => void this.#keys.delete(code);
      button.onpointerdown = () => void this.#keys.add(code);
      button.onpointerup = button.onpointercancel = button.onpointerleave = release;
      button.oncontextmenu = (event) => event.preventDefault();
      return button;
    });
    this.#root.append(make("div", { className: "buttons" }, ...buttons));
  }

  readout(label: string, read: () => string | number): void {
    const output = make("output", { ariaLabel: label, ariaLive: "off" });
    this.#root.append(make("div", { className: "row" }, make("span", {}, label), output));
    this.#refreshers.push(() => setText(output, String(read())));
  }

  /** A plot of the latest values. Returns the function that adds one. */
  plot(label: string): (value: number) => void {
    const canvas = make("canvas", { className: "plot", width: 600, height: 160, role: "img", ariaLabel: label });
    const context = canvas.getContext("2d");
    const values: number[] = [];
    this.#root.append(canvas);
    this.#refreshers.push(() => context && drawPlot(context, values));
    return (value) => {
      if (values.push(value) > PLOT_LENGTH) values.shift();
    };
  }
}

function drawPlot(context: CanvasRenderingContext2D, values: number[]): void {
  const { width, height } = context.canvas;
  const top = 1.3 * Math.max(...values, Number.MIN_VALUE);
  const x = (index: number) => (width * index) / (PLOT_LENGTH - 1);
  context.reset();
  values.forEach((value, index) => context.lineTo(x(index), height * (1 - value / top)));
  Object.assign(context, { strokeStyle: "#f0c05a", fillStyle: "#f0c05a22", lineWidth: 4 });
  context.stroke();
  context.lineTo(x(values.length - 1), height);
  context.lineTo(0, height);
  context.fill();
}
