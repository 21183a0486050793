import { expect, test } from "@playwright/test";
import { circle, geometry, Mask, rect } from "carom";

const square = (x, side) => ({
  points: [
    [x, 0],
    [x + side, 0],
    [x + side, side],
    [x, side],
  ],
});
const area = (region) => geometry.massProperties(region).area;
const axis = [
  [0, 0],
  [4, 0],
];

test("lines, circles and rays", () => {
  expect([geometry.sideOfLine(axis, [1, 2]), geometry.distanceToLine(axis, [1, -2])]).toEqual([1, -2]);
  expect([geometry.projectOnLine(axis, [9, 2]), geometry.reflectInLine(axis, [1, 2])]).toEqual([
    [9, 0],
    [1, -2],
  ]);
  expect(
    geometry.intersectSegments(axis, [
      [3, 0],
      [9, 0],
    ]),
  ).toEqual([
    [3, 0],
    [4, 0],
  ]);
  expect(
    geometry.intersectLines(axis, [
      [7, 1],
      [7, 2],
    ]),
  ).toEqual([[7, 0]]);
  expect(
    geometry.shortestLink(axis, [
      [7, 1],
      [7, 2],
    ]),
  ).toEqual([
    [4, 0],
    [7, 1],
  ]);
  expect(geometry.clipSegment(axis, { center: [2, 0], radius: 1 })).toEqual([
    [1, 0],
    [3, 0],
  ]);
  expect(geometry.penetration({ center: [1, 0.5], radius: 2 }, axis)).toMatchObject({ point: [1, 0], depth: 1.5 });
  expect(geometry.bounce([1, -2], [0, 1], 0.5)).toEqual([1, 1]);
  const ball = (x, speed) => ({ center: [x, 0], radius: 1, velocity: [speed, 0], mass: 1 });
  expect(geometry.collideBalls(ball(0, 3), ball(2, 0)).velocities).toEqual([
    [0, 0],
    [3, 0],
  ]);
  const ray = { origin: [-3, 1], direction: [1, 0] };
  const targets = [
    [
      [0, 0],
      [0, 2],
    ],
    { center: [1, 1], radius: 1 },
    { min: [0, 0], max: [2, 2] },
    square(0, 2),
  ];
  expect(targets.map((target) => geometry.castRay(ray, target).t)).toEqual([3, 3, 3, 3]);
  expect(geometry.manifold(rect(2, 2), circle(1, { at: [5, 0] })).separation).toBe(3);
  expect(geometry.sweep(circle(1, { at: [5, 0] }), [-6, 0], rect(2, 2)).t).toBeCloseTo(0.5);
  expect(geometry.atan2(geometry.sin(0.5), geometry.cos(0.5))).toBeCloseTo(0.5, 6);
  expect(() => geometry.sideOfLine(axis, [NaN, 0])).toThrow("finite");
});

test("regions", () => {
  const [a, b] = [square(0, 4), square(3, 2)];
  expect([geometry.union(a, b), geometry.subtract(a, b), geometry.intersect(a, b)].map(area)).toEqual([18, 14, 2]);
  expect(
    geometry
      .split(a, [
        [1, -1],
        [1, 5],
      ])
      .map(area)
      .sort((x, y) => x - y),
  ).toEqual([4, 12]);
  expect(
    area(
      geometry.split(
        a,
        [
          [2, -1],
          [2, 5],
        ],
        1,
      ),
    ),
  ).toBe(12);
  expect(
    geometry.crossings(a, [
      [1, -1],
      [1, 5],
    ]),
  ).toEqual([
    [
      [1, 0],
      [1, 4],
    ],
  ]);
  expect([
    geometry.fracture(a, 7).length,
    geometry.voronoi(a, [
      [1, 1],
      [3, 3],
    ]).length,
  ]).toEqual([7, 2]);
  expect([geometry.triangles(a).length, geometry.convexParts(a).length]).toEqual([2, 1]);
  expect([geometry.contains(a, [1, 1]), geometry.signedDistance(a, [1, 2])]).toEqual([true, -1]);
  expect(geometry.bounds(geometry.outline(rect(2, 4, { at: [1, 2] })))).toEqual({ min: [0, 0], max: [2, 4] });
});

test("masks", () => {
  const data = new Uint8Array(4 * 8 * 8).fill(200);
  const mask = new Mask({ data, width: 8, height: 8 });
  expect(new Mask({ data, width: 8, height: 8 }, { threshold: 201 }).count()).toBe(0);
  expect(mask.overlaps(mask, { at: [8, 0] })).toBe(false);
  expect(mask.overlap(mask, { at: [16, 7] }, { at: [10, 0] })).toEqual({
    rect: { x: 6, y: 7, width: 2, height: 1 },
    pixels: [
      [6, 7],
      [7, 7],
    ],
  });
  expect(mask.castRay({ origin: [-2, 0.5], direction: [1, 0] }).t).toBe(2);
  mask.clear({
    points: [
      [2, 2],
      [4, 2],
      [4, 4],
      [2, 4],
    ],
  });
  expect([mask.count(), mask.holeCount(), mask.islandCount(), mask.contains([3, 3])]).toEqual([60, 1, 1, false]);
  expect(() => new Mask({ data, width: 8, height: 9 })).toThrow("288 bytes");
});

test("a mask takes one frame of an atlas", () => {
  const atlas = { data: new Uint8Array(4 * 8 * 6), width: 8, height: 6 };
  for (const pixel of [0, 3 * 8 + 5]) atlas.data[4 * pixel + 3] = 255;
  const mask = new Mask(atlas, { frame: [4, 1, 4, 5] });
  expect([mask.width, mask.height, mask.bounds()]).toEqual([4, 5, { x: 1, y: 2, width: 1, height: 1 }]);
  expect(() => new Mask(atlas, { frame: [5, 1, 4, 5] })).toThrow("frame: it reaches outside");
  expect(() => new Mask(atlas, { frame: [0, 0, 0, 5] })).toThrow();
});
