/** The playground's sprites, painted when they are first wanted. */

import { Texture } from "carom";

type Brush = OffscreenCanvasRenderingContext2D;

/** Each picture, by the name that scenes and saves have for it. */
export const art = new Map<string, () => Texture>();

/** A picture of 100 by 100 units, with this many pixels to a side. */
function painted(name: string, side: number, paint: (brush: Brush) => void): () => Texture {
  let texture: Texture | undefined;
  const get = () => {
    if (texture) return texture;
    const canvas = new OffscreenCanvas(side, side);
    const brush = canvas.getContext("2d");
    brush?.scale(side / 100, side / 100);
    if (brush) paint(brush);
    return (texture = Texture.from(canvas, name));
  };
  art.set(name, get);
  return get;
}

function fill(brush: Brush, style: string | CanvasGradient, path: string): void {
  brush.fillStyle = style;
  brush.fill(new Path2D(path), "evenodd");
}

function disc(x: number, y: number, radius: number): string {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
}

/** A glow that fades to nothing, so that the alpha threshold has something to act on. */
function glow(brush: Brush, color: string, x: number, y: number, radius: number): void {
  const gradient = brush.createRadialGradient(x, y, 0, x, y, radius);
  gradient.addColorStop(0.2, color);
  gradient.addColorStop(1, `${color}00`);
  fill(brush, gradient, disc(x, y, radius));
}

function around(brush: Brush, count: number, paint: () => void): void {
  for (let turn = 0; turn < count; turn++) {
    brush.translate(50, 50);
    brush.rotate((2 * Math.PI) / count);
    brush.translate(-50, -50);
    paint();
  }
}

export const melon = painted("melon", 256, (brush) => {
  fill(brush, "#2f9e5b", disc(50, 50, 49));
  fill(brush, "#e6f5c9", disc(50, 50, 44));
  fill(brush, "#f2505d", disc(50, 50, 40));
  around(brush, 9, () => fill(brush, "#2b1a1c", "M50 28q-5-8 0-9q5 1 0 9"));
});

export const orange = painted("orange", 256, (brush) => {
  fill(brush, "#f58a2a", disc(50, 50, 49));
  fill(brush, "#fff0d4", disc(50, 50, 44));
  around(brush, 8, () => fill(brush, "#ffab40", "M50 45L37 13q13-6 26 0z"));
});

export const doughnut = painted("doughnut", 256, (brush) => {
  fill(brush, "#d9a066", disc(50, 50, 49) + disc(50, 50, 15));
  fill(brush, "#f58fb8", disc(50, 50, 43) + disc(50, 50, 20));
  around(brush, 7, () => {
    fill(brush, "#fff6e0", "M44 13l8 3-1 3-8-3z");
    fill(brush, "#55acf0", "M60 24l7-4 2 3-7 4z");
  });
});

export const rocket = painted("rocket", 56, (brush) => {
  glow(brush, "#f99b55", 50, 78, 22);
  fill(brush, "#f2626b", "M38 44L18 68v12l22-12zM62 44l20 24v12L60 68z");
  fill(brush, "#f1ede4", "M50 2C68 18 68 48 61 72H39C32 48 32 18 50 2");
  fill(brush, "#f2626b", "M50 2q8 7 11 18H39q3-11 11-18");
  fill(brush, "#2f7fc1", disc(50, 36, 7));
});

export const planet = painted("planet", 56, (brush) => {
  glow(brush, "#7a63d6", 50, 50, 44);
  fill(brush, "#a58bf2", disc(50, 50, 23));
  fill(brush, "#8468de", disc(43, 42, 6) + disc(60, 58, 4));
  brush.ellipse(50, 50, 46, 13, -0.4, -0.95, Math.PI + 0.95);
  Object.assign(brush, { strokeStyle: "#fad46b", lineWidth: 5 });
  brush.stroke();
});
