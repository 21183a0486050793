/** Choosing what to show of a world that comes with no view. */

import type { Box, Vec2, World } from "carom";

/** A fixed body that is this many times as long as it is thick is a floor or a wall, whose far ends do not matter. */
const SLENDER = 20;
/** As shares of the size of all else: how much more of such a body is shown each way, and the margin around it all. */
const [OVERHANG, MARGIN] = [0.05, 0.05];

/** A view of everything but the far ends of huge floors and walls. */
export function frame(world: World): Box {
  const bodies = world.bodies.filter(({ shapes }) => shapes.length > 0).map(({ type, bounds }) => ({ type, bounds }));
  const extents = (axis: 0 | 1) => {
    const isLong = ({ type, bounds }: (typeof bodies)[number]) =>
      type === "fixed" && sizeOf(bounds, axis) > SLENDER * sizeOf(bounds, axis ? 0 : 1);
    const [all, others] = [bodies, bodies.filter((body) => !isLong(body))].map((some) => span(some, axis));
    return { all: all ?? [-1, 1], core: others ?? all ?? [-1, 1] };
  };
  const [x, y] = [extents(0), extents(1)];
  const size = Math.max(x.core[1] - x.core[0], y.core[1] - y.core[0]);
  const shown = ({ all, core }: typeof x): Vec2 => [
    Math.max(all[0], core[0] - OVERHANG * size) - MARGIN * size,
    Math.min(all[1], core[1] + OVERHANG * size) + MARGIN * size,
  ];
  const [[left, right], [low, high]] = [shown(x), shown(y)];
  return { min: [left, low], max: [right, high] };
}

const sizeOf = ({ min, max }: Box, axis: 0 | 1) => max[axis] - min[axis];

function span(bodies: { bounds: Box }[], axis: 0 | 1): Vec2 | undefined {
  if (bodies.length === 0) return undefined;
  return [
    bodies.reduce((least, { bounds }) => Math.min(least, bounds.min[axis]), Infinity),
    bodies.reduce((most, { bounds }) => Math.max(most, bounds.max[axis]), -Infinity),
  ];
}
