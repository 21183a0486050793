import { chain, Mask, type Placement, rect, sprite, type Texture, type Vec2 } from "carom";
import { planet, rocket } from "../art.ts";
import { clamp, type Demo, distance, room, times, walls } from "../demo.ts";

/** m: the side of a pixel of the two sprites, and the longer side of an image of your own. */
const PIXEL = 0.09;
const OWN_SIZE = 2.4;
/** m from a sprite's centre: where its handle is. */
const HANDLE = 3;

const size = (tall: boolean): Vec2 => (tall ? [9, 11] : [16, 10]);

const state = {
  threshold: 128,
  planet: { at: [0.9, 6.2] as Vec2, angle: 0 },
  rocket: { at: [-1.2, 5.6] as Vec2, angle: 0.6 },
};
type State = typeof state;

/** A sprite that is moved by hand, and tested with a mask alone. It needs no world. */
class Token {
  readonly #texture: Texture;
  readonly #state: State;
  readonly #name: "planet" | "rocket";
  #made: { threshold: number; mask: Mask } | undefined;

  constructor(texture: Texture, state: State, name: "planet" | "rocket") {
    this.#texture = texture;
    this.#state = state;
    this.#name = name;
  }

  get pose(): State["planet"] {
    return this.#state[this.#name];
  }

  get mask(): Mask {
    const { threshold } = this.#state;
    if (this.#made?.threshold !== threshold) this.#made = { threshold, mask: new Mask(this.#texture, { threshold }) };
    return this.#made.mask;
  }

  /** An image's y runs down, and the world's runs up. */
  get placement(): Placement {
    return { ...this.pose, scale: [PIXEL, -PIXEL], pivot: [this.mask.width / 2, this.mask.height / 2] };
  }

  get handle(): Vec2 {
    return this.#above(HANDLE);
  }

  #above(height: number): Vec2 {
    const { at, angle } = this.pose;
    return [at[0] - height * Math.sin(angle), at[1] + height * Math.cos(angle)];
  }

  /** Draws in the coordinates of its pixels. */
  inPixels(context: CanvasRenderingContext2D, draw: () => void): void {
    context.save();
    context.translate(...this.pose.at);
    context.rotate(this.pose.angle);
    context.scale(PIXEL, -PIXEL);
    context.translate(-this.mask.width / 2, -this.mask.height / 2);
    draw();
    context.restore();
  }

  draw(context: CanvasRenderingContext2D, pixel: number): void {
    this.inPixels(context, () => {
      Object.assign(context, { imageSmoothingEnabled: false, strokeStyle: "#ffffff66", lineWidth: pixel / PIXEL });
      context.drawImage(this.#texture.canvas, 0, 0);
      for (const { points } of this.mask.trace()) context.stroke(new Path2D(`M${points.join(" ")}z`));
    });
    Object.assign(context, { strokeStyle: "#f0c05a", fillStyle: "#171e21", lineWidth: 2 * pixel });
    context.stroke(new Path2D(`M${this.#above(HANDLE).join()}L${this.#above(HANDLE - 0.6).join()}`));
    context.beginPath();
    context.arc(...this.handle, 10 * pixel, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
}

export const pixels: Demo<State> = {
  title: "Pixels",
  hint: "Drag a sprite, and turn it by its ring; or use the arrow keys, Q and E. Drop in a PNG of your own, and it becomes a body.",
  state,
  view: (tall) => room(...size(tall)),
  scene: (tall) => ({ bodies: [{ type: "fixed", shapes: [chain(walls(...size(tall)), { loop: true })] }] }),

  start({ world, state, tall, controls, keys, say, chooseFile }) {
    const [a, b] = [new Token(planet(), state, "planet"), new Token(rocket(), state, "rocket")];
    const overlap = () => a.mask.overlap(b.mask, b.placement, a.placement);
    controls.slider("Alpha threshold", state, "threshold", { min: 1, max: 255, step: 1 });
    controls.readout("Pixels that overlap", () => a.mask.overlapCount(b.mask, b.placement, a.placement));
    controls.readout("Your bodies", () => world.bodies.length - 1);
    controls.buttons({ "Add a PNG…": chooseFile });

    const [width, height] = size(tall);
    const inRoom = ([x, y]: Vec2, margin = 0): Vec2 => [
      clamp(x, margin - width / 2, width / 2 - margin),
      clamp(y, margin, height - margin),
    ];
    /** The nearest place at which an image is clear of the walls and of the others. */
    const freePlace = (wanted: Vec2) => {
      const grid = times(width * height, (cell): Vec2 => [(cell % width) - width / 2, Math.floor(cell / width)]);
      return [wanted, ...grid.sort((p, q) => distance(p, wanted) - distance(q, wanted))]
        .map((at) => inRoom(at, 0.55 * OWN_SIZE))
        .find((at) => world.overlapping(rect(OWN_SIZE, OWN_SIZE, { at })).length === 0);
    };

    const axis = (less: string, more: string) => 0.05 * (Number(keys.has(more)) - Number(keys.has(less)));
    world.on("beforeStep", () => {
      const { pose } = b;
      pose.at = inRoom([pose.at[0] + axis("ArrowLeft", "ArrowRight"), pose.at[1] + axis("ArrowDown", "ArrowUp")]);
      pose.angle += axis("KeyE", "KeyQ");
    });

    const loading = new Set<Vec2>();
    return {
      press(at, body) {
        const turned = [b, a].find((token) => distance(at, token.handle) < 0.7)?.pose;
        if (turned) return { move: ([x, y]) => (turned.angle = Math.atan2(turned.at[0] - x, y - turned.at[1])) };
        const nearest = distance(at, a.pose.at) < distance(at, b.pose.at) ? a.pose : b.pose;
        if (body || distance(at, nearest.at) > HANDLE) return undefined;
        const grip = [nearest.at[0] - at[0], nearest.at[1] - at[1]] as const;
        return { move: ([x, y]) => (nearest.at = inRoom([x + grip[0], y + grip[1]])) };
      },

      async drop(image, wanted = [0, height]) {
        const place = inRoom(wanted, 0.55 * OWN_SIZE);
        loading.add(place);
        say("Loading the image…");
        const texture = await image.finally(() => loading.delete(place));
        const at = freePlace(place);
        if (!at) throw new Error(`the room has no space left for ${texture.name}`);
        const pixelSize = OWN_SIZE / Math.max(texture.width, texture.height);
        world.add({ at, shapes: [sprite(texture, { pixelSize, threshold: state.threshold, restitution: 0.3 })] });
        say(`${texture.name} is now a body.`);
      },

      draw(context, pixel) {
        a.draw(context, pixel);
        b.draw(context, pixel);
        const shared = overlap();
        a.inPixels(context, () => {
          if (!shared) return;
          Object.assign(context, { fillStyle: "#5fffb0dd", strokeStyle: "#5fffb0", lineWidth: (1.5 * pixel) / PIXEL });
          for (const [x, y] of shared.pixels) context.fillRect(x + 0.06, y + 0.06, 0.88, 0.88);
          context.strokeRect(shared.rect.x, shared.rect.y, shared.rect.width, shared.rect.height);
        });
        // The placeholder for an image that is on its way.
        Object.assign(context, {
          strokeStyle: "#9fb0b0",
          lineWidth: 2 * pixel,
          lineDashOffset: (performance.now() / 30) * pixel,
        });
        context.setLineDash([8 * pixel, 6 * pixel]);
        for (const [x, y] of loading) context.strokeRect(x - OWN_SIZE / 2, y - OWN_SIZE / 2, OWN_SIZE, OWN_SIZE);
      },
    };
  },
};
