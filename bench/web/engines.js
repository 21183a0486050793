// Each engine builds a scene, and gives `step` and `read`. `read` writes every dynamic body's x, y and angle by the
// quickest way that the engine's JavaScript offers. All have their default solver settings, and sleep turned off.

const [GRAVITY, FRICTION, STEP] = [-10, 0.6, 1 / 60];

async function carom() {
  const { World, circle, rect } = await import("../../web/package/dist/index.js");
  return (scene) => {
    const world = new World({ gravity: [0, GRAVITY], sleep: false });
    const indices = scene.flatMap(({ fixed, x, y, radius, width, height }) => {
      const shapes = [radius ? circle(radius) : rect(width, height)];
      const { index } = world.add({ type: fixed ? "fixed" : "dynamic", at: [x, y], shapes });
      return fixed ? [] : index;
    });
    function read(out) {
      const { poses } = world;
      for (let body = 0; body < indices.length; body++) {
        for (let field = 0; field < 3; field++) out[3 * body + field] = poses[3 * indices[body] + field];
      }
    }
    return { step: () => world.step(), read, free: () => world.dispose() };
  };
}

async function box2d() {
  const b2 = await (await import("box2d3-wasm")).default();
  return (scene) => {
    const worldDef = b2.b2DefaultWorldDef();
    worldDef.gravity.Set(0, GRAVITY);
    worldDef.enableSleep = false;
    const world = b2.b2CreateWorld(worldDef);
    const shapeDef = b2.b2DefaultShapeDef();
    const bodies = scene.flatMap(({ fixed, x, y, radius, width, height }) => {
      const def = b2.b2DefaultBodyDef();
      def.type = fixed ? b2.b2BodyType.b2_staticBody : b2.b2BodyType.b2_dynamicBody;
      def.position.Set(x, y);
      const body = b2.b2CreateBody(world, def);
      if (radius) b2.b2CreateCircleShape(body, shapeDef, Object.assign(new b2.b2Circle(), { radius }));
      else b2.b2CreatePolygonShape(body, shapeDef, b2.b2MakeBox(width / 2, height / 2));
      return fixed ? [] : [body];
    });
    function read(out) {
      for (let body = 0; body < bodies.length; body++) {
        const [at, rotation] = [b2.b2Body_GetPosition(bodies[body]), b2.b2Body_GetRotation(bodies[body])];
        out[3 * body] = at.x;
        out[3 * body + 1] = at.y;
        out[3 * body + 2] = rotation.GetAngle();
        at.delete();
        rotation.delete();
      }
    }
    return { step: () => b2.b2World_Step(world, STEP, 4), read, free: () => b2.b2DestroyWorld(world) };
  };
}

async function rapier() {
  const { default: R } = await import("@dimforge/rapier2d-simd-compat");
  await R.init();
  return (scene) => {
    const world = new R.World({ x: 0, y: GRAVITY });
    const bodies = scene.flatMap(({ fixed, x, y, radius, width, height }) => {
      const def = fixed ? R.RigidBodyDesc.fixed() : R.RigidBodyDesc.dynamic();
      const body = world.createRigidBody(def.setTranslation(x, y).setCanSleep(false));
      const collider = radius ? R.ColliderDesc.ball(radius) : R.ColliderDesc.cuboid(width / 2, height / 2);
      world.createCollider(collider.setFriction(FRICTION), body);
      return fixed ? [] : body;
    });
    function read(out) {
      for (let body = 0; body < bodies.length; body++) {
        const at = bodies[body].translation();
        out[3 * body] = at.x;
        out[3 * body + 1] = at.y;
        out[3 * body + 2] = bodies[body].rotation();
      }
    }
    return { step: () => world.step(), read, free: () => world.free() };
  };
}

async function matter() {
  const { Bodies, Composite, Engine } = (await import("matter-js")).default;
  // Matter.js is tuned for pixels, and counts time in milliseconds.
  const PIXELS = 40;
  return (scene) => {
    const engine = Engine.create({ gravity: { x: 0, y: GRAVITY * PIXELS, scale: 1e-6 } });
    const bodies = scene.flatMap(({ fixed = false, x, y, radius, width, height }) => {
      const options = { isStatic: fixed, frictionAir: 0 };
      const body = radius
        ? Bodies.circle(x * PIXELS, y * PIXELS, radius * PIXELS, options)
        : Bodies.rectangle(x * PIXELS, y * PIXELS, width * PIXELS, height * PIXELS, options);
      Composite.add(engine.world, body);
      return fixed ? [] : body;
    });
    function read(out) {
      for (let body = 0; body < bodies.length; body++) {
        const { position, angle } = bodies[body];
        out[3 * body] = position.x / PIXELS;
        out[3 * body + 1] = position.y / PIXELS;
        out[3 * body + 2] = angle;
      }
    }
    return { step: () => Engine.update(engine, 1000 * STEP), read, free: () => Engine.clear(engine) };
  };
}

export const engines = { Carom: carom, "box2d3-wasm": box2d, Rapier: rapier, "Matter.js": matter };
