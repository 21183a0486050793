/** The juicer: a tile map as Tiled saves one, and the pictures of its tiles. */

import Phaser from "phaser";

export const TILE = 40;

/** A tile is its place in this list. */
const LEGEND = ".#LR";
const ROWS = [
  "#...................#",
  "#...................#",
  "#...................#",
  "#...................#",
  "#L.................R#",
  "##L...............R##",
  "###L.............R###",
  "####L...........R####",
  "#####L.........R#####",
  "######L.......R######",
  "#######L.....R#######",
  "########L...R########",
  "#########L.R#########",
  "##########.##########",
  "#######.......#######",
  "#######.......#######",
];
export const [WIDTH, HEIGHT] = [TILE * (ROWS[0]?.length ?? 0), TILE * ROWS.length];

/** The corners of the block and of the two slopes. */
const OUTLINES = [
  [0, 0, 1, 0, 1, 1, 0, 1],
  [0, 0, 1, 1, 0, 1],
  [1, 0, 1, 1, 0, 1],
].map((numbers) => new Phaser.Geom.Polygon(numbers.map((number) => TILE * number)).points);

const size = { tilewidth: TILE, tileheight: TILE };
const grid = { width: WIDTH / TILE, height: HEIGHT / TILE };
/** The slopes have collision shapes, and are slippery. */
const slopes = [1, 2].map((id) => ({
  id,
  properties: [{ name: "friction", value: 0.05 }],
  objectgroup: { objects: [{ x: 0, y: 0, polygon: OUTLINES[id] }] },
}));
const data = Array.from(ROWS.join(""), (letter) => LEGEND.indexOf(letter));

export const MAP = {
  version: 1.1,
  orientation: "orthogonal",
  ...size,
  ...grid,
  layers: [{ type: "tilelayer", name: "juicer", ...grid, x: 0, y: 0, opacity: 1, visible: true, data }],
  tilesets: [
    { name: "tiles", image: "tiles", firstgid: 1, imagewidth: 3 * TILE, imageheight: TILE, ...size, tiles: slopes },
  ],
};

export function paintTiles(scene: Phaser.Scene): void {
  const brush = scene.make.graphics({}, false).fillStyle(0x33444d);
  for (const outline of OUTLINES) brush.fillPoints(outline, true).translateCanvas(TILE, 0);
  brush.generateTexture("tiles", OUTLINES.length * TILE, TILE).destroy();
}
