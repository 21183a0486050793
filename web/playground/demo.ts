/** What a demo is, and what the playground gives it. */

import type { Body, Box, Scene, Texture, Vec2, World } from "carom";
import type { Controls } from "./controls.ts";

/**
 * All that a demo knows is in its world or in its `State`, which is plain JSON. The playground rewinds, saves and opens
 * the two together.
 */
export interface Demo<State extends object = object> {
  title: string;
  /** One or two sentences on what to do. */
  hint: string;
  /** The state that it starts in. */
  state: State;
  /** The part of the world to show, on a wide stage or a tall one. */
  view(tall: boolean): Box;
  scene(tall: boolean, state: State): Scene | Promise<Scene>;
  start(stage: Stage<State>): Play;
}

/** What a demo works with. */
export interface Stage<State> {
  world: World;
  /** Rewinding replaces its fields, so read them afresh each time. */
  state: State;
  tall: boolean;
  controls: Controls;
  /** The `code` of each key that is down, or whose button is. */
  keys: ReadonlySet<string>;
  /** Shows a short message. */
  say: (message: string, isError?: boolean) => void;
  /** Asks the user for a file. */
  chooseFile: () => void;
  /** Starts again, from the scene that the present state gives. */
  rebuild: () => void;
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
  /** The part of the world to show now, for a camera that moves. */
  view?: () => Box;
  /** A body's colour in place of its own, or null to leave it out. */
  color?: (body: Body) => string | null | undefined;
  /** Draws over the bodies, in world coordinates. `pixel` is the length of one CSS pixel. */
  draw?: (context: CanvasRenderingContext2D, pixel: number) => void;
  /** Takes an image that was dropped at a point, or chosen. */
  drop?: (loading: Promise<Texture>, at?: Vec2) => Promise<void>;
}

/** A body that the demo cannot do without. An edited scene may lack it. */
export function named(world: World, name: string): Body {
  const body = world.find(name);
  if (!body) throw new Error(`this demo needs a body called "${name}"`);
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

export const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));
export const distance = (a: Vec2, b: Vec2) => Math.hypot(a[0] - b[0], a[1] - b[1]);
