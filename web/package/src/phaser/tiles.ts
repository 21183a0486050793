/** The shape of a tile layer. */

import Phaser from "phaser";
import { type Body, CaromError, type Cut, geometry, polygon, type Shape, tiles, type Vec2 } from "../index.ts";
import { type Material, splitMaterial } from "./fit.ts";

export type Layer = Phaser.Tilemaps.TilemapLayerBase;
type Tile = Phaser.Tilemaps.Tile;
type TiledObject = Pick<
  Phaser.Types.Tilemaps.TiledObject,
  "x" | "y" | "width" | "height" | "rotation" | "polygon" | "polyline" | "ellipse" | "text"
>;

/** The corners of an ellipse. */
const ELLIPSE_CORNERS = 24;
/** The code point of the legend's first symbol, past those that mean a plain tile or none. */
const FIRST_SYMBOL = 0x100;

/** The tiles of a layer that collide, as a tile map about the layer's origin, or nothing if none does. */
export function layerShape(layer: Layer): Shape | undefined {
  const { width, height, baseTileWidth, baseTileHeight, data, orientation } = layer.layer;
  if (orientation !== Phaser.Tilemaps.Orientation.ORTHOGONAL) {
    throw new CaromError("invalid", "layer: its map must be orthogonal");
  }
  /** For each kind of tile, by all that its shapes depend on. */
  const symbols = new Map<string, string>();
  const legend: Record<string, Shape[]> = {};
  const symbolOf = (tile: Tile | null) => {
    if (!tile?.collides) return ".";
    const [material] = splitMaterial(tile.properties as Material);
    const kind = JSON.stringify([tile.index, tile.flipX, tile.flipY, tile.rotation, material]);
    if (!symbols.has(kind)) {
      const [shapes, symbol] = [tileShapes(tile, material), String.fromCodePoint(FIRST_SYMBOL + symbols.size)];
      if (shapes) legend[symbol] = shapes;
      symbols.set(kind, shapes ? symbol : "#");
    }
    return symbols.get(kind);
  };
  const rows = data.map((row) => row.map(symbolOf).join(""));
  const cellSize = [baseTileWidth * layer.scaleX, baseTileHeight * layer.scaleY] as const;
  const at = [(width * cellSize[0]) / 2, (height * cellSize[1]) / 2] as const;
  return symbols.size > 0 ? tiles(rows, { legend, cellSize, at }) : undefined;
}

/** Takes out of a layer the tiles that a cut has taken from its bodies. */
export function removeCutTiles(layer: Layer, { pixels }: Cut, bodies: readonly Body[]): void {
  for (const { x, y, width, height } of pixels.map(({ rect }) => rect)) {
    for (const tile of layer.getTilesWithin(x, y, width, height, { isColliding: true })) {
      if (!bodies.some((body) => body.tile(tile.x, tile.y))) layer.removeTileAt(tile.x, tile.y);
    }
  }
}

/** A tile's collision shapes from Tiled, or else its rectangle, in cells. A plain tile needs none. */
function tileShapes(tile: Tile, material: Material): Shape[] | undefined {
  const { width, height, baseWidth, baseHeight } = tile;
  const drawn = (tile.getCollisionGroup() as { objects?: TiledObject[] } | null)?.objects ?? [];
  const isCell = width === baseWidth && height === baseHeight;
  if (drawn.length === 0 && isCell && Object.keys(material).length === 0) return undefined;
  const objects: TiledObject[] = drawn.length > 0 ? drawn : [{ width, height }];
  return objects.flatMap((object) => {
    const corners = cornersOf(object).map((corner): Vec2 => {
      const [across, down] = turned(corner, Phaser.Math.DegToRad(object.rotation ?? 0));
      // Phaser flips a tile, and then turns it, about its middle.
      const [x, y] = [(object.x ?? 0) + across - width / 2, (object.y ?? 0) + down - height / 2];
      const [toX, toY] = turned([tile.flipX ? -x : x, tile.flipY ? -y : y], tile.rotation);
      return [(toX + width / 2) / baseWidth - 0.5, (toY + height / 2) / baseHeight - 0.5];
    });
    return corners.length > 2 ? polygon(corners, material) : [];
  });
}

/** The outline of an object, in its own frame. A polyline is closed, and a point or a text has none. */
function cornersOf({ width = 0, height = 0, polygon, polyline, ellipse, text }: TiledObject): Vec2[] {
  const path = polygon ?? polyline;
  if (path) return path.map(({ x, y }) => [x, y]);
  if (text || width === 0 || height === 0) return [];
  if (!ellipse)
    return [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ];
  return Array.from({ length: ELLIPSE_CORNERS }, (_, corner) => {
    const [x, y] = turned([0.5, 0], (2 * Math.PI * corner) / ELLIPSE_CORNERS);
    return [(0.5 + x) * width, (0.5 + y) * height];
  });
}

/** With a sine that is the same in every browser. */
function turned([x, y]: Vec2, angle: number): Vec2 {
  const [cos, sin] = [geometry.cos(angle), geometry.sin(angle)];
  return [x * cos - y * sin, x * sin + y * cos];
}
