import {
  type Body,
  type BodyDef,
  capsule,
  type Character,
  circle,
  type JointDef,
  type Scene,
  type Vec2,
  type World,
} from "carom";
import { clamp, type Demo, named, times } from "../demo.ts";
import map from "./platform.tmx?raw";

// Lengths are the map's pixels, of which a tile has 32, and y is down.
const [WIDTH, HEIGHT] = [1600, 448];
/** The hero's radius, and its heights. */
const [RADIUS, STANDING, CROUCHING] = [11, 46, 26];
/** px/s. */
const [RUN, CRAWL, JUMP] = [170, 80, 320];
/** px/s²: how hard the hero pumps a swing. */
const PUMP = 160;
/** kg. A crate has about 10. */
const HERO_MASS = 12;
const LINKS = 12;
/** Steps after letting go in which the rope is not caught again. */
const REGRIP = 40;
/** The rope is on a layer of its own, for the hand to find. */
const [SOLID, ROPE] = [1, 2];

const state = { facing: 1, isCrouching: false, coins: 0, letGoAt: -REGRIP };

/** The class that an object has in Tiled. */
const classOf = ({ data }: Body | BodyDef) => (data as { class?: string } | null | undefined)?.class;
const trunk = (height: number, radius = RADIUS) => capsule([0, -RADIUS], [0, RADIUS - height], radius);

/** What each class of object is in the game. The map gives its place and its shape. */
function cast(object: BodyDef): BodyDef {
  const data = (color: string) => ({ class: classOf(object), color });
  const shapes = (fields: object) => object.shapes?.map((shape) => ({ ...shape, ...fields }));
  switch (classOf(object)) {
    case "hero":
      return {
        ...object,
        type: "kinematic",
        shapes: [trunk(STANDING)],
        character: { gravityScale: 2, mass: HERO_MASS },
        data: data("yellow"),
      };
    case "crate":
      return { ...object, type: "dynamic", shapes: shapes({ density: 16 }), data: data("orange") };
    case "pond":
      return {
        ...object,
        shapes: shapes({ sensor: true, field: { type: "liquid", density: 45 } }),
        data: data("#0000"),
      };
    case "coin":
      return { ...object, shapes: shapes({ sensor: true }), data: data("yellow") };
    case "rope":
      return { ...object, shapes: [circle(5)] };
    default:
      return { ...object, data: { color: "#2f7d5b" } };
  }
}

/** Links that hang from the start of a line in the map, and are as long as it. */
function rope({ name = "", at, shapes }: BodyDef): Required<Pick<Scene, "bodies" | "joints">> {
  // A level's points are all pairs.
  const [[x, y], [line]] = [(at ?? [0, 0]) as Vec2, shapes ?? []];
  const step = (line?.type === "chain" ? (line.points.at(-1) as Vec2)[1] : 0) / LINKS;
  const link = (index: number) => (index < 0 ? name : `${name} link ${index}`);
  const shape = capsule([0, 0], [0, step], 2, { density: 4, layers: ROPE, collidesWith: 0 });
  return {
    bodies: times(LINKS, (index) => ({
      name: link(index),
      at: [x, y + index * step],
      linearDamping: 0.5,
      shapes: [shape],
      data: { color: "#d9a066" },
    })),
    joints: times(LINKS, (index): JointDef<string> => ({
      type: "hinge",
      a: link(index - 1),
      b: link(index),
      at: [x, y + index * step],
    })),
  };
}

/** Standing up needs room. The test is a little thinner than the hero, which touches the ground and maybe a wall. */
function hasHeadroom(world: World, body: Body): boolean {
  const probe = { ...trunk(STANDING, RADIUS - 1), at: body.at };
  return world.overlapping(probe, { layers: SOLID, without: body }).length === 0;
}

function catchRope(world: World, { body }: Character): void {
  const hand: Vec2 = [body.x, body.y - STANDING + RADIUS];
  const near = world.closestPoint(hand, { layers: ROPE, range: RADIUS + 4 });
  if (near) world.addJoint({ type: "hinge", a: near.body, b: body, at: near.point });
}

export const platform: Demo<typeof state> = {
  title: "Platform",
  hint: "A level from a Tiled map. Run with ← and →, jump with ↑ and crouch with ↓. Leap at the rope to catch it, and jump again to let go.",
  state,
  view: (tall) => ({ min: [0, 0], max: [tall ? 460 : 720, HEIGHT] }),

  async scene() {
    const { loadLevel } = await import("carom/levels");
    const level = await loadLevel("platform.tmx", { read: () => map });
    const objects = level.bodies ?? [];
    const ropes = objects.filter((object) => classOf(object) === "rope").map(rope);
    return {
      ...level,
      bodies: [...objects.map(cast), ...ropes.flatMap(({ bodies }) => bodies)],
      joints: ropes.flatMap(({ joints }) => joints),
    };
  },

  start({ world, state, tall, controls, keys, say }) {
    const hero = world.character(named(world, "hero"));
    const { body } = hero;
    const grip = () => world.joints.find(({ bodies }) => bodies[1] === body);
    const all = (kind: string) => world.bodies.filter((other) => classOf(other) === kind);
    const ponds = all("pond");
    const isSwimming = () =>
      world.atPoint([body.x, body.y - CROUCHING], { sensors: true }).some((found) => ponds.includes(found.body));
    const doing = () =>
      grip()
        ? "swinging"
        : isSwimming()
          ? "swimming"
          : state.isCrouching
            ? "crouching"
            : hero.ground
              ? "standing"
              : "in the air";
    const coins = state.coins + all("coin").length;

    controls.keys({ "←": "ArrowLeft", Crouch: "ArrowDown", Jump: "ArrowUp", "→": "ArrowRight" });
    controls.readout("Hero", () => `${(body.x / world.settings.pixelsPerMeter).toFixed(1)} m, ${doing()}`);
    controls.readout("Coins", () => `${state.coins} of ${coins}`);

    body.on("begin", ({ other }) => {
      if (classOf(other) !== "coin") return;
      other.remove();
      if (++state.coins === coins) say("That is every coin!");
    });

    let wasJumping = false;
    world.on("beforeStep", ({ step }) => {
      const run = Number(keys.has("ArrowRight")) - Number(keys.has("ArrowLeft"));
      const jumps = keys.has("ArrowUp") && !wasJumping;
      wasJumping = keys.has("ArrowUp");
      state.facing = run || state.facing;

      const held = grip();
      if (held) {
        body.applyForce([HERO_MASS * PUMP * run, 0]);
        if (!jumps) return;
        held.remove();
        state.letGoAt = step;
      }
      const crouches = keys.has("ArrowDown") || (state.isCrouching && !hasHeadroom(world, body));
      if (crouches !== state.isCrouching) body.shapes[0]?.set({ to: trunk(crouches ? CROUCHING : STANDING).to });
      state.isCrouching = crouches;

      // Fields do not act on a character, so it swims by a gravity of its own.
      const [swims, fall] = [isSwimming(), hero.velocity[1]];
      hero.configure({ gravityScale: swims ? -1 : 2 });
      const leaps = jumps && (held !== undefined || swims || hero.ground !== undefined);
      hero.velocity = [run * (crouches || swims ? CRAWL : RUN), leaps ? -JUMP : swims && fall > 0 ? 0.85 * fall : fall];
      if (!hero.ground && step > state.letGoAt + REGRIP) catchRope(world, hero);
    });

    const drawn = () => world.drawnPoses.subarray(3 * body.index);
    return {
      view() {
        const [width] = platform.view(tall).max;
        const left = clamp((drawn()[0] ?? 0) - width / 2, 0, WIDTH - width);
        return { min: [left, 0], max: [left + width, HEIGHT] };
      },

      draw(context) {
        const [x = 0, y = 0] = drawn();
        context.fillStyle = "#231a05";
        const brow = y - (state.isCrouching ? CROUCHING : STANDING) + 8;
        for (const eye of [1, 7]) context.fillRect(x + state.facing * eye - 1.2, brow, 2.4, 5.5);
        Object.assign(context, { fillStyle: "#2f6f9f", globalCompositeOperation: "destination-over" });
        for (const {
          bounds: { min, max },
        } of ponds)
          context.fillRect(...min, max[0] - min[0], max[1] - min[1]);
      },
    };
  },
};
