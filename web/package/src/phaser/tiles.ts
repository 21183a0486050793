/** The shapes of a tile layer. */

import type Phaser from "phaser";
import { type Body, chain, circle, type Cut, geometry, polygon, type Shape, tiles, type Vec2 } from "../index.ts";
import { type Material, splitMaterial } from "./fit.ts";

export type Layer = Phaser.Tilemaps.TilemapLayerBase;
type Tile = Phaser.Tilemaps.Tile;
type TiledObject = Phaser.Types.Tilemaps.TiledObject;

/** The corners of an ellipse that is not a circle. */
const ELLIPSE_CORNERS = 24;

/**
 * The shapes of the tiles that collide, about the layer's origin. A tile has its collision shapes from Tiled, or else
 * is a whole cell. Its properties that are named as those of a material apply.
 */
export function layerShapes(layer: Layer, material: Material): Shape[] {
  const { width, height, baseTileWidth, baseTileHeight, data } = layer.layer;
  const cellSize = baseTileWidth * layer.scaleX;
  const isSquare = cellSize > 0 && cellSize === baseTileHeight * layer.scaleY;
  /** For each material, which cells are whole. */
  const grids = new Map<string, string[][]>();
  const shapes: Shape[] = [];
  for (const tile of data.flat().filter((tile: Tile | null) => tile?.collides)) {
    const own = { ...material, ...splitMaterial(tile.properties as Material)[0] };
    const drawn = (tile.getCollisionGroup() as { objects?: TiledObject[] } | null)?.objects ?? [];
    if (drawn.length === 0 && isSquare && isOnGrid(tile)) {
      const key = JSON.stringify(own);
      if (!grids.has(key))
        grids.set(
          key,
          Array.from({ length: height }, () => Array<string>(width).fill(".")),
        );
      grids.get(key)?.[tile.y]?.fill("#", tile.x, tile.x + 1);
    } else {
      const objects =
        drawn.length > 0 ? drawn : [{ id: 0, name: "", type: "", width: tile.width, height: tile.height }];
      shapes.push(...objects.flatMap((object) => objectShape(layer, tile, object, own)));
    }
  }
  const at = [(width * cellSize) / 2, (height * cellSize) / 2] as const;
  const maps = [...grids].map(([own, rows]) =>
    tiles(
      rows.map((row) => row.join("")),
      { ...(JSON.parse(own) as Material), cellSize, at },
    ),
  );
  return [...maps, ...shapes];
}

/** Takes out of a layer the tiles that a cut has taken from its body. */
export function removeCutTiles(layer: Layer, { pixels }: Cut, bodies: readonly Body[]): void {
  for (const { x, y, width, height } of pixels.map(({ rect }) => rect)) {
    for (const tile of layer.getTilesWithin(x, y, width, height, { isColliding: true })) {
      const center = [tile.getCenterX(), tile.getCenterY()] as const;
      const isLeft = tile.getCollisionGroup() ?? bodies.some((body) => body.pixelAt(center)?.solid);
      if (!isLeft) layer.removeTileAt(tile.x, tile.y);
    }
  }
}

function isOnGrid({ x, y, pixelX, pixelY, width, height, baseWidth, baseHeight }: Tile): boolean {
  return width === baseWidth && height === baseHeight && pixelX === x * width && pixelY === y * height;
}

/** One of a tile's collision shapes, where the tile is drawn. A point or a text is none. */
function objectShape(layer: Layer, tile: Tile, object: TiledObject, material: Material): Shape | [] {
  const { x = 0, y = 0, width = 0, height = 0, rotation = 0 } = object;
  const place = (point: Vec2): Vec2 => {
    const [across, down] = turned(point, (rotation * Math.PI) / 180);
    // Phaser flips a tile, and then turns it, about its middle.
    const [fromX, fromY] = [x + across - tile.width / 2, y + down - tile.height / 2];
    const [toX, toY] = turned([tile.flipX ? -fromX : fromX, tile.flipY ? -fromY : fromY], tile.rotation);
    return [(tile.pixelX + tile.width / 2 + toX) * layer.scaleX, (tile.pixelY + tile.height / 2 + toY) * layer.scaleY];
  };
  const path = (points: Phaser.Types.Math.Vector2Like[]) => points.map((point) => place([point.x, point.y]));
  if (object.polygon) return polygon(path(object.polygon), material);
  if (object.polyline) return chain(path(object.polyline), material);
  if (object.text || width === 0 || height === 0) return [];
  if (!object.ellipse)
    return polygon(
      (
        [
          [0, 0],
          [width, 0],
          [width, height],
          [0, height],
        ] as const
      ).map(place),
      material,
    );
  if (width * layer.scaleX === height * layer.scaleY) {
    return circle(Math.abs(width * layer.scaleX) / 2, { ...material, at: place([width / 2, height / 2]) });
  }
  const rim = Array.from({ length: ELLIPSE_CORNERS }, (_, corner) =>
    turned([0.5, 0], (2 * Math.PI * corner) / ELLIPSE_CORNERS),
  );
  return polygon(
    rim.map(([across, down]) => place([(0.5 + across) * width, (0.5 + down) * height])),
    material,
  );
}

/** With a sine that is the same in every browser. */
function turned([x, y]: Vec2, angle: number): Vec2 {
  if (angle === 0) return [x, y];
  const [cos, sin] = [geometry.cos(angle), geometry.sin(angle)];
  return [x * cos - y * sin, x * sin + y * cos];
}
