/** Choosing what to show of a world that comes with no view. */

import type { Body, Box, Vec2, World } from "carom";

/** A fixed body that is this many times as long as it is thick is a floor or a wall, whose far ends do not matter. */
const SLENDER = 20;
/** m: how much of one is shown, however little lies on it. */
const FLOOR_SHOWN = 20;
/** m/s: that of a fall of 20 m. A faster body has left the scene, or is on its way to the rest. */
const STRAY_SPEED = 20;
/** The margin, as a share of the size of what is shown. */
const MARGIN = 0.06;

/** A view of everything but strays, and the far ends of huge floors and walls. */
export function frame(world: World): Box {
  const metre = world.settings.pixelsPerMeter;
  const solid = world.bodies.filter(({ shapes }) => shapes.length > 0);
  const settled = solid.filter(({ velocity }) => Math.hypot(...velocity) < STRAY_SPEED * metre);
  const spanOn = (axis: 0 | 1): Vec2 => {
    const whole = span(settled, axis) ?? span(solid, axis) ?? [-1, 1];
    const [from, to] =
      span(
        settled.filter((body) => !isLongOn(axis, body)),
        axis,
      ) ?? whole;
    const more = Math.max(0, FLOOR_SHOWN * metre - (to - from)) / 2;
    return [Math.max(whole[0], from - more), Math.min(whole[1], to + more)];
  };
  const [[left, right], [low, high]] = [spanOn(0), spanOn(1)];
  const margin = MARGIN * Math.max(right - left, high - low);
  return { min: [left - margin, low - margin], max: [right + margin, high + margin] };
}

function isLongOn(axis: 0 | 1, { type, bounds: { min, max } }: Body): boolean {
  const across = axis ? 0 : 1;
  return type === "fixed" && max[axis] - min[axis] > SLENDER * (max[across] - min[across]);
}

function span(bodies: Body[], axis: 0 | 1): Vec2 | undefined {
  const boxes = bodies.map(({ bounds }) => bounds);
  if (boxes.length === 0) return undefined;
  return [
    boxes.reduce((least, { min }) => Math.min(least, min[axis]), Infinity),
    boxes.reduce((most, { max }) => Math.max(most, max[axis]), -Infinity),
  ];
}
