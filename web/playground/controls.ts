import { make, setText } from "../site/dom.ts";
import { keys } from "./keyboard.ts";
import { Plot } from "./plot.ts";

interface Range {
  min: number;
  max: number;
  step: number;
  unit?: string;
}

/** The panel of one demo. Each control shows a field of the demo's state and writes to it, and keeps nothing itself. */
export class Controls {
  readonly elements: HTMLElement[] = [];
  readonly #refreshers: (() => void)[] = [];

  /** Brings everything up to date with the world and the state. */
  refresh(): void {
    for (const refresh of this.#refreshers) refresh();
  }

  /** `input` is called as it moves, and `change` when it is let go. */
  slider<Field extends string>(
    label: string,
    state: Record<NoInfer<Field>, number>,
    field: Field,
    range: Range,
    on: { input?: () => void; change?: () => void } = {},
  ): void {
    const { min, max, step, unit = "" } = range;
    const input = make("input", { type: "range", min: `${min}`, max: `${max}`, step: `${step}`, ariaLabel: label });
    const shown = make("b");
    input.oninput = () => {
      state[field] = input.valueAsNumber;
      on.input?.();
    };
    input.onchange = () => on.change?.();
    this.elements.push(make("label", { className: "row" }, make("span", {}, label), shown, input));
    this.#refreshers.push(() => {
      if (input.valueAsNumber !== state[field]) input.valueAsNumber = state[field];
      setText(shown, `${state[field]}${unit}`);
    });
  }

  /** A row of buttons. */
  buttons(actions: Record<string, () => void>): void {
    this.#row(Object.entries(actions).map(([label, onclick]) => make("button", { onclick, ariaLabel: label }, label)));
  }

  /** A row of alternatives, of which the field holds the label. */
  choice<Field extends string>(
    state: Record<NoInfer<Field>, string>,
    field: Field,
    labels: string[],
    chosen?: () => void,
  ): void {
    const buttons = labels.map((label) => {
      const button = make("button", { ariaLabel: label }, label);
      button.onclick = () => {
        state[field] = label;
        chosen?.();
      };
      this.#refreshers.push(() => (button.ariaPressed = String(state[field] === label)));
      return button;
    });
    this.#row(buttons);
  }

  /** Buttons that stand in for keys, by their codes, for as long as a pointer, Space or Enter holds them. */
  keys(codes: Record<string, string>): void {
    const buttons = Object.entries(codes).map(([label, code]) => {
      const button = make("button", { className: "held" }, label);
      const [press, release] = [() => void keys.add(code), () => void keys.delete(code)];
      const byKey = (action: () => void) => (event: KeyboardEvent) =>
        event.key === " " || event.key === "Enter" ? action() : undefined;
      button.onpointerdown = press;
      button.onpointerup = button.onpointercancel = button.onpointerleave = release;
      [button.onkeydown, button.onkeyup] = [byKey(press), byKey(release)];
      // A second finger on another button takes the focus, and must not let go of this one.
      button.onblur = () => {
        if (keys.has("Space") || keys.has("Enter")) release();
      };
      button.oncontextmenu = (event) => event.preventDefault();
      this.#refreshers.push(() => button.classList.toggle("down", keys.has(code)));
      return button;
    });
    this.#row(buttons);
  }

  readout(label: string, read: () => string | number): void {
    const output = make("output", { ariaLabel: label, ariaLive: "off" });
    this.elements.push(make("div", { className: "row" }, make("span", {}, label), output));
    this.#refreshers.push(() => setText(output, String(read())));
  }

  /** A plot of a value against the world's time. */
  plot(label: string, read: () => [seconds: number, value: number]): void {
    const plot = new Plot(label);
    this.elements.push(plot.canvas);
    this.#refreshers.push(() => plot.show(...read()));
  }

  #row(buttons: HTMLButtonElement[]): void {
    this.elements.push(make("div", { className: "buttons" }, ...buttons));
  }
}
