import Phaser from "phaser";
import { type Body, type Cut, type World } from "../index.ts";
import { type CaromObject, equip } from "./controls.ts";
import { Link, type Movable } from "./link.ts";
import { Piece } from "./piece.ts";
import { removeCutTiles } from "./tiles.ts";

/** The game objects of one run of a scene that have bodies. */
export class Cast {
  readonly #scene: Phaser.Scene;
  readonly #world: World;
  readonly #links = new Map<Movable, Link>();
  readonly #directLinks = new Set<Link>();
  /** It outlasts the links, since an event may name a body that is gone. */
  readonly #objects = new WeakMap<Body, CaromObject<Movable>>();
  /** For each body, how many of the cuts that the next step will report have been shown already. */
  readonly #shownEarly = new WeakMap<Body, number>();

  constructor(scene: Phaser.Scene, world: World) {
    [this.#scene, this.#world] = [scene, world];
    world.on("cut", (cut) => {
      const early = this.#shownEarly.get(cut.body) ?? 0;
      if (early > 0 && cut.pieces.every((body) => this.#objects.has(body))) this.#shownEarly.set(cut.body, early - 1);
      else this.#show(cut);
    });
  }

  objectOf(body: Body): CaromObject<Movable> | undefined {
    return this.#objects.get(body);
  }

  /** Ties an object to a body, in place of any that it had. Destroying the object removes the body. */
  link<T extends Movable>(object: T, body: Body, isDirect = false): CaromObject<T> {
    if (this.#links.has(object)) this.#release(object);
    object.once(Phaser.GameObjects.Events.DESTROY, this.#release);
    const link = new Link(object, body, isDirect);
    this.#links.set(object, link);
    if (isDirect) this.#directLinks.add(link);
    this.#objects.set(body, equip<Movable>(object, body));
    return object as CaromObject<T>;
  }

  /** Lets go of every object, before the world is disposed of. */
  clear(): void {
    for (const object of this.#links.keys()) this.#unlink(object);
  }

  push(): void {
    for (const link of this.#links.values()) link.push();
  }

  pull(): void {
    // The listeners of a step may have moved objects.
    this.push();
    const poses = this.#world.drawnPoses;
    for (const link of this.#links.values()) link.pull(poses);
  }

  steer(share: number): void {
    for (const link of this.#directLinks) link.steer(share);
  }

  /** Shows a cut that has just been made, without waiting for its event. */
  showNow(cut: Cut): CaromObject<Piece>[] {
    this.#shownEarly.set(cut.body, (this.#shownEarly.get(cut.body) ?? 0) + 1);
    return this.#show(cut);
  }

  /** Gives each piece of a cut a game object, and returns those. */
  #show(cut: Cut): CaromObject<Piece>[] {
    const source = this.#objects.get(cut.body);
    if (!source) return [];
    const isLayer = source instanceof Phaser.Tilemaps.TilemapLayerBase;
    const stays = (body: Body) => isLayer && !body.removed && (body === cut.body || body.type !== "dynamic");
    if (isLayer && !source.isDestroyed) removeCutTiles(source, cut, cut.pieces.filter(stays));
    for (const body of cut.pieces) if (body.removed || stays(body)) this.#objects.set(body, source);

    const parted = cut.pieces.filter((body) => !body.removed && !stays(body));
    const isKept = isLayer || (source instanceof Piece && !cut.body.removed);
    const isDirect = this.#links.get(source)?.isDirect;
    if (!isKept) this.#unlink(source);
    const pieces = parted.map((body) => this.#pieceFor(body, source, body === cut.body && isDirect));
    source.emit("cut", pieces, cut);
    if (!isKept) source.destroy();
    return pieces;
  }

  #pieceFor(body: Body, source: Movable, isDirect = false): CaromObject<Piece> {
    const known = this.#objects.get(body);
    if (known instanceof Piece) {
      known.fitTo(body);
      return known;
    }
    const piece = new Piece(this.#scene, source).setPosition(body.x, body.y).setRotation(body.angle);
    piece.fitTo(body);
    const list = source.displayList as Phaser.GameObjects.DisplayList | null;
    piece.addToDisplayList(list ?? undefined);
    if (list) list.moveTo(piece, list.getIndex(source));
    return this.link(piece, body, isDirect);
  }

  readonly #release = (object: Movable): void => {
    const body = this.#links.get(object)?.body;
    this.#unlink(object);
    if (body && !body.removed) body.remove();
  };

  #unlink(object: Movable): void {
    const link = this.#links.get(object);
    if (link) this.#directLinks.delete(link);
    this.#links.delete(object);
    object.off(Phaser.GameObjects.Events.DESTROY, this.#release);
  }
}
