import type { Body, Point, ShapeChanges } from "../index.ts";

/** What a game object gains with its body. Each method returns the object, and lengths are in pixels. */
export interface Controls {
  /** Its body, which has all of Carom's calls. */
  readonly carom: Body;
  /** In px/s. */
  setVelocity(x: number, y?: number): this;
  setVelocityX(x: number): this;
  setVelocityY(y: number): this;
  /** In radians a second. */
  setAngularVelocity(spin: number): this;
  /** Pushes it throughout the next step, at a point of the scene or else at its centre of mass. */
  applyForce(force: Point, at?: Point): this;
  /** Changes its momentum at once. */
  applyImpulse(impulse: Point, at?: Point): this;
  setIgnoreGravity(isIgnored?: boolean): this;
  /** The restitution of all its shapes. */
  setBounce(restitution: number): this;
  setFriction(friction: number): this;
  /** In kg/m². */
  setDensity(density: number): this;
  /** In kg, whatever its shapes weigh. */
  setMass(mass: number): this;
  /** Makes it fixed, or with `false` dynamic. */
  setStatic(isStatic?: boolean): this;
  setSensor(isSensor?: boolean): this;
  setFixedRotation(isFixed?: boolean): this;
  /** The layers that it is on, one to a bit. */
  setCollisionCategory(layers: number): this;
  /** The layers that it collides with. */
  setCollidesWith(layers: number): this;
}

/** A game object that has a body. */
export type CaromObject<T> = T & Controls;

type Edits = {
  [Name in Exclude<keyof Controls, "carom">]: (body: Body, ...given: Parameters<Controls[Name]>) => unknown;
};

const EDITS: Edits = {
  setVelocity: (body, x, y = x) => (body.velocity = [x, y]),
  setVelocityX: (body, x) => (body.velocity = [x, body.velocity[1]]),
  setVelocityY: (body, y) => (body.velocity = [body.velocity[0], y]),
  setAngularVelocity: (body, spin) => (body.spin = spin),
  applyForce: (body, force, at) => body.applyForce(force, at),
  applyImpulse: (body, impulse, at) => body.applyImpulse(impulse, at),
  setIgnoreGravity: (body, isIgnored = true) => body.setGravityScale(isIgnored ? 0 : 1),
  setBounce: (body, restitution) => setShapes(body, { restitution }),
  setFriction: (body, friction) => setShapes(body, { friction }),
  setDensity: (body, density) => setShapes(body, { density }),
  setMass: (body, mass) => (body.mass = mass),
  setStatic: (body, isStatic = true) => (body.type = isStatic ? "fixed" : "dynamic"),
  setSensor: (body, sensor = true) => setShapes(body, { sensor }),
  setFixedRotation: (body, isFixed = true) => (body.lockRotation = isFixed),
  setCollisionCategory: (body, layers) => setShapes(body, { layers }),
  setCollidesWith: (body, collidesWith) => setShapes(body, { collidesWith }),
};

function setShapes(body: Body, changes: ShapeChanges): void {
  for (const shape of body.shapes) shape.set(changes);
}

const METHODS = Object.entries(EDITS).map(([name, edit]) => {
  function method(this: Controls, ...given: unknown[]): Controls {
    (edit as (body: Body, ...given: unknown[]) => unknown)(this.carom, ...given);
    return this;
  }
  return [name, method] as const;
});

/** For each class's prototype, one that inherits from it and has the methods. */
const equippedPrototypes = new WeakMap<object, object>();

/**
 * Gives an object the controls of a body. Methods of its own class that have the same names are left to it.
 *
 * They go on a prototype, since so many more properties would turn the object into a slow hash table.
 */
export function equip<T extends object>(object: T, body: Body): CaromObject<T> {
  const plain = Object.getPrototypeOf(object) as object;
  let prototype = equippedPrototypes.get(plain);
  if (!prototype) {
    const methods = Object.fromEntries(METHODS.filter(([name]) => !(name in plain)));
    prototype = Object.assign(Object.create(plain) as object, methods);
    equippedPrototypes.set(plain, prototype).set(prototype, prototype);
  }
  const equipped = Object.setPrototypeOf(object, prototype) as { carom: Body };
  equipped.carom = body;
  return object as CaromObject<T>;
}
