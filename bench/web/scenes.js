// The scenes, in terms that every engine has: metres, y up, fixed boxes, and dynamic boxes and discs of density 1.

/** The same numbers in every run. */
function random(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

const wall = (x, y, width, height) => ({ fixed: true, x, y, width, height });

/** Bodies that fall from a loose grid into a bin, and settle some 15 deep. */
function bin(count, body) {
  const next = random(count);
  const columns = Math.ceil(count / 15);
  const width = 1.3 * columns + 1;
  const bodies = Array.from({ length: count }, (_, index) => ({
    x: 1.3 * ((index % columns) - (columns - 1) / 2) + 0.2 * (next() - 0.5),
    y: 1 + 1.3 * Math.floor(index / columns),
    ...body(0.7 + 0.3 * next(), index),
  }));
  return [wall(0, -1, width + 4, 2), wall(-width / 2 - 1, 15, 2, 30), wall(width / 2 + 1, 15, 2, 30), ...bodies];
}

/** As many pyramids of 55 boxes as it takes, the last one unfinished. */
function pyramids(count) {
  const boxes = [];
  for (let left = 0; boxes.length < count; left += 12) {
    for (let row = 0; row < 10; row++) {
      for (let column = row; column < 10; column++)
        boxes.push({ x: left + column - row / 2, y: row + 0.5, width: 1, height: 1 });
    }
  }
  const span = boxes.at(-1).x + 10;
  return [wall(span / 2, -1, span + 10, 2), ...boxes.slice(0, count)];
}

export const scenes = {
  balls: (count) => bin(count, (size) => ({ radius: size / 2 })),
  mixed: (count) => bin(count, (size, index) => (index % 2 ? { radius: size / 2 } : { width: size, height: size })),
  pyramids,
};
