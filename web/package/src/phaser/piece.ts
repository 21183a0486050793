import Phaser from "phaser";
import { type Body, geometry, type Polygon, type Vec2 } from "../index.ts";
import type { Movable } from "./link.ts";
import { type Picture, pictureOf } from "./picture.ts";

type Shown = Movable & Partial<Pick<Piece, "alpha" | "depth" | "tint" | "visible" | "blendMode">>;

/** What a cut leaves of a game object: a mesh, on which the picture stays where it was. */
export class Piece extends Phaser.GameObjects.Mesh2D {
  /** Without one it is of one colour, as a piece of a `Phaser.GameObjects.Shape` is. */
  readonly #picture: Picture | undefined;
  #outline: Required<Polygon>[] = [];

  /** @internal */
  constructor(scene: Phaser.Scene, source: Shown) {
    const picture = source instanceof Piece ? source.#picture : pictureOf(source);
    super(scene, source.x, source.y, picture?.frame.texture ?? "__WHITE", [], [], true);
    this.#picture = picture;
    this.setName(source.name).setRotation(source.rotation).setScale(source.scaleX, source.scaleY);
    this.setAlpha(source.alpha)
      .setDepth(source.depth ?? 0)
      .setVisible(source.visible ?? true);
    this.setBlendMode(source.blendMode ?? Phaser.BlendModes.NORMAL);
    this.setTint(source instanceof Phaser.GameObjects.Shape ? source.fillColor : (source.tint ?? 0xffffff));
    if (source.data as Phaser.Data.DataManager | null) this.setData(source.data.getAll());
  }

  /** @internal Covers what is left of a body. */
  fitTo(body: Body): void {
    const unscaled = (ring: readonly Vec2[]) => ring.map(([x, y]): Vec2 => [x / this.scaleX, y / this.scaleY]);
    const outline = body
      .outline()
      .map(({ points, holes }) => ({ points: unscaled(points), holes: holes.map(unscaled) }));
    // Beyond the frame lie other frames of the atlas.
    this.#outline = this.#picture ? geometry.intersect(outline, edgesOf(this.#picture)) : outline;
    const triangles = geometry.triangles(this.#outline);
    const page = this.#picture?.frame.sourceIndex ?? 0;
    this.vertices = triangles.flat().flatMap((corner) => [...corner, ...this.#uv(corner)]);
    this.indices = triangles.flatMap((_, order) => [3 * order, 3 * order + 1, 3 * order + 2, page]);
    this.buildOrderedIndices(0, true);
  }

  #uv([atX, atY]: Vec2): Vec2 {
    if (!this.#picture) return [0.5, 0.5];
    const { frame, x, y, stepX, stepY } = this.#picture;
    return [
      (frame.cutX + (atX - x) * stepX) / frame.source.width,
      (frame.cutY + (atY - y) * stepY) / frame.source.height,
    ];
  }

  /** @internal Phaser draws meshes with WebGL alone. */
  renderCanvas(
    renderer: Phaser.Renderer.Canvas.CanvasRenderer,
    _: Piece,
    camera: Phaser.Cameras.Scene2D.Camera,
    parent?: Phaser.GameObjects.Components.TransformMatrix,
  ): void {
    const context = renderer.currentContext;
    camera.addToRenderList(this);
    if (!Phaser.Renderer.Canvas.SetTransform(renderer, context, this, camera, parent)) return;
    context.beginPath();
    for (const ring of this.#outline.flatMap(({ points, holes }) => [points, ...holes])) {
      ring.forEach(([x, y], order) => (order === 0 ? context.moveTo(x, y) : context.lineTo(x, y)));
    }
    if (this.#picture) {
      const { frame, x, y, stepX, stepY } = this.#picture;
      context.clip();
      context.transform(stepX, 0, 0, stepY, x, y);
      context.drawImage(frame.source.image as CanvasImageSource, -frame.cutX, -frame.cutY);
    } else {
      context.fillStyle = Phaser.Display.Color.IntegerToColor(this.tint).rgba;
      context.fill();
    }
    context.restore();
  }
}

function edgesOf({ frame, x, y, stepX, stepY }: Picture): Polygon {
  const [farX, farY] = [x + stepX * frame.cutWidth, y + stepY * frame.cutHeight];
  return {
    points: [
      [x, y],
      [farX, y],
      [farX, farY],
      [x, farY],
    ],
  };
}
