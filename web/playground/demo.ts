/** What a demo is, and what the playground gives it. */

import type { Body, Box, Scene, Texture, Vec2, World } from "carom";
import type { Controls } from "./controls.ts";

export interface Demo {
  title: string;
  /** One or two sentences on what to do. */
  hint: string;
  /** The part of the world to show, on a wide stage or a tall one. */
  view(tall: boolean): Box;
  scene(tall: boolean): Scene;
  start(stage: Stage): Play;
}

/** What a demo works with. */
export interface Stage {
  world: World;
  tall: boolean;
  controls: Controls;
  /** The `code` of each key that is down, or whose button is. */
  keys: ReadonlySet<string>;
  /** Shows a short message. */
  say: (message: string, isError?: boolean) => void;
  /** Asks the user for a file. */
  chooseFile: () => void;
  /** Starts the demo again. */
  restart: () => void;
}

/** A pointer that has been taken. */
export interface Gesture {
  move?: (at: Vec2) => void;
  end?: () => void;
}

/** A running demo. Whatever it leaves out is done the usual way. */
export interface Play {
  /** Takes a pointer that has gone down, on `body` if it can be dragged. If it does not, that body is dragged. */
  press?: (at: Vec2, body: Body | undefined) => Gesture | undefined;
  /** Draws over the bodies, in world coordinates. `pixel` is the length of one CSS pixel. */
  draw?: (context: CanvasRenderingContext2D, pixel: number) => void;
  /** Takes an image that was dropped or chosen. */
  drop?: (loading: Promise<Texture>, at: Vec2) => Promise<void>;
}

/** The body of a name that the demo's own scene has. */
export function named(world: World, name: string): Body {
  const body = world.find(name);
  if (!body) throw new Error(`the scene has no body called ${name}`);
  return body;
}

/** A view from the floor up, centred on x = 0. */
export function room(width: number, height: number): Box {
  return { min: [-width / 2 - 0.4, -0.6], max: [width / 2 + 0.4, height + 0.3] };
}

/** The floor and walls of a {@link room}, open at the top. */
export function walls(width: number, height: number): Vec2[] {
  return [
    [-width / 2, height],
    [-width / 2, 0],
    [width / 2, 0],
    [width / 2, height],
  ];
}

/** `count` things, made from their indices. */
export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** The corners of a star or a gear: each tooth has these radii, evenly spaced. */
export function toothed(teeth: number, radii: number[]): Vec2[] {
  return times(teeth * radii.length, (corner) => {
    const [angle, radius = 0] = [(2 * Math.PI * corner) / (teeth * radii.length), radii[corner % radii.length]];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}
